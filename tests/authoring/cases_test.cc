#include <random>

#include "authoring/arguments.h"
#include "authoring/case_table.h"
#include "authoring/json.h"
#include "tests/authoring/packages.h"

namespace skilld::authoring {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr const char* kHeadings = "input,expected_skill,expected_params,expected_behavior\n";

absl::StatusOr<std::vector<std::string>> Table(const std::string& text) {
  Warnings warnings;
  ASSIGN_OR_RETURN(const std::vector<Case> cases, ReadCaseTable(text, "cases.csv", "", warnings));
  std::vector<v1::TestCase> tests;
  tests.reserve(cases.size());
  for (const Case& each : cases) tests.push_back(each.test);
  return Brief(tests);
}

TEST(CasesTest, InASkillsOwnTestsACaseIsAboutThatSkill) {
  for (const auto& [written, read] : std::vector<std::pair<std::string, std::string>>{
           {"", R"( expected_skill: "demo")"},
           {"expected_behavior: no_call", R"( not_skill: "demo")"},
           {"should_trigger: false", R"( not_skill: "demo")"},
           {"expected_skill: demo, expected_behavior: no call", R"( not_skill: "demo")"},
           {"expected_skill: b, expected_behavior: no_call",
            R"( expected_skill: "b" not_skill: "demo")"},
           {"expected_skill: none", ""},
           {"expected: {params: {n: 1}}", R"( expected_skill: "demo" expected_params: "{'n':1}")"},
       }) {
    EXPECT_THAT(Brief(Ok(ReadYaml("tests: [{input: a, " + written + "}]")).skill.test_cases()),
                ElementsAre(R"(input: "a")" + read));
  }
}

TEST(CasesTest, BehaviourNamesWhatIsAndIsNotCalled) {
  for (const auto& [row, read] : std::vector<std::pair<std::string, std::string>>{
           {",,调用 b", R"( expected_skill: "b")"},
           {",,调用b，不调用c", R"( expected_skill: "b" not_skill: "c")"},
           {"b,,不调用", R"( not_skill: "b")"},
           {"b,,Do not call c.", R"( expected_skill: "b" not_skill: "c")"},
           {"b,,do not call before asking", R"( expected_skill: "b")"},
           {"无,,不调用任何技能", ""},
       }) {
    EXPECT_THAT(Ok(Table(kHeadings + ("a," + row))), ElementsAre(R"(input: "a")" + read)) << row;
  }
}

TEST(CasesTest, FixturesAreLeftAloneButBrokenCasesAreRefused) {
  const ParsedPackage parsed = Ok(ReadWith({"tests/bad.yaml", "a: ["}));
  EXPECT_THAT(parsed.parsed_paths, ElementsAre("SKILL.md"));
  EXPECT_THAT(parsed.warnings, IsEmpty());
  EXPECT_THAT(Ok(ReadWith({"tests/cases.yaml", "a: 1"})).warnings,
              OneWarning("not a list of test"));
  EXPECT_THAT(ReadWith({"tests/a.yaml", "- input: a: b\n  expected_skill: demo"}),
              Refused("tests/a.yaml:1: not valid YAML"));
}

TEST(CasesTest, TablesReadAlikeHoweverTheyAreSaved) {
  const std::vector<std::string> inputs = {"plain", "a, b; c\td", "say \"hi\"", "two\nlines",
                                           "报销"};
  std::mt19937 random(1);
  for (int round = 0; round < 100; ++round) {
    const char separator = ",;\t"[random() % 3];
    const std::string end = random() % 2 == 0 ? "\n" : "\r\n";
    std::string text = random() % 2 == 0 ? "\xEF\xBB\xBF" : "";
    if (random() % 2 == 0) text += fmt::format("\"Cases\" for May{0}{1}{1}", separator, end);
    text += fmt::format("{1}{0}note{0}{2}{3}", separator,
                        random() % 2 == 0 ? "期望技能" : "Expected Skill",
                        random() % 2 == 0 ? "用户输入" : " input ", end);
    for (const std::string& input : inputs) {
      text += fmt::format("b{0}{0}\"{1}\"{2}", separator,
                          absl::StrReplaceAll(input, {{"\"", "\"\""}, {"\n", end}}), end);
      if (random() % 3 == 0) text += std::string(random() % 4, separator) + end;
    }
    Warnings warnings;
    std::vector<std::string> read;
    for (const Case& each : Ok(ReadCaseTable(text, "cases.csv", "", warnings))) {
      EXPECT_EQ(each.test.expected_skill(), "b");
      read.push_back(each.test.input());
    }
    EXPECT_EQ(read, inputs) << text;
  }
}

TEST(CasesTest, TablesThatCouldBeMisreadAreRefusedWithTheirLine) {
  const std::string start = kHeadings + std::string("\"two\nlines\",b\n");
  EXPECT_THAT(Table(start + "a,b,x=1, y=2,call"), Refused("cases.csv:4: the row has 5 cells"));
  EXPECT_THAT(Table(start + "\"a,b\nc,d"), Refused("cases.csv:4: a cell that starts with a quote"));
  EXPECT_THAT(Table(start + "\"a\" b,b\n\"c\",d"), Refused("cases.csv:4: a cell that starts"));
  EXPECT_THAT(Table(start + "\xB2\xE9,b"), Refused("cases.csv:4: not UTF-8"));
  EXPECT_THAT(Table("a,b\n"), Refused("no row of headings"));
  EXPECT_THAT(Ok(Table(kHeadings + std::string("say \"hi\",b"))),
              ElementsAre(R"(input: "say 'hi'" expected_skill: "b")"));
}

TEST(CasesTest, ArgumentsAreReadAsPeopleWriteThem) {
  for (const auto& [text, json] : std::vector<std::pair<std::string, std::string>>{
           {"n=81, on=true; id=007", R"({"n":81,"on":true,"id":"007"})"},
           {"城市=北京，at=10:30", R"({"城市":"北京","at":"10:30"})"},
           {"q=red, green, n: 2", R"({"q":"red, green","n":2})"},
           {R"(q="a, b=c", ids=[1, '2'], o={"k": null})",
            R"({"q":"a, b=c","ids":[1,"2"],"o":{"k":null}})"},
           {"a=1\n\n b=x\n\ny", R"({"a":1,"b":"x\n\ny"})"},
           {R"({"n": 1})", R"({"n":1})"}}) {
    const NodePtr read = ParseArguments(text);
    ASSERT_TRUE(read) << text;
    EXPECT_EQ(ToJson(*read), json);
  }
  for (const char* text : {"just words", "a=1, a=2", "a=\"open", "{", "\"x\", b=1"}) {
    EXPECT_FALSE(ParseArguments(text)) << text;
  }
}

}  // namespace
}  // namespace skilld::authoring
