#include "tests/authoring/packages.h"

// The fields that tie a skill to other skills, to tools and to its library.
namespace skilld::authoring {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(DependenciesTest, RequiresComesFirstAndThenOtherComponentsEachOnce) {
  const ParsedPackage parsed =
      Ok(ReadYaml("type: composite\ncomponents: [c, a, c]\nrequires: {a: ^1.2, b: 1.10}"));
  EXPECT_THAT(Brief(parsed.skill.dependencies()),
              ElementsAre(R"(name: "a" range: "^1.2")", R"(name: "b" range: "1.10")",
                          R"(name: "c" range: "*")"));
  EXPECT_THAT(parsed.skill.components(), ElementsAre("c", "a", "c"));
  EXPECT_EQ(parsed.skill.extra(), "");
}

TEST(DependenciesTest, OtherUsesOfRequiresStayInExtraWithoutAWord) {
  for (const std::string value : {R"({"bins":["jq"]})", R"(["jq","curl"])", R"("jq")",
                                  R"({"python":">=3.10"})", R"({"network":true})"}) {
    const ParsedPackage parsed = Ok(ReadYaml("requires: " + value));
    EXPECT_THAT(parsed.skill.dependencies(), IsEmpty());
    EXPECT_EQ(parsed.skill.extra(), R"({"requires":)" + value + "}");
    EXPECT_THAT(parsed.warnings, IsEmpty());
  }
  const v1::Skill mixed = Ok(ReadYaml("requires: {a: '*', bins: [jq]}")).skill;
  EXPECT_EQ(mixed.dependencies_size(), 1);
  EXPECT_THAT(mixed.extra(), testing::HasSubstr("jq"));
}

TEST(DependenciesTest, AMistypedRangeDrawsAWarning) {
  EXPECT_THAT(Ok(ReadYaml("requires:\n  a: =>1.0")).warnings,
              OneWarning(":4: \"=>1.0\" is not a version range"));
}

TEST(DependenciesTest, ComponentsCountOnlyInAComposite) {
  const ParsedPackage parsed = Ok(ReadYaml("components: [button]"));
  EXPECT_THAT(parsed.skill.dependencies(), IsEmpty());
  EXPECT_THAT(parsed.warnings, OneWarning("counts only with"));
  EXPECT_THAT(Ok(ReadYaml("type: composite\ncomponents: [{skill: a, map: {}}]")).skill.components(),
              ElementsAre("a"));
  EXPECT_THAT(ReadYaml("type: composite\ncomponents: a"),
              Refused(":4: \"components\" is not a list"));
}

TEST(DependenciesTest, ASkillCannotNeedOrReplaceItself) {
  EXPECT_THAT(ReadYaml("requires: {demo: 1}"), Refused(":3: demo requires itself"));
  EXPECT_THAT(ReadYaml("type: composite\ncomponents: [demo]"), Refused(":4: demo requires itself"));
  EXPECT_THAT(ReadYaml("replaces: demo"), Refused("replaces itself"));
  EXPECT_THAT(ReadYaml("replaces: a\nrequires: {a: 1}"), Refused("both needs and replaces"));
  EXPECT_EQ(Ok(ReadYaml("replaces: old")).skill.replaces(), "old");
}

TEST(StepsTest, PlaceholdersAreTextAtAnyDepthAndOtherPartsAreKept) {
  const v1::Skill skill = Ok(ReadYaml(R"(steps:
  - {id: a, type: llm_judgment, prompt: {ask}, params: {to: [{x}], n: {m: 1}}, retry: 2}
  - Say thanks
fallback:
  - When it fails: stop
  - {if: late, then: {wait}})"))
                              .skill;
  EXPECT_THAT(
      Brief(skill.steps()),
      ElementsAre(R"(id: "a" type: TYPE_LLM_JUDGEMENT params: "{'to':['{x}'],'n':{'m':1}}" )"
                  R"(prompt: "{ask}" extra: "{'retry':2}")",
                  R"(prompt: "Say thanks")"));
  EXPECT_THAT(skill.fallback_rules(),
              ElementsAre("When it fails: stop", R"({"if":"late","then":"{wait}"})"));
}

TEST(StepsTest, AnExecutorIsAToolOrAnEndpoint) {
  const auto read = [](const std::string& value) {
    return Ok(ReadYaml("executor: " + value)).skill.executor().ShortDebugString();
  };
  EXPECT_EQ(read("send_mail"), R"(tool: "send_mail")");
  EXPECT_EQ(read("{type: tool, name: send_mail}"), R"(tool: "send_mail")");
  EXPECT_EQ(read("https://a.test/x"), R"(url: "https://a.test/x")");
  EXPECT_EQ(read("{endpoint: /x, method: post}"), R"(url: "/x" method: "POST")");
}

Package Listed(const std::string& yaml) {
  Package package{"lib/mail/send.yaml", {{"send.yaml", yaml}}};
  package.entry.set_name("send-mail");
  package.entry.set_version("v2");
  package.entry.set_owner("ops");
  return package;
}

TEST(LibraryEntryTest, FillsWhatTheFileLeavesOut) {
  const ParsedPackage parsed = Ok(ReadPackage(Listed("description: Send.\nversion: 2.0")));
  EXPECT_EQ(parsed.skill.ShortDebugString(),
            R"(name: "send-mail" version: "2.0.0" description: "Send." owner: "ops")");
  EXPECT_THAT(parsed.warnings, IsEmpty());
}

TEST(LibraryEntryTest, TheFileWinsAndSaysSo) {
  const ParsedPackage parsed = Ok(ReadPackage(Listed("description: Send.\nversion: 1")));
  EXPECT_EQ(parsed.skill.version(), "1.0.0");
  EXPECT_THAT(parsed.warnings, OneWarning("lib/mail/send.yaml:2: the version is \"1.0.0\" here"));
}

TEST(LibraryEntryTest, IsCheckedLikeAFile) {
  Package package = Listed("description: Send.");
  package.entry.set_name("..");
  EXPECT_THAT(ReadPackage(package), Refused("cannot name a skill"));
  package.entry.set_name("send");
  v1::TestCase& test = *package.entry.add_test_cases();
  test.set_input("Send it");
  test.set_expected_params("[1]");
  EXPECT_THAT(ReadPackage(package), Refused("not a JSON object"));
  test.set_input("Use ghp_" + Repeat("aB3dE9", 6));
  EXPECT_THAT(ReadPackage(package), Refused("holds a credential"));
}

}  // namespace
}  // namespace skilld::authoring
