#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include <absl/container/flat_hash_map.h>
#include <absl/status/statusor.h>

#include "authoring/cases.h"
#include "authoring/findings.h"
#include "authoring/sources/manifest.h"
#include "authoring/sources/volume.h"

namespace skilld::authoring {

// A folder with a manifest, an eval/cases.csv or both.
struct Library {
  // The listing of a canonical path, here or in an outer library; or null.
  const Listing* FindListing(const std::string& path) const;

  // The manifest of the nearest library that has one; or empty.
  const std::string& NearestManifest() const;

  bool HasCases() const;

  // The cases, here and in outer libraries, that expect or forbid the skill.
  std::vector<const Case*> CasesOf(const std::string& name) const;

  std::shared_ptr<const Library> outer;
  Site folder;
  std::string manifest;                     // As shown; empty if there is none.
  std::map<std::string, Listing> listings;  // By canonical path.
  std::vector<absl::Status> problems;       // Of entries that lead nowhere.
  std::vector<Case> cases;                  // With those that are about no one skill.
  absl::flat_hash_map<std::string, std::vector<size_t>> cases_by_skill;
  std::vector<Finding> warnings;
};

using LibraryPtr = std::shared_ptr<const Library>;

// The library that `folder` is, or else `outer`, which may be null. Fails if one of its files
// cannot be read: its skills would go out without their versions, or their tests.
absl::StatusOr<LibraryPtr> OpenLibrary(const Site& folder, const std::vector<FolderEntry>& entries,
                                       LibraryPtr outer);

}  // namespace skilld::authoring
