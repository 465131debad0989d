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
  for (const PackageSource& folder : tree.packages) {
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
    if (!expected.contains("name")) continue;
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

TEST(SamplesTest, LibrariesLeaveNothingOverAndDrawNoWarning) {
  for (const char* path : {"manifest-library", "folder-library", "step-protocol", "functions"}) {
    for (const auto& result : ReadTree(kInputs / path)) {
      EXPECT_EQ(Ok(result).skill.extra(), "");
      EXPECT_THAT(Ok(result).warnings, IsEmpty());
    }
  }
}

TEST(SamplesTest, ManifestLibraryGivesOwnersGroupsComponentsAndNegativeText) {
  const auto results = ReadTree(kInputs / "manifest-library");
  ASSERT_EQ(results.size(), 4);
  EXPECT_FALSE(Ok(results[0]).package.entry.disabled());
  EXPECT_TRUE(Ok(results[1]).package.entry.disabled());
  EXPECT_THAT(Ok(results[2]).skill.components(),
              testing::ElementsAre("get_stock_levels", "draw_stock_chart"));
  const ParsedPackage levels = Ok(results[3]);
  EXPECT_THAT(Paths(levels.package), testing::ElementsAre("get_stock_levels.yaml"));
  EXPECT_EQ(levels.skill.version(), "1.3.0");
  EXPECT_EQ(levels.skill.owner(), "warehouse-team");
  EXPECT_EQ(levels.skill.group(), "warehouse");
  EXPECT_EQ(levels.skill.when_to_use(), "盘点、补货判断。");
  EXPECT_EQ(levels.skill.when_not_to_use(), "用户询问的是快递物流进度。");
  EXPECT_EQ(levels.skill.confirm_first(), "仓库范围、起止日期。");
}

TEST(SamplesTest, FolderLibraryGivesEachSkillTheCasesThatConcernIt) {
  const auto results = ReadTree(kInputs / "folder-library");
  EXPECT_THAT(
      Brief(Ok(results.at(0)).skill.test_cases()),
      testing::ElementsAre(testing::EndsWith(R"("ticket-close" expected_params: "{'number':81}")"),
                           testing::EndsWith(R"('keyword':'login'}" not_skill: "ticket-close")")));
  const ParsedPackage search = Ok(results.at(1));
  ASSERT_EQ(search.skill.test_cases_size(), 4);
  EXPECT_EQ(search.skill.test_cases(1).not_skill(), "ticket-search");
  EXPECT_EQ(search.skill.examples_size(), 2);
  EXPECT_THAT(search.parsed_paths, testing::ElementsAre("skill.yaml", "tests/cases.yaml"));
}

TEST(SamplesTest, StepProtocolKeepsPlaceholdersAndDefaults) {
  const v1::Skill skill = Ok(ReadTree(kInputs / "step-protocol").at(0)).skill;
  ASSERT_EQ(skill.steps_size(), 3);
  EXPECT_EQ(skill.steps(0).params(), R"({"path":"{inbox_dir}","recursive":true})");
  EXPECT_EQ(skill.steps(1).type(), v1::Step::TYPE_LLM_JUDGEMENT);
  EXPECT_THAT(skill.input_schema(), testing::HasSubstr(R"("days":{"default":14})"));
  EXPECT_EQ(skill.decision_rules_size(), 2);
  EXPECT_EQ(skill.validation_rules_size(), 1);
  EXPECT_EQ(skill.fallback_rules_size(), 1);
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
    EXPECT_THAT(result->skill.dependencies(), IsEmpty());
    EXPECT_THAT(result->warnings, testing::Each(testing::HasSubstr("the name")));
    EXPECT_TRUE(result->skill.extra().empty() || nlohmann::json::accept(result->skill.extra()));
  }
}

}  // namespace
}  // namespace skilld::authoring
