#include "authoring/lint/lint.h"

#include <random>

#include "authoring/lint/lookalikes.h"
#include "authoring/starter.h"
#include "tests/authoring/trees.h"

namespace skilld::authoring::lint {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kInputs = R"(input_schema:
  additionalProperties: false
  required: [state]
  properties:
    state: {type: string, enum: [open, closed], description: Which}
    id: {type: string, description: Its number}
)";

class LintTest : public TreeTest {
 protected:
  // A skill with nothing wrong but `more`, which starts on line 7.
  void Add(const std::string& name, const std::string& more = "") {
    scratch_.Write(fmt::format("lib/{}/skill.yaml", name),
                   fmt::format("name: {0}\ndescription: Find {0}1 and {0}2.\nwhen_to_use: Asked\n"
                               "when_not_to_use: Else\nowner: ops\nnegative_examples: [No]\n{1}\n",
                               name, more));
  }

  // "FILE:LINE RULE" for each issue.
  std::vector<std::string> Found(const std::string& path = "lib") {
    report_ = Lint(std::vector{path});
    std::vector<std::string> found;
    for (const Issue& issue : report_.issues) {
      EXPECT_NE(issue.message, "");
      EXPECT_NE(issue.fix, "");
      found.push_back(fmt::format("{}:{} {}", issue.file, issue.line, InfoOf(issue.rule).name));
    }
    return found;
  }

  Report report_;
};

TEST_F(LintTest, EachMistakeInOneSkillIsFoundOnceAtItsLine) {
  const std::string inputs = kInputs;
  const std::string one = "input_schema:\n  additionalProperties: false\n  properties:\n    ";
  for (const auto& [more, found] : std::vector<std::pair<std::string, std::string>>{
           {"x: [\ny", "8 syntax"},
           {"owner: again", "7 syntax"},
           {"x: ghp_" + Repeat("aB3dE9", 6), "7 credential"},
           {"replaces: a", "7 unpublishable"},
           {"requires: {a: 1}", "7 dependency-cycle"},
           {"input_shema: {}", "7 misspelled-field"},
           {"requires: [jq, a]", "7 loose-file"},
           {"kind: odd", "7 loose-file"},
           {"output_schema:\n  n: {type: int}\n  m:\n    type: txet", "10 invalid-schema"},
           {one + "n:\n      description: N\n      enum: []", "12 invalid-enum"},
           {one + "n: {type: integer, description: N, default: x}", "10 default-mismatch"},
           {one + "n: {type: integer}", "10 undocumented-parameter"},
           {one + "end_date: {type: string, description: The end}", "10 undocumented-date"},
           {"input_schema:\n  n: {type: integer, description: N}", "7 open-schema"},
           {inputs + "examples:\n- input: Go\n  call: a(state=\"opne\")", "15 example-mismatch"},
           {inputs + "examples:\n- input: Go\n  call: {id: '1'}", "15 example-mismatch"},
           {inputs + "tests:\n- {input: Go, expected_params: {id: 1, sate: open}}",
            "14 example-mismatch"},
           {inputs + "steps:\n- id: s\n  params: {to: {sate}}", "15 unknown-placeholder"},
           {"steps:\n- {id: s, prompt: 'Use {t.files}'}\n- {id: t, prompt: {s}}",
            "8 unknown-placeholder"},
           {"steps:\n- {id: s, type: tool_call}", "8 missing-field"},
           {"steps:\n- {id: s}\n- {id: s}", "9 duplicate-name"},
           {"tools:\n- name: t\n- name: t", "9 duplicate-name"},
           {"type: composite\ncomponents:\n- gone", "9 unknown-component"},
           {"requires:\n  gone: 1", "8 unknown-skill"},
           {Repeat("#\n", 300), "1 long-definition"},
       }) {
    Add("a", more);
    EXPECT_THAT(Found(), ElementsAre("lib/a/skill.yaml:" + found)) << more;
  }
}

TEST_F(LintTest, ASlipInYamlGetsAdviceOfItsOwn) {
  for (const auto& [value, advice] : std::vector<std::pair<std::string, std::string>>{
           {">=1.0", "put the range in quotes"},
           {"*", "put the range in quotes"},
           {"{{x}}", "one pair of braces"},
           {"{x} days ago", "starts with a {placeholder}"},
           {R"("Say "hi" now")", "single quotes"},
           {"Use when: asked", "has a colon"}}) {
    Add("a", "x: " + value);
    ASSERT_THAT(Found(), ElementsAre("lib/a/skill.yaml:7 syntax"));
    EXPECT_THAT(report_.issues[0].fix, HasSubstr(advice));
  }
}

TEST_F(LintTest, WhatOnlyLooksWrongPasses) {
  Add("a", std::string(kInputs) + R"(examples:
- {input: Go, call: 'a(state="open", id="7")'}
- {input: Go, call: 'other(x=1)'}
- {input: Go, call: 'a(...)'}
steps:
- Fill in {anything}
- {id: s, prompt: 'Reply as {"n": 1} about {state}, ${HOME} and {{this}}', output: list}
- {id: t, params: {of: {list}}})");
  EXPECT_THAT(Found(), IsEmpty());
}

TEST_F(LintTest, WordingThatMakesAModelChooseBadlyDrawsWarningsOnly) {
  scratch_.Write("lib/a.yaml", "name: a\ndescription: A helper for various tasks.\n");
  EXPECT_THAT(Found(), testing::UnorderedElementsAre(
                           "lib/a.yaml:1 no-negative-example", "lib/a.yaml:1 no-owner",
                           "lib/a.yaml:2 vague-description", "lib/a.yaml:2 no-when-to-use",
                           "lib/a.yaml:2 no-when-not-to-use"));
  EXPECT_EQ(report_.Count(Severity::kError), 0);
  for (const size_t length : {1024, 1025}) {
    scratch_.Write("lib/a.yaml",
                   "name: a\nowner: b\ntrigger: request\ndescription: " + Repeat("报", length));
    EXPECT_EQ(Found().size(), length - 1024);
  }
}

TEST_F(LintTest, SkillsAreCheckedAgainstEachOther) {
  Add("a", "requires: {b: ^2}");
  Add("b", "version: 1\nrequires: {c: '*'}");
  Add("c", "type: composite\ncomponents: [a]");
  Add("d", "replaces: c\nrequires: {a: 1, b: 1}");
  scratch_.Write("lib/e.yaml", test::ReadFile("lib/a/skill.yaml"));
  EXPECT_THAT(Found(),
              ElementsAre("lib/a/skill.yaml:7 unmet-range", "lib/c/skill.yaml:8 dependency-cycle",
                          "lib/d/skill.yaml:7 replaces-present", "lib/e.yaml:1 duplicate-name",
                          "lib/e.yaml:7 unmet-range"));
  EXPECT_THAT(report_.issues[1].message, HasSubstr("a -> b -> c -> a"));
  EXPECT_THAT(report_.issues[3].message, HasSubstr("lib/a/skill.yaml:1"));
}

TEST_F(LintTest, AComponentThatIsBrokenOrOutOfSightIsNotCalledMissing) {
  Add("a", "type: composite\ncomponents: [b]");
  Add("b", "\tx");
  EXPECT_THAT(Found(), ElementsAre("lib/b/skill.yaml:7 syntax"));
  EXPECT_THAT(Found("lib/a"), ElementsAre("lib/a/skill.yaml:8 unknown-skill"));
  scratch_.Write("lib/skill-lint.yaml", "");
  EXPECT_THAT(Found("lib/a"), IsEmpty());
}

TEST_F(LintTest, TheLibrarysCasesAreCheckedAtTheirRow) {
  Add("a", kInputs);
  scratch_.Write("lib/eval/cases.csv", "input,skill,params\nGo,a,id=7\nGo,a,state=shut\nGo,z\n");
  EXPECT_THAT(Found(), ElementsAre("lib/eval/cases.csv:3 example-mismatch",
                                   "lib/eval/cases.csv:4 unknown-skill"));
}

TEST_F(LintTest, TheNearestConfigSetsEachRule) {
  for (const char* name : {"a", "b"}) Add(name, "conflicts_with: [gone]");
  scratch_.Write("skill-lint.yaml", "rules:\n  unknown-skill: error\n");
  scratch_.Write("lib/b/skill-lint.yaml", "rules:\n  unknown-skill: off\n");
  EXPECT_THAT(Found(), ElementsAre("lib/a/skill.yaml:7 unknown-skill"));
  EXPECT_EQ(report_.Count(Severity::kError), 1);
  scratch_.Write("skill-lint.yaml", "rules:\n  no-ownr: off\n  syntax: off\n  no-owner: loud\n");
  EXPECT_THAT(Found("lib/b/.."), testing::IsSupersetOf({"skill-lint.yaml:2 invalid-config",
                                                        "skill-lint.yaml:3 invalid-config",
                                                        "skill-lint.yaml:4 invalid-config"}));
  EXPECT_EQ(report_.issues[1].fix, "did you mean no-owner?");
}

TEST_F(LintTest, AStarterHasNothingWrongWhateverItIsCalled) {
  for (const char* name : {"send-email", "报销", "404", "null"}) {
    for (const bool tool : {false, true}) {
      const File file =
          StarterFile({name, tool ? "Say \"hi\": greet #all\npeople" : "", "@ops", tool});
      const auto path = scratch_.Write(fmt::format("{}{}/{}", name, tool, file.path), file.content);
      EXPECT_THAT(Found(path), IsEmpty());
      EXPECT_EQ(Read(path).at(0).skill.name(), name);
    }
  }
}

TEST(LookalikesTest, FindsNearCopiesAmongManyAndNothingElse) {
  std::mt19937 random(1);
  std::vector<std::string> texts(300, "Use this to");
  Lookalikes lookalikes;
  for (std::string& text : texts) {
    for (int i = 0; i < 12; ++i) text += fmt::format(" w{}", random() % 500);
    EXPECT_EQ(lookalikes.Add(text), std::nullopt);
  }
  for (size_t i = 0; i < texts.size(); ++i) EXPECT_EQ(lookalikes.Add(texts[i] + " NOW!"), i);
  EXPECT_EQ(lookalikes.Add("读取各仓库在一段日期内的库存数量。"), std::nullopt);
  EXPECT_EQ(lookalikes.Add("读取各仓库在一段日期内的库存数目"), 600);
  EXPECT_EQ(lookalikes.Add("把库存数量画成折线图。"), std::nullopt);
}

}  // namespace
}  // namespace skilld::authoring::lint
