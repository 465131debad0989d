#include "authoring/tree.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include "authoring/file_names.h"
#include "authoring/sources/archive.h"
#include "authoring/sources/disk.h"
#include "authoring/sources/walk.h"
#include "authoring/text.h"
#include "proto/limits.h"
#include "proto/status.h"

namespace skilld::authoring {
namespace {

namespace fs = std::filesystem;

std::string Tidy(const fs::path& path) {
  const fs::path tidy = (path / "").lexically_normal();
  return tidy.has_filename() ? tidy : tidy.parent_path();
}

// Where two paths are spelled alike, the second is known by its real one.
void MakeLocationsDistinct(Tree& tree) {
  absl::flat_hash_set<std::string> locations;
  for (PackageSource& package : std::exchange(tree.packages, {})) {
    if (locations.contains(package.location)) package.location = Printable(package.site.path);
    if (locations.insert(package.location).second) {
      tree.packages.push_back(std::move(package));
    } else {
      tree.problems.push_back(
          Refusal({package.location}, "two folders are spelled this way; rename one"));
    }
  }
}

class Finder {
 public:
  void Search(const std::string& given) {
    absl::Status status = SearchPath(given);
    const auto same = [&](const absl::Status& known) { return known == status; };
    if (!status.ok() && std::ranges::none_of(tree_.problems, same)) {
      tree_.problems.push_back(std::move(status));
    }
  }

  Tree Result() && {
    MakeLocationsDistinct(tree_);
    return std::move(tree_);
  }

 private:
  absl::Status SearchPath(const std::string& given) {
    const Site named{disk_, given, given};
    ASSIGN_OR_RETURN(const FileFacts facts, named.Stat());
    const std::string_view name = BaseName(given);
    if (facts.type == FileFacts::Type::kFolder) return SearchFolder(given);
    if (IsDefinitionFile(name) || IsLibraryManifest(named)) {
      const fs::path folder = fs::path(given).parent_path();
      return SearchFolder(folder.empty() ? "." : folder.native());
    }
    ASSIGN_OR_RETURN(Site file, named.Follow("/"));
    file.shown = Tidy(given);
    if (IsArchiveFile(name)) return SearchArchive(file);
    if (!IsYamlFile(name) && !IsJsonFile(name)) {
      return Refusal({given},
                     "is not a folder, a SKILL.md, a YAML or JSON file, a zip or a tar.gz");
    }
    ASSIGN_OR_RETURN(const LibraryPtr library, LibraryAbove(file));
    walk_.TakeFile(file, library);
    return absl::OkStatus();
  }

  static bool IsLibraryManifest(const Site& file) {
    if (!IsManifestName(BaseName(file.path))) return false;
    const auto bytes = file.ReadAll(limits::kLibraryFileBytes);
    const auto listings = bytes.ok() ? ReadManifest(*bytes, file.shown) : bytes.status();
    return !listings.ok() || listings->has_value();
  }

  absl::Status SearchFolder(const std::string& given) {
    ASSIGN_OR_RETURN(const Site folder, (Site{disk_, given, Tidy(given)}.Follow("/")));
    ASSIGN_OR_RETURN(const LibraryPtr library, LibraryAbove(folder));
    walk_.SearchFolder(folder, library);
    return absl::OkStatus();
  }

  absl::Status SearchArchive(const Site& file) {
    if (!archives_.insert(file.path).second) return absl::OkStatus();
    ASSIGN_OR_RETURN(const std::string bytes, file.ReadAll(limits::kArchiveBytes));
    ASSIGN_OR_RETURN(const Site root, Unpack(bytes, file.shown));
    Walk(tree_).SearchFolder(root, nullptr);
    return absl::OkStatus();
  }

  // A skill gets the same version, owner and cases whether it is named alone or with its library.
  absl::StatusOr<LibraryPtr> LibraryAbove(const Site& site) {
    if (site.path == "/" || site.Child(".git").Stat().ok()) return nullptr;
    const Site parent{disk_, ParentOf(site.path), Tidy(fs::path(site.shown) / "..")};
    if (const auto known = above_.find(parent.path); known != above_.end()) return known->second;
    absl::StatusOr<LibraryPtr> library = LibraryAbove(parent);
    // Listing each folder up to the root would cost more than the rest of a small publish.
    std::vector<FolderEntry> entries;
    for (const char* name : {"eval", "manifest.json", "registry.json"}) {
      if (disk_->Stat(Locate(parent.path, name)).ok()) entries.push_back({name});
    }
    if (library.ok()) library = OpenLibrary(parent, entries, *library);
    return above_[parent.path] = library;
  }

  const std::shared_ptr<const Volume> disk_ = Disk();
  Tree tree_;
  Walk walk_{tree_};
  absl::flat_hash_set<std::string> archives_;
  absl::flat_hash_map<std::string, absl::StatusOr<LibraryPtr>> above_;  // By canonical folder.
};

}  // namespace

Tree FindPackages(std::span<const std::string> paths) {
  Finder finder;
  for (const std::string& path : paths) finder.Search(path);
  return std::move(finder).Result();
}

Tree FindPackagesIn(const Site& folder) {
  Tree tree;
  Walk(tree).SearchFolder(folder, nullptr);
  MakeLocationsDistinct(tree);
  return tree;
}

}  // namespace skilld::authoring
