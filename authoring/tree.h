#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "authoring/package.h"

namespace skilld::authoring {

// A folder on disk that holds a skill.
struct PackageFolder {
  std::string location;          // As in Package.
  std::filesystem::path folder;  // Canonical.
  std::filesystem::path tree;    // Canonical; symbolic links may not lead out of it.
};

struct Tree {
  std::vector<PackageFolder> packages;  // In a stable order, each once.
  // What could not be searched, such as a link out of the tree or an unreadable folder.
  std::vector<absl::Status> problems;
};

// Finds the packages at or below each path, which is a folder or a package's definition file.
// A path that is missing or holds no package is a problem.
Tree FindPackages(std::span<const std::string> paths);

// Reads a package's files. What is left out, such as `.env`, is never read into it, and adds a
// line to `warnings`. A package past a limit is refused before its files are read.
absl::StatusOr<Package> LoadPackage(const PackageFolder& source,
                                    std::vector<std::string>& warnings);

}  // namespace skilld::authoring
