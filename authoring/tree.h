#pragma once

#include <span>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "authoring/findings.h"
#include "authoring/package.h"
#include "authoring/sources/library.h"
#include "authoring/sources/volume.h"

// From what an author names, of any form, to packages.
namespace skilld::authoring {

// Where a package is to be loaded from.
struct PackageSource {
  enum class Form { kFolder, kFile, kDeclaration };

  std::string location;  // As in Package.
  Form form = Form::kFolder;
  Site site;                         // Canonical.
  std::string tree;                  // Canonical; symbolic links may not lead out of it.
  std::vector<FolderEntry> entries;  // A folder's.
  std::string declaration;           // Its bytes.
  bool named = false;                // It is itself one of the paths given.
  LibraryPtr library;                // May be null.
};

struct Tree {
  std::vector<PackageSource> packages;  // In a stable order, each once.
  // What could not be searched or is plainly a broken skill. While there are any, the lack of a
  // skill from `packages` does not mean that its author deleted it.
  std::vector<absl::Status> problems;
  std::vector<Finding> warnings;  // About files that are in no package.
  // The names in files that have a name and a description, and yet were not taken for skills. An
  // edit can turn a skill into such a file, so a skill of one of these names was not deleted
  // either.
  std::vector<std::string> passed_over;
  std::vector<LibraryPtr> libraries;  // Those at or below the paths.
};

// Finds the packages at or below each path: a folder, an archive, a skill's file or a manifest. A
// path that is missing or holds no package is a problem. A library above a path counts too, as far
// up as the root of a Git repository.
Tree FindPackages(std::span<const std::string> paths);

// The same for a folder on any volume.
Tree FindPackagesIn(const Site& folder);

// Reads a package's files, and what its library says about it. What is left out, such as `.env`, is
// never read into it, and adds a warning. A package past the limits is refused before it is read.
absl::StatusOr<Package> LoadPackage(const PackageSource& source, Warnings& warnings);
absl::StatusOr<Package> LoadPackage(const PackageSource& source,
                                    std::vector<std::string>& warnings);

}  // namespace skilld::authoring
