#include <random>

#include "authoring/diff/breaking.h"
#include "authoring/diff/changes.h"
#include "authoring/diff/patch.h"
#include "authoring/text.h"
#include "tests/authoring/packages.h"

namespace skilld::authoring {
namespace {

using diff::FileChange;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

std::string Numbered(std::string_view word, int first, int last) {
  std::string text;
  for (int i = first; i <= last; ++i) text += fmt::format("{}{}\n", word, i);
  return text;
}

// Applies a patch to text whose lines all end, checking its context and line numbers.
std::string Patched(std::string_view text, std::string_view patch) {
  std::string result;
  int read = 0;
  while (!patch.empty()) {
    const std::string line(TakeLine(patch));
    if (line[0] == '@') {
      const int skip_to = std::stoi(line.substr(4)) - 1;
      for (; read < skip_to; ++read) result.append(TakeLine(text)) += '\n';
      continue;
    }
    if (line[0] != '-') result.append(line, 1) += '\n';
    if (line[0] == '+') continue;
    EXPECT_EQ(TakeLine(text), line.substr(1));
    ++read;
  }
  return result.append(text);
}

TEST(PatchTest, ShowsEachChangeWithThreeLinesAround) {
  EXPECT_EQ(UnifiedPatch("a\n", "a\n"), "");
  EXPECT_EQ(UnifiedPatch("", "a\n"), "@@ -0,0 +1,1 @@\n+a\n");
  EXPECT_EQ(UnifiedPatch("a\n", "a"), "@@ -1,1 +1,1 @@\n-a\n+a\n\\ No newline at end of file\n");
  EXPECT_EQ(UnifiedPatch(Numbered("", 1, 12), "x\ny\n" + Numbered("", 2, 11)),
            "@@ -1,4 +1,5 @@\n-1\n+x\n+y\n 2\n 3\n 4\n"
            "@@ -9,4 +10,3 @@\n 9\n 10\n 11\n-12\n");
}

TEST(PatchTest, TurnsOneRandomTextIntoTheOther) {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::string before;
    std::string after;
    for (size_t lines = random() % 60; lines > 0; --lines) {
      const std::string line = fmt::format("{}\n", random() % 5);
      if (random() % 12 != 0) before += line;
      if (random() % 12 != 0) after += line;
    }
    ASSERT_EQ(Patched(before, UnifiedPatch(before, after)), after) << before;
  }
}

TEST(PatchTest, ReplacesWhatIsTooCostlyToAlign) {
  const std::string before = "top\n" + Numbered("a", 1, 20'000) + "same\nold\n";
  const std::string after = "top\n" + Numbered("b", 1, 30'000) + "same\nnew\n";
  const std::string patch = UnifiedPatch(before, after);
  EXPECT_THAT(patch, StartsWith("@@ -1,20003 +1,30003 @@\n top\n-a1\n"));
  EXPECT_THAT(patch, HasSubstr("\n-same\n"));
  EXPECT_EQ(Patched(before, patch), after);
}

TEST(CompareFilesTest, TellsTheKindsOfChangeApart) {
  const std::string large = Repeat("line\n", 300'000);
  const std::vector<File> before = {{"a", "x\n"}, {"b", "x\ny\n"}, {"c", "x"},  {"d", "\xFF"},
                                    {"e", large}, {"f", ""},       {"same", ""}};
  const std::vector<File> after = {{"a", "x\r\n"},    {"b", "x\r\nz\r\n"}, {"c", "x", true},
                                   {"d", "\xFF\xFE"}, {"e", large + "x"},  {"g", "new\n"},
                                   {"same", ""}};
  diff::SkillDiff diff;
  CompareFiles(before, after, diff);
  ASSERT_EQ(diff.files_size(), 7);
  EXPECT_EQ(diff.files(0).kind(), FileChange::KIND_LINE_ENDS);
  EXPECT_EQ(diff.files(1).patch(), "@@ -1,2 +1,2 @@\n x\n-y\n+z\n");
  EXPECT_EQ(diff.files(2).kind(), FileChange::KIND_MODE);
  EXPECT_TRUE(diff.files(3).binary());
  EXPECT_EQ(diff.files(3).after().size_bytes(), 2);
  EXPECT_TRUE(diff.files(4).too_large());
  EXPECT_EQ(diff.files(5).kind(), FileChange::KIND_REMOVED);
  EXPECT_EQ(diff.files(6).kind(), FileChange::KIND_ADDED);
}

// Schemas are written with ' for ".
v1::Skill WithSchemas(const std::string& input, const std::string& output = "") {
  v1::Skill skill;
  skill.set_input_schema(absl::StrReplaceAll(input, {{"'", "\""}}));
  skill.set_output_schema(absl::StrReplaceAll(output, {{"'", "\""}}));
  return skill;
}

struct Case {
  std::string before;
  std::string after;
  std::string change;  // Empty if nothing breaks.
};

void ExpectChange(const v1::Skill& before, const v1::Skill& after, const Case& one) {
  EXPECT_EQ(fmt::to_string(fmt::join(BreakingChanges(before, after), "; ")), one.change)
      << one.before << " to " << one.after;
}

TEST(BreakingChangesTest, InputsMayOnlyWiden) {
  const Case cases[] = {
      {"", "{'type':'object','properties':{'a':{}}}", ""},
      {"", "{'properties':{'a':{}},'required':['a']}", "input.a is new and required"},
      {"{'properties':{'a':{}}}", "{'properties':{'a':{}},'required':['a']}",
       "input.a is now required"},
      {"{'properties':{'a':{}},'required':['a']}", "{'properties':{'a':{}}}", ""},
      {"{'properties':{'a':{}}}", "", "input.a is removed"},
      {"{'enum':['a','b']}", "{'enum':['a','c']}", "input no longer takes \"b\""},
      {"{'enum':['a']}", "{'oneOf':[{'const':'b'},{'const':'a'}]}", ""},
      {"{'enum':['a']}", "{'type':'string'}", ""},
      {"{'type':'string'}", "{'enum':['a']}", "input no longer takes values other than \"a\""},
      {"{'type':'integer'}", "{'type':'number'}", ""},
      {"{'type':'number'}", "{'type':'integer'}", "input no longer takes fractions"},
      {"{}", "{'type':'string'}", "input no longer takes types other than string"},
      {"{'type':['string','null']}", "{'type':'string'}", "input no longer takes type null"},
      {"{'type':['string','null']}", "{'anyOf':[{'type':'null'},{'type':'string'}]}", ""},
      {"{'anyOf':[{'type':'null'},{'type':'string'}]}",
       "{'anyOf':[{'type':'null'},{'type':'string','maxLength':3}]}",
       "input has a new maxLength: 3"},
      {"{'maximum':10}", "{'maximum':5}", "input has a tighter maximum: 5, was 10"},
      {"{'minimum':1}", "{'exclusiveMinimum':1}",
       "input has a tighter minimum: 1 (exclusive), was 1"},
      {"{'minimum':1,'exclusiveMinimum':true}", "{'exclusiveMinimum':1}", ""},
      {"{'minimum':1,'multipleOf':0.3}", "{'minimum':0,'minLength':0,'multipleOf':0.1}", ""},
      {"{}", "{'pattern':'^a'}", "input has a new pattern: \"^a\""},
      {"{}", "{'additionalProperties':false}", "input.* no longer takes any value"},
      {"{'items':{'properties':{'a':{'properties':{'b':{}}}}}}",
       "{'items':{'properties':{'a':{'type':'object'}}}}", "input[].a.b is removed"},
      {"{'items':[{},{'maximum':2}]}", "{'prefixItems':[{},{'maximum':1}]}",
       "input[1] has a tighter maximum: 1, was 2"},
      {"{'properties':{'a':{},'b':{}}}",
       "{'allOf':[{'$ref':'#/$defs/A'},{'properties':{'b':{}}}],"
       "'$defs':{'A':{'properties':{'a':{}}}}}",
       ""},
      {"{'properties':{'next':{'$ref':'#'}}}", "{'properties':{'next':{'$ref':'#'}},'title':'x'}",
       ""},
  };
  for (const Case& one : cases) ExpectChange(WithSchemas(one.before), WithSchemas(one.after), one);
}

TEST(BreakingChangesTest, OutputsMayOnlyNarrow) {
  const Case cases[] = {
      {"", "{'properties':{'a':{}},'required':['a']}", ""},
      {"{'properties':{'a':{}},'required':['a']}", "{'properties':{'a':{}}}",
       "output.a is now optional"},
      {"{'properties':{'a':{}},'required':['a']}", "{'type':'object'}", "output.a is removed"},
      {"{'type':'string'}", "{'type':['string','null']}", "output may now have type null"},
      {"{'enum':[1]}", "{'enum':[1,2]}", "output may now have 2"},
      {"{'type':'number'}", "{'type':'integer','maximum':3}", ""},
  };
  for (const Case& one : cases) {
    ExpectChange(WithSchemas("", one.before), WithSchemas("", one.after), one);
  }
}

TEST(BreakingChangesTest, GivesUpOnASchemaThatDoublesAtEachLevel) {
  std::string levels;
  for (int i = 0; i < 40; ++i) {
    levels += fmt::format("'{0}':{{'anyOf':[{{'$ref':'#/{1}'}},{{'$ref':'#/{1}'}}]}},", i, i + 1);
  }
  EXPECT_THAT(BreakingChanges(WithSchemas("{" + levels + "'$ref':'#/0'}"), WithSchemas("{}")),
              ElementsAre(HasSubstr("too tangled")));
}

TEST(CompareSchemasTest, AsksForAMajorNumberOnlyWhereItIsMissing) {
  const auto needed = [](const std::string& version, const std::string& schema) {
    v1::Skill before = WithSchemas("{}");
    v1::Skill after = WithSchemas(schema);
    before.set_version("1.2.0");
    after.set_version(version);
    diff::SkillDiff diff;
    CompareSchemas(before, after, diff);
    return diff.needs_version();
  };
  EXPECT_EQ(needed("1.2.1", "{'required':['a']}"), "2.0.0");
  EXPECT_EQ(needed("1.3.0", "{'required':['a']}"), "2.0.0");
  EXPECT_THAT(needed("2.0.0", "{'required':['a']}"), IsEmpty());
  EXPECT_THAT(needed("1.1.0", "{'required':['a']}"), IsEmpty());
  EXPECT_THAT(needed("1.2.1", "{'title':'a'}"), IsEmpty());
}

}  // namespace
}  // namespace skilld::authoring
