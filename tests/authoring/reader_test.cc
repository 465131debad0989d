#include "authoring/reader.h"

#include <random>

#include <nlohmann/json.hpp>

#include "authoring/text.h"
#include "proto/limits.h"
#include "proto/names.h"
#include "tests/authoring/packages.h"

namespace skilld::authoring {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr const char* kYaml = "name: other\ndescription: From YAML.\n";

TEST(ReaderTest, FilesComeBackSortedAndUnchanged) {
  const std::string binary("\0\xFF\r\n", 4);
  const Package package =
      Ok(ReadFiles(
             {{"脚本/run.sh", binary, true}, {"a/SKILL.md", "---"}, {"SKILL.md", kMinimalSkill}}))
          .package;
  ASSERT_THAT(Paths(package), ElementsAre("SKILL.md", "a/SKILL.md", "脚本/run.sh"));
  EXPECT_EQ(package.files[2].content, binary);
  EXPECT_TRUE(package.files[2].executable);
}

TEST(ReaderTest, DefinitionFilesAreFoundInAnyLetterCase) {
  EXPECT_EQ(Ok(ReadFiles({{"Skill.MD", kMinimalSkill}})).skill.name(), "demo");
  EXPECT_EQ(Ok(ReadFiles({{"SKILL.yml", kYaml}})).skill.name(), "other");
  EXPECT_THAT(ReadFiles({{"a/SKILL.md", kMinimalSkill}}), Refused("skills/demo: has no SKILL.md"));
}

TEST(ReaderTest, FrontMatterWinsOverSkillYamlAndSaysSo) {
  const ParsedPackage parsed = Ok(ReadWith({"skill.yaml", kYaml}));
  EXPECT_EQ(parsed.skill.name(), "demo");
  EXPECT_EQ(parsed.package.files.size(), 2);
  EXPECT_THAT(parsed.warnings, OneWarning("skill.yaml: is stored but not read"));
}

TEST(ReaderTest, SkillYamlGivesTheFieldsOfAPlainSkillMd) {
  const ParsedPackage parsed = Ok(ReadFiles({{"SKILL.md", "Go.\n"}, {"skill.yaml", kYaml}}));
  EXPECT_EQ(parsed.skill.description(), "From YAML.");
  EXPECT_EQ(parsed.skill.instructions(), "Go.\n");
  EXPECT_THAT(parsed.warnings, IsEmpty());
}

TEST(ReaderTest, ClutterIsLeftOutSilently) {
  for (const char* path : {".git/config", "a/.GIT/hooks/x", "a/.DS_Store", "__MACOSX/a",
                           "._SKILL.md", "node_modules/a/b.js", "a/__pycache__/b.pyc"}) {
    const ParsedPackage parsed = Ok(ReadWith({path, ""}));
    EXPECT_THAT(Paths(parsed.package), ElementsAre("SKILL.md"));
    EXPECT_THAT(parsed.warnings, IsEmpty());
  }
  EXPECT_EQ(Ok(ReadWith({".gitignore", ""})).package.files.size(), 2);
}

TEST(ReaderTest, PathsThatCouldNotBePulledSafelyAreRefused) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"../a", "climbs out"},
      {"a/../../b", "climbs out"},
      {".git/../../a", "climbs out"},
      {"/a", "absolute"},
      {"C:/a", "absolute"},
      {"..\\a", "backslash"},
      {"", "empty"},
      {"a//b", "empty"},
      {"a/", "empty"},
      {"./a", "empty"},
      {"a\nb", "control"},
      {std::string("a\0b", 3), "control"},
      {"a\u009B", "control"},
      {"\xC0\xAF", "not UTF-8"},
      {Repeat("a", 256), "over 255 bytes"},
      {Repeat("a/", 512) + "a", "over 1024 bytes"},
      {"SKILL.md", "twice"},
      {"SKILL.md/a", "both a file and a folder"}};
  for (const auto& [path, cause] : cases) EXPECT_THAT(ReadWith({path, ""}), Refused(cause)) << path;
  EXPECT_THAT(ReadFiles({{"a"}, {"a.txt"}, {"a/b"}}), Refused("both a file and a folder"));
  EXPECT_OK(ReadWith({"a..b/" + Repeat("a", 255), ""}).status());
}

TEST(ReaderTest, TheNumberOfFilesIsLimited) {
  std::vector<File> files = {{"SKILL.md", kMinimalSkill}};
  while (files.size() < limits::kPackageFiles) files.push_back({std::to_string(files.size())});
  EXPECT_OK(ReadFiles(files).status());
  files.push_back({"one-more"});
  EXPECT_THAT(ReadFiles(files), Refused("more than 4096 files"));
}

TEST(ReaderTest, SizesAreLimited) {
  EXPECT_THAT(ReadWith({"big", std::string(limits::kPackageBytes, 'a')}), Refused("over 64 MiB"));
  std::string definition = kMinimalSkill;
  definition.resize(limits::kDefinitionFileBytes, 'a');
  EXPECT_OK(ReadMarkdown(definition).status());
  EXPECT_THAT(ReadMarkdown(definition + "a"), Refused("SKILL.md: is over 1 MiB"));
  // Each character takes six in JSON.
  EXPECT_THAT(
      ReadYaml(fmt::format("a: &a \"{}\"\nb: [{}]", Repeat("\\0", 1000), Repeat("*a,", 400))),
      Refused("once parsed, the definition is over 2 MiB"));
  std::vector<File> files(1100);
  for (size_t i = 0; i < files.size(); ++i) {
    files[i].path = Repeat(std::string(249, 'a') + "/", 4) + std::to_string(i);
  }
  EXPECT_THAT(ReadFiles(files), Refused("paths come to over 1 MiB"));
}

TEST(ReaderTest, Utf16IsRefusedWithOrWithoutItsMark) {
  EXPECT_THAT(ReadMarkdown(std::string("\xFF\xFE-\0-\0", 6)), Refused("not UTF-8"));
  EXPECT_THAT(ReadMarkdown(std::string("-\0-\0", 4)), Refused("not UTF-8"));
}

bool IsUtf8(std::string_view text) { return FindInvalidUtf8(text) == std::string_view::npos; }

TEST(ReaderTest, MessagesAreShortUtf8WhateverTheInput) {
  const auto result = ReadPackage({Repeat("报\xFF\n", 5000), {{Repeat("销", 5000), ""}}});
  EXPECT_THAT(result, Refused("the path is over"));
  EXPECT_LE(result.status().message().size(), 2048);
  EXPECT_EQ(Printable(Message(result.status())), Message(result.status()));
}

TEST(ReaderTest, MistypedDefinitionsGiveASoundSkillOrARefusalThatNamesTheFile) {
  const std::string sound =
      "---\nname: démo\ndescription: \"Say \\_hi\"\ntags: [a, b]\nx: &x {y: 1.5}\nmetadata:\n"
      "  z: *x\n  input_schema:\n    a: {type: string, required: true}\n  examples:\n"
      "    - input: |\n        报\n---\nBody.\n";
  constexpr std::string_view kSlips = "\n\n  \t:-#[]{}\"'\\&*!|>,?%@`a0";
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string text = sound;
    for (int i = 0; i <= round % 4; ++i) {
      text.replace(random() % text.size(), random() % 3, random() % 2,
                   kSlips[random() % kSlips.size()]);
    }
    SCOPED_TRACE(text);
    const auto result = ReadMarkdown(text);
    if (!result.ok()) {
      EXPECT_THAT(result, Refused("skills/demo/SKILL.md"));
      EXPECT_TRUE(IsUtf8(Message(result.status())));
      continue;
    }
    const v1::Skill& skill = result->skill;
    EXPECT_TRUE(IsName(skill.name()));
    EXPECT_TRUE(v1::Skill().ParseFromString(skill.SerializeAsString()));  // Checks for UTF-8.
    for (const std::string& json : {skill.extra(), skill.input_schema()}) {
      EXPECT_TRUE(json.empty() || nlohmann::json::accept(json)) << json;
    }
  }
}

}  // namespace
}  // namespace skilld::authoring
