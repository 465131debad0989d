#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include <absl/container/flat_hash_map.h>

#include "authoring/lint/rules.h"

namespace skilld::authoring::lint {

// A library's skill-lint.yaml.
struct Config {
  std::string folder;  // As the author would type it.
  std::map<Rule, Severity> severities;
};

// Finds and reads each config once.
class Configs {
 public:
  // The nearest at or above `path`, which need not exist; or null.
  const Config* For(const std::string& path);

  // What was wrong with those read so far.
  std::vector<Issue> TakeIssues() && { return std::move(issues_).Take(); }

 private:
  std::shared_ptr<const Config> AtOrAbove(const std::string& folder, bool relative);

  const std::filesystem::path here_ = std::filesystem::current_path();
  absl::flat_hash_map<std::string, std::shared_ptr<const Config>> by_folder_;
  Issues issues_;
};

}  // namespace skilld::authoring::lint
