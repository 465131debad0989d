#include <random>

#include <absl/strings/str_replace.h>

#include "tests/authoring/packages.h"

namespace skilld::authoring {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

TEST(FrontMatterTest, FilesAsEditorsSaveThemGiveTheCleanDefinitionAndKeepTheirBytes) {
  const std::string fields = "name: demo\ndescription: |\n  One.\n  Two.\n";
  const std::string clean = "---\n" + fields + "---\n\n# Steps\n\nGo.\n";
  const v1::Skill expected = Ok(ReadMarkdown(clean)).skill;
  EXPECT_EQ(expected.description(), "One.\nTwo.");
  EXPECT_EQ(expected.instructions(), "# Steps\n\nGo.\n");
  for (const std::string& saved :
       {"\xEF\xBB\xBF" + clean, absl::StrReplaceAll(clean, {{"\n", "\r\n"}}),
        absl::StrReplaceAll(clean, {{"\n", "\r"}}), absl::StrReplaceAll(clean, {{"---", "--- \t"}}),
        "\n \n" + clean, "<!-- Generated.\nDo not edit. -->\n" + clean,
        "# Licence: MIT\n" + clean}) {
    SCOPED_TRACE(saved);
    const ParsedPackage parsed = Ok(ReadMarkdown(saved));
    EXPECT_EQ(parsed.skill.DebugString(), expected.DebugString());
    EXPECT_EQ(parsed.package.files.at(0).content, saved);
    EXPECT_THAT(parsed.warnings, IsEmpty());
  }
}

TEST(FrontMatterTest, UnquotedSentencesAreReadAsTextWithAWarning) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"Plan. Use when: asked", "Plan. Use when: asked"},
      {"Use for these:", "Use for these:"},
      {R"(Say: "hi" in C:\temp)", R"(Say: "hi" in C:\temp)"},
      {"[Beta] Plans trips", "[Beta] Plans trips"},
      {"[a] or [b]", "[a] or [b]"},
      {"[TODO: say what it does]", "[TODO: say what it does]"},
      {"@mentions people", "@mentions people"},
      {"`jq` recipes", "`jq` recipes"},
      {"Wraps onto\nthe next line", "Wraps onto the next line"},
      {"Wraps onto\na line.\nUse when: asked", "Wraps onto a line. Use when: asked"},
      {"Plans.\n  Use when: asked", "Plans. Use when: asked"},
      {"\n  Plans. Use when: asked", "Plans. Use when: asked"},
      {"Post to #ops daily", "Post to #ops daily"},
      {"Post to #ops\n  daily", "Post to #ops daily"},
      {"Post daily\n  to #ops", "Post daily to #ops"},
      {"#1 planner", "#1 planner"},
  };
  for (const auto& [written, read] : cases) {
    for (const std::string after : {"", "\nowner: ops"}) {
      SCOPED_TRACE(fmt::format("{}{}", written, after));
      const ParsedPackage parsed =
          Ok(ReadFrontMatter(fmt::format("description: {}{}", written, after)));
      EXPECT_EQ(parsed.skill.description(), read);
      EXPECT_EQ(parsed.skill.owner(), after.empty() ? "" : "ops");
      EXPECT_THAT(parsed.warnings, OneWarning("skills/demo/SKILL.md:3: \"description\""));
    }
  }
}

TEST(FrontMatterTest, SentencesUnderMetadataAreReadToo) {
  const v1::Skill skill =
      Ok(ReadFrontMatter("metadata:\n  when_to_use: Asked: twice\n  owner: @ops")).skill;
  EXPECT_EQ(skill.when_to_use(), "Asked: twice");
  EXPECT_EQ(skill.owner(), "@ops");
}

TEST(FrontMatterTest, CommentsElsewhereStayComments) {
  const ParsedPackage parsed = Ok(ReadFrontMatter(
      "description: \"Quoted\" # why\nversion: 2 # bump\nowner: ops # team\n  # more"));
  EXPECT_EQ(parsed.skill.description(), "Quoted");
  EXPECT_EQ(parsed.skill.version(), "2.0.0");
  EXPECT_EQ(parsed.skill.owner(), "ops");
  EXPECT_THAT(parsed.warnings, IsEmpty());
}

TEST(FrontMatterTest, RepairingOneFieldLeavesValidFieldsAsYamlReadsThem) {
  const std::vector<std::string> values = {"plain # note: here",
                                           "[a, b]",
                                           "[a: b] # note",
                                           "[\n  a,\n  b: c\n]",
                                           "{a: b,\n  c: [d]}",
                                           "\"a: b\n  c: d: e\"",
                                           "'it''s: so'",
                                           "|\n  a: b: c\n\n  @d",
                                           ">-\n  [a\n  b: c: d",
                                           "\n  - \"a: b: c\"\n  - |\n    d: e: f",
                                           "\n- a\n- b: c\n  d: e",
                                           "\n  long key: 1\n  b: [x]",
                                           "one\n  two",
                                           "https://example.com/a#b",
                                           "&anchor |\n  a: b: c",
                                           ""};
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    std::string before;
    std::string after;
    for (int i = 0; i < 4; ++i) {
      (i < round % 5 ? before : after) +=
          fmt::format("k{}: {}\n", i, values[random() % values.size()]);
    }
    SCOPED_TRACE(before + after);
    const ParsedPackage repaired =
        Ok(ReadFrontMatter(fmt::format("{}description: a: b\n{}", before, after)));
    EXPECT_EQ(repaired.skill.extra(), Ok(ReadYaml(before + after)).skill.extra());
    EXPECT_THAT(repaired.warnings, OneWarning("description"));
  }
}

TEST(FrontMatterTest, WhatStillCannotBeReadIsRefusedAtItsLine) {
  EXPECT_THAT(ReadFrontMatter("description: \"never closed\nowner: ops"), Refused("never closed"));
  EXPECT_THAT(ReadFrontMatter("description: a: b\nc\ntags: [a, b"),
              Refused("SKILL.md:5: not valid"));
  EXPECT_THAT(ReadFrontMatter("description: a: b\ndescription: c"), Refused(":4: duplicate key"));
  EXPECT_THAT(ReadFrontMatter("description without a colon"), Refused(":3: not valid YAML"));
  EXPECT_THAT(ReadFrontMatter("description: **Bold**"), Refused("in quotes"));
  EXPECT_THAT(ReadMarkdown("---\njust words\n---\nBody."), Refused(":2: expected fields"));
}

TEST(FrontMatterTest, DamagedFencesAreNeverTakenForNoFrontMatter) {
  const std::string fields = "name: demo\ndescription: Demo.\n";
  EXPECT_THAT(ReadMarkdown("---\n" + fields + "\nBody."),
              Refused(":1: this front matter is never"));
  EXPECT_THAT(ReadMarkdown("---\n" + fields + "\n# Steps\n\nGo.\n\n---\n"), Refused("not valid"));
  for (const char* opening : {"", "--\n", "----\n", "--- ", "```yaml\n"}) {
    EXPECT_THAT(ReadMarkdown(opening + fields + "---\nBody."), Refused("must start with"))
        << opening;
  }
}

TEST(FrontMatterTest, WithoutAnyTheFolderAndFirstParagraphStandIn) {
  for (const char* text : {"# Title\n\nOne\ntwo.\n\nMore.", "# Title\n\n---\n\nOne two.\n\n---\n",
                           "Title\n=====\n<!-- x -->\n```\ncode\n```\nOne two.", "## One two."}) {
    const ParsedPackage parsed = Ok(ReadMarkdown(text));
    EXPECT_EQ(parsed.skill.name(), "demo");
    EXPECT_EQ(parsed.skill.description(), "One two.");
    EXPECT_EQ(parsed.skill.instructions(), text);
    EXPECT_THAT(parsed.warnings, testing::Contains(HasSubstr("no front matter")));
  }
}

TEST(FrontMatterTest, ASkillWithNothingToDescribeItIsRefused) {
  EXPECT_THAT(ReadMarkdown(""), Refused("has no description"));
  EXPECT_THAT(ReadMarkdown("---\nname: a\ndescription:\n---\n"), Refused("has no description"));
}

TEST(FrontMatterTest, WarningsAreCappedAndCounted) {
  std::string fields = "description: Demo.\n";
  for (int i = 0; i < 100; ++i) fields += fmt::format("k{}: a: b\n", i);
  const ParsedPackage parsed = Ok(ReadFrontMatter(fields));
  ASSERT_EQ(parsed.warnings.size(), 20);
  EXPECT_EQ(parsed.warnings.back(), "skills/demo: 81 more warnings");
}

}  // namespace
}  // namespace skilld::authoring
