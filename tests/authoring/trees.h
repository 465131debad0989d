#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "authoring/tree.h"
#include "tests/authoring/packages.h"
#include "tests/support/scratch_folder.h"

namespace skilld::authoring {

// Runs in a scratch folder, so that paths are as an author types them.
class TreeTest : public testing::Test {
 protected:
  TreeTest() { std::filesystem::current_path(scratch_.path()); }
  ~TreeTest() override { std::filesystem::current_path(start_); }

  void AddSkill(const std::filesystem::path& folder) {
    scratch_.Write(folder / "SKILL.md", kMinimalSkill);
  }

  std::vector<std::string> Find(const std::vector<std::string>& paths) {
    tree_ = FindPackages(paths);
    std::vector<std::string> locations;
    locations.reserve(tree_.packages.size());
    for (const PackageSource& package : tree_.packages) locations.push_back(package.location);
    return locations;
  }

  // Loads the first package under "lib".
  absl::StatusOr<Package> Load() {
    Find({"lib"});
    return LoadPackage(tree_.packages.at(0), warnings_);
  }

  // Finds and reads the packages at `path`, none of which may be refused.
  std::vector<ParsedPackage> Read(const std::string& path) {
    Find({path});
    EXPECT_THAT(tree_.problems, testing::IsEmpty());
    std::vector<ParsedPackage> parsed;
    parsed.reserve(tree_.packages.size());
    for (const PackageSource& source : tree_.packages) {
      parsed.push_back(Ok(ReadPackage(Ok(LoadPackage(source, warnings_)))));
    }
    return parsed;
  }

  const std::filesystem::path start_ = std::filesystem::current_path();
  test::ScratchFolder scratch_;
  Tree tree_;
  std::vector<std::string> warnings_;
};

}  // namespace skilld::authoring
