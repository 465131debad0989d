#include "schema/schema.h"

#include <filesystem>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tests/support/scratch_folder.h"
#include "tests/support/status_matchers.h"

namespace skilld::schema {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> Lines(const std::vector<Problem>& problems) {
  std::vector<std::string> lines;
  lines.reserve(problems.size());
  for (const Problem& problem : problems) {
    lines.push_back(fmt::format("{} {}", fmt::join(problem.path, "/"), problem.what));
  }
  return lines;
}

Schema Compiled(const std::string& json) { return Schema::Compile(json).value(); }

TEST(SchemaTest, FlawsNameTheirPlace) {
  for (const auto& [json, flaw] : std::vector<std::pair<std::string, std::string>>{
           {R"({"properties":{"a":{"type":"strnig"}}})", R"(properties/a/type is "strnig")"},
           {R"({"properties":{"a":"string"}})",
            "properties/a is \"string\", which is not a schema"},
           {R"({"properties":[]})", "properties is not a map"},
           {R"({"enum":[]})", "enum is not a list"},
           {R"({"enum":["a","a"]})", R"(enum has "a" twice)"},
           {R"({"type":"string","enum":["a",1]})", "enum has 1, which is not text"},
           {R"({"required":"a"})", "required is not a list"},
           {R"({"required":["a"],"additionalProperties":false})", "not among the properties"},
           {R"({"items":[{"minimum":"1"}]})", "items/0/minimum is \"1\""},
           {R"({"minItems":2,"maxItems":1})", "minItems is above maxItems"},
           {R"({"not":{"pattern":"(a"}})", "not/pattern is not a regular expression"},
           {R"({"$ref":"#/$defs/a"})", "which is not in the schema"},
       }) {
    EXPECT_THAT(Lines(Compiled(json).flaws()), ElementsAre(HasSubstr(flaw)));
  }
}

TEST(SchemaTest, WhatIsValidElsewhereIsNoFlawAndPasses) {
  for (const char* json :
       {R"x({"pattern":"^(?=a)\\u0061"})x", R"({"minimum":1,"exclusiveMinimum":true})",
        R"({"$ref":"other.json"})", R"({"unit":"kg"})",
        R"({"$schema":"http://json-schema.org/draft-03/schema","type":"any"})"}) {
    EXPECT_THAT(Lines(Compiled(json).flaws()), IsEmpty()) << json;
    EXPECT_THAT(Lines(Compiled(json).Check(R"("b")")), IsEmpty()) << json;
  }
}

TEST(SchemaTest, ProblemsNameTheFieldAndWhatIsAllowed) {
  const Schema schema = Compiled(R"({"required":["id"],"additionalProperties":false,"properties":{
      "id":{"type":"string"}, "on":{"format":"date"}, "tags":{"items":{"enum":["a","b"]}}}})");
  EXPECT_THAT(Lines(schema.Check(R"({"on":"today","tags":["a","c"],"x":1})")),
              ElementsAre("id is required, but missing", HasSubstr("not a date such as"),
                          R"(tags/1 is "c", which is not one of "a", "b")", "x is not allowed"));
  EXPECT_THAT(Lines(schema.Check("{}", {.partial = true})), IsEmpty());
  EXPECT_THAT(Lines(schema.Check(R"({"id":7})")), ElementsAre("id is 7, which is not text"));
  EXPECT_THAT(Lines(schema.Check(R"({"id":7,"on":"today"})", {.unquoted = true})), IsEmpty());
}

TEST(SchemaTest, ItsOwnDefaultsAndExamplesAreChecked) {
  const Schema schema = Compiled(R"({"items":{"maximum":3,"default":4,"examples":[1,5]}})");
  EXPECT_THAT(Lines(schema.CheckDefaults()),
              ElementsAre("items/default is 4, but must be at most 3"));
  EXPECT_THAT(Lines(schema.CheckExamples()), ElementsAre(HasSubstr("items/examples is 5")));
}

TEST(SchemaTest, CyclesBacktrackingAndDeepNestingEnd) {
  EXPECT_THAT(Compiled(R"({"allOf":[{"$ref":"#"},{"$ref":"#"}]})").Check("1"), IsEmpty());
  EXPECT_EQ(Compiled(R"({"pattern":"^(a+)+$"})").Check('"' + std::string(999, 'a') + "!\"").size(),
            1);
  const std::string deep = std::string(10'000, '[') + std::string(10'000, ']');
  EXPECT_THAT(Schema::Compile(deep), test::Fails(Code::kInvalidArgument, "nested"));
  EXPECT_THAT(Lines(Compiled("true").Check(deep)), ElementsAre(HasSubstr("nested")));
}

TEST(SchemaTest, NeverRefusesWhatTheOfficialSuiteAllowsAndAgreesOnItsOwnKeywords) {
  const std::filesystem::path suite = test::PublicData() / "json-schema/draft7";
  if (!exists(suite)) GTEST_SKIP() << "no public data at " << suite;
  const std::vector<std::string> understood = {"type",
                                               "enum",
                                               "const",
                                               "minimum",
                                               "maximum",
                                               "exclusiveMinimum",
                                               "exclusiveMaximum",
                                               "minLength",
                                               "maxLength",
                                               "minItems",
                                               "maxItems",
                                               "pattern",
                                               "required",
                                               "items",
                                               "additionalItems",
                                               "anyOf",
                                               "boolean_schema"};
  for (const auto& file : std::filesystem::directory_iterator(suite)) {
    for (const Json& group : Json::parse(test::ReadFile(file))) {
      SCOPED_TRACE(group["schema"].dump());
      const Schema schema = Compiled(group["schema"].dump());
      EXPECT_THAT(Lines(schema.flaws()), IsEmpty());
      for (const Json& each : group["tests"]) {
        const bool valid = each["valid"].get<bool>();
        if (!valid && std::ranges::count(understood, file.path().stem().native()) == 0) continue;
        EXPECT_EQ(schema.Check(each["data"].dump()).empty(), valid) << each["data"].dump();
      }
    }
  }
}

}  // namespace
}  // namespace skilld::schema
