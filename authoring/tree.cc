#include "authoring/tree.h"

#include <algorithm>
#include <deque>
#include <utility>

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include "authoring/disk.h"
#include "authoring/findings.h"
#include "authoring/left_out.h"
#include "authoring/skill_files.h"
#include "authoring/text.h"
#include "proto/status.h"

namespace skilld::authoring {
namespace {

namespace fs = std::filesystem;

// The folder that a path on the command line stands for.
absl::StatusOr<PackageFolder> Root(const std::string& given) {
  std::error_code error;
  fs::path path = given;
  const bool is_folder = fs::is_directory(fs::status(path, error));
  if (error) return Unreadable(given, error);
  if (!is_folder) {
    if (!IsDefinitionFile(path.filename().native())) {
      return Refusal({given}, "is not a folder, a SKILL.md or a skill.yaml");
    }
    path = path.has_parent_path() ? path.parent_path() : ".";
  }
  const fs::path folder = fs::canonical(path, error);
  if (error) return Unreadable(given, error);
  path = (path / "").lexically_normal();
  if (!path.has_filename()) path = path.parent_path();
  return PackageFolder{path, folder, folder};
}

// "." and ".." cannot name a skill, so they are spelled by way of the folder's own name.
std::string NamedLocation(const PackageFolder& package) {
  const fs::path path = package.location;
  if (path.filename() != "." && path.filename() != "..") return package.location;
  return (path / ".." / package.folder.filename()).lexically_normal();
}

class Finder {
 public:
  void Search(const std::string& path) {
    absl::StatusOr<PackageFolder> root = Root(path);
    if (!root.ok()) return tree_.problems.push_back(root.status());
    const size_t problems = tree_.problems.size();
    bool found = Visit(*root);
    // Links come last, so that a package is known by its real path where it has one.
    for (; !links_.empty(); links_.pop_front()) found |= VisitLink(links_.front());
    if (!found && tree_.problems.size() == problems) {
      tree_.problems.push_back(Refusal({path}, "has no SKILL.md or skill.yaml in or below it"));
    }
  }

  Tree Result() && { return std::move(tree_); }

 private:
  // Returns whether the folder holds a package, or something that is already a problem.
  bool Visit(const PackageFolder& place) {
    const auto [known, is_new] = visited_.emplace(place.folder.native(), false);
    if (!is_new) return known->second;
    const bool found = Enter(place);
    visited_[place.folder.native()] = found;
    return found;
  }

  bool Enter(const PackageFolder& place) {
    const auto entries = ListFolder(place.folder, place.location);
    if (!entries.ok()) return Report(entries.status());
    if (std::ranges::any_of(*entries, [](const FolderEntry& entry) {
          return !entry.is_folder && IsDefinitionFile(entry.name);
        })) {
      AddPackage(place);
      return true;
    }
    bool found = false;
    for (const FolderEntry& entry : *entries) {
      if ((!entry.is_folder && !entry.is_link) || IsSecretPath(entry.name)) continue;
      PackageFolder inner{place.location == "." ? entry.name : Locate(place.location, entry.name),
                          place.folder / entry.name, place.tree};
      if (entry.is_link) {
        links_.push_back(std::move(inner));
      } else {
        found |= Visit(inner);
      }
    }
    return found;
  }

  bool VisitLink(const PackageFolder& link) {
    std::error_code error;
    // A file outside every package is not published, wherever it is.
    if (!fs::is_directory(link.folder, error) && !error) return false;
    const auto target = FollowLink(link.folder, link.tree, link.location);
    return target.ok() ? Visit({link.location, *target, link.tree}) : Report(target.status());
  }

  void AddPackage(PackageFolder package) {
    package.location = Printable(NamedLocation(package));
    if (locations_.contains(package.location))
      package.location = Printable(package.folder.native());
    if (locations_.insert(package.location).second) {
      tree_.packages.push_back(std::move(package));
    } else {
      Report(Refusal({package.location}, "two folders are spelled this way; rename one"));
    }
  }

  bool Report(absl::Status problem) {
    tree_.problems.push_back(std::move(problem));
    return true;
  }

  Tree tree_;
  absl::flat_hash_map<std::string, bool> visited_;  // Visit's result, by canonical path.
  absl::flat_hash_set<std::string> locations_;
  std::deque<PackageFolder> links_;  // `folder` is the link itself.
};

}  // namespace

Tree FindPackages(std::span<const std::string> paths) {
  Finder finder;
  for (const std::string& path : paths) finder.Search(path);
  return std::move(finder).Result();
}

}  // namespace skilld::authoring
