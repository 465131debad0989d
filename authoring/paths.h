#pragma once

#include <cstddef>
#include <string_view>

#include <absl/status/status.h>

#include "authoring/package.h"

// The rules for a package's list of files.
namespace skilld::authoring {

// Refuses a path that could not be written, as it is, inside any folder that a package is pulled
// to.
absl::Status CheckPath(std::string_view location, std::string_view path);

// Refuses a path that is there twice, or is both a file and a folder. The files must be sorted.
absl::Status CheckPathsAreDistinct(const Package& package);

// Refuses a file that is too big to parse.
absl::Status CheckDefinitionSize(std::string_view file, size_t size);

// Counts a package's files against the limits.
class PackageBudget {
 public:
  // `location` must outlive this object.
  explicit PackageBudget(std::string_view location) : location_(location) {}

  absl::Status Add(std::string_view path, size_t size);

 private:
  std::string_view location_;
  size_t files_ = 0;
  size_t bytes_ = 0;
  size_t path_bytes_ = 0;
};

}  // namespace skilld::authoring
