#include <filesystem>
#include <map>
#include <sstream>

#include <nlohmann/json.hpp>

#include "authoring/tree.h"
#include "tests/authoring/packages.h"
#include "tests/support/scratch_folder.h"

namespace skilld::authoring {
namespace {

namespace fs = std::filesystem;
using testing::IsEmpty;

const fs::path kInputs = fs::path(SKILLD_SOURCE_DIR) / "tests/inputs";

std::vector<absl::StatusOr<ParsedPackage>> ReadTree(const fs::path& path) {
  const Tree tree = FindPackages(std::vector{path.string()});
  EXPECT_THAT(tree.problems, IsEmpty());
  std::vector<absl::StatusOr<ParsedPackage>> results;
  std::vector<std::string> warnings;
  results.reserve(tree.packages.size());
  for (const PackageFolder& folder : tree.packages) {
    results.push_back(ReadPackage(Ok(LoadPackage(folder, warnings))));
  }
  EXPECT_THAT(warnings, IsEmpty());
  return results;
}

TEST(SamplesTest, FrontMatterSamplesReadAsExpected) {
  std::istringstream lines(test::ReadFile(kInputs / "expected.jsonl"));
  size_t checked = 0;
  for (std::string line; std::getline(lines, line);) {
    const auto expected = nlohmann::json::parse(line);
    if (expected.contains("refused")) continue;
    SCOPED_TRACE(line);
    const v1::Skill skill = Ok(ReadTree(kInputs / expected["path"].get<std::string>()).at(0)).skill;
    EXPECT_EQ(skill.name(), expected["name"].get<std::string>());
    EXPECT_EQ(skill.description(), expected["description"].get<std::string>());
    // The registry gives 1.0.0 to a skill that declares no version.
    EXPECT_EQ(skill.version().empty() ? "1.0.0" : skill.version(),
              expected["version"].get<std::string>());
    ++checked;
  }
  EXPECT_EQ(checked, ReadTree(kInputs / "front-matter").size());
}

TEST(SamplesTest, OnlySamplesThatNeedAGuessDrawAWarning) {
  std::vector<std::string> warned;
  for (const auto& result : ReadTree(kInputs / "front-matter")) {
    if (!Ok(result).warnings.empty()) warned.push_back(result->skill.name());
  }
  EXPECT_THAT(warned, testing::ElementsAre("bare", "colon", "hash", "hint", "Slides-Decks"));
}

TEST(SamplesTest, RefusalsNameFileLineAndCause) {
  EXPECT_THAT(ReadTree(kInputs / "refused/duplicate-key").at(0),
              Refused("duplicate-key/skill.yaml:3: duplicate key \"description\""));
  EXPECT_THAT(ReadTree(kInputs / "refused/gbk").at(0), Refused("gbk/SKILL.md:3: not UTF-8"));
  EXPECT_THAT(ReadTree(kInputs / "refused/alias-cycle").at(0),
              Refused("alias-cycle/skill.yaml:3: an alias refers to itself"));
}

TEST(SamplesTest, TwoSkillsWithOneNameAreBothReadSoThatTheRegistryCanNameBoth) {
  const auto results = ReadTree(kInputs / "refused/same-name");
  ASSERT_EQ(results.size(), 2);
  EXPECT_EQ(Ok(results[0]).skill.name(), Ok(results[1]).skill.name());
  EXPECT_NE(Ok(results[0]).package.location, Ok(results[1]).package.location);
}

TEST(SamplesTest, FolderLibraryYieldsItsSkillsWithTheirFiles) {
  const auto results = ReadTree(kInputs / "folder-library");
  ASSERT_EQ(results.size(), 2);
  EXPECT_EQ(Ok(results[0]).skill.name(), "ticket-close");
  const ParsedPackage search = Ok(results[1]);
  EXPECT_EQ(search.skill.version(), "1.1.0");
  EXPECT_EQ(search.skill.extra(), "");
  EXPECT_EQ(nlohmann::json::parse(search.skill.input_schema())["required"].dump(), R"(["state"])");
  EXPECT_THAT(Paths(search.package),
              testing::ElementsAre("examples.md", "skill.yaml", "tests/cases.yaml"));
}

std::map<std::string, std::string> FilesOnDisk(const fs::path& folder) {
  std::map<std::string, std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file())
      files[entry.path().lexically_relative(folder)] = test::ReadFile(entry);
  }
  return files;
}

TEST(SamplesTest, EveryPublicPackageIsReadWithNoFileLost) {
  const fs::path skills = test::PublicData() / "skills";
  if (!fs::exists(skills)) GTEST_SKIP() << "no public data at " << skills;
  const auto results = ReadTree(skills);
  EXPECT_EQ(results.size(), 435);
  for (const auto& result : results) {
    ASSERT_OK(result.status());
    SCOPED_TRACE(result->package.location);
    std::map<std::string, std::string> files;
    for (const File& file : result->package.files) files[file.path] = file.content;
    EXPECT_TRUE(files == FilesOnDisk(result->package.location));
    EXPECT_THAT(result->warnings, testing::Each(testing::HasSubstr("the name")));
    EXPECT_TRUE(result->skill.extra().empty() || nlohmann::json::accept(result->skill.extra()));
  }
}

}  // namespace
}  // namespace skilld::authoring
