#include "authoring/json.h"
#include "tests/authoring/packages.h"

namespace skilld::authoring {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

v1::Skill Described(const std::string& text) {
  return Ok(ReadFrontMatter("description: " + ToJson(*Node::Text(text)))).skill;
}

TEST(GuidanceTest, LabelsStartALineOrASentenceAndTheDescriptionIsKept) {
  const std::string text = "Plan a trip. Use when: dates are given. Or a city. NOT FOR: visas.";
  const v1::Skill skill = Described(text);
  EXPECT_EQ(skill.description(), text);
  EXPECT_EQ(skill.when_to_use(), "dates are given. Or a city.");
  EXPECT_EQ(skill.when_not_to_use(), "visas.");
  EXPECT_EQ(Described("查库存。不适合:查物流").when_not_to_use(), "查物流");
  EXPECT_EQ(Described("It is not for: show.").when_not_to_use(), "");
}

TEST(GuidanceTest, TextGoesOnThroughAListOrAWrappedLine) {
  const v1::Skill skill = Described(
      "查库存。\n不适合：\n- 物流\n- 退货\n返回：数量\n**Confirm first:** the dates\nand the "
      "site.\nBe brief.");
  EXPECT_EQ(skill.when_not_to_use(), "- 物流\n- 退货");
  EXPECT_EQ(skill.confirm_first(), "the dates\nand the site.");
}

TEST(GuidanceTest, AddsToAFieldWithoutRepeatingIt) {
  const std::string text = "description: 'Go. Not for: boats.'\nwhen_not_to_use: ";
  EXPECT_EQ(Ok(ReadFrontMatter(text + "Cars.")).skill.when_not_to_use(), "Cars.\nboats.");
  EXPECT_EQ(Ok(ReadFrontMatter(text + "Big boats.")).skill.when_not_to_use(), "Big boats.");
}

TEST(ChangelogTest, TheFieldHasSeveralSpellings) {
  for (const std::string log : {"[{version: 1.1, changes: Shorter}]", "{1.1: Shorter}",
                                "[v1.1: [Shorter]]", "['1.1.0 - Shorter']", "Shorter"}) {
    EXPECT_THAT(Brief(Ok(ReadYaml("version: 1.1\nchangelog: " + log)).skill.changelog()),
                ElementsAre(R"(version: "1.1.0" what: "Shorter")"))
        << log;
  }
}

TEST(ChangelogTest, ThePageGivesWhatWhyWhoAndWhen) {
  const ParsedPackage parsed =
      Ok(ReadWith({"CHANGELOG.md",
                   "# Log\n## Unreleased\n- Soon\n## [1.1.0] - 2027-01-02\n"
                   "### Changed\n- Shorter\n- 2.5 times as fast\n"
                   "- **Why:** too long\n修改人：Ann\n## v1.0 First\n"}));
  EXPECT_THAT(Brief(parsed.skill.changelog()),
              ElementsAre(R"(version: "1.1.0" what: "Shorter\n2.5 times as fast" why: "too long" )"
                          R"(who: "Ann" date: "2027-01-02")",
                          R"(version: "1.0.0" what: "First")"));
  EXPECT_THAT(parsed.parsed_paths, ElementsAre("CHANGELOG.md", "SKILL.md"));
  EXPECT_THAT(Ok(ReadWith({"CHANGELOG.md", "\xB2\xE9"})).warnings, OneWarning("not UTF-8"));
}

TEST(CompanionsTest, VersionTestsAndChangelogNeverReachAnotherField) {
  const std::string plain = Ok(ReadYaml("")).skill.DebugString();
  for (const std::string key : {"version", "skill-version", "tests", "test_cases", "changelog"}) {
    for (const std::string value :
         {"", "2", "soon", "[[1]]", "[{input: a, note: b}]", "{1.0: a}"}) {
      for (const std::string section : {"", "meta:\n  ", "metadata:\n  "}) {
        v1::Skill skill = Ok(ReadYaml(fmt::format("{}{}: {}", section, key, value))).skill;
        skill.clear_version();
        skill.clear_test_cases();
        skill.clear_changelog();
        EXPECT_EQ(skill.DebugString(), plain) << section << key << ": " << value;
      }
    }
  }
}

TEST(CompanionsTest, ExamplesPageAddsToASkillYamlOnly) {
  const File page{"examples.md",
                  "# Examples\n- Mail Ann\n```\n- code\n```\n## Full\n- User: Mail Bo\n"
                  "- Call: `send(to=\"Bo\")`\n- Result: sent\n## When not to use\n1. Ring Ann\n"};
  EXPECT_THAT(Brief(Ok(ReadFiles({{"skill.yaml", "description: Mail."}, page})).skill.examples()),
              ElementsAre(R"(input: "Mail Ann")", R"x(input: "Mail Bo" call: "send(to='Bo')")x",
                          R"(input: "Ring Ann" negative: true)"));
  EXPECT_THAT(Ok(ReadWith(page)).skill.examples(), IsEmpty());
}

}  // namespace
}  // namespace skilld::authoring
