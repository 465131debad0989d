#pragma once

#include <deque>
#include <string>
#include <utility>
#include <vector>

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include "authoring/sources/skill_file.h"
#include "authoring/tree.h"

namespace skilld::authoring {

// Searches one volume for packages, and adds what it finds to a tree. It takes each file and folder
// once, however often it is reached.
class Walk {
 public:
  explicit Walk(Tree& tree) : tree_(tree) {}

  // Searches a canonical folder that the author named, which lies in `library`.
  void SearchFolder(const Site& folder, const LibraryPtr& library);

  // Takes a canonical file that the author named.
  void TakeFile(const Site& file, const LibraryPtr& library);

 private:
  struct Spot {
    Site site;
    LibraryPtr library;
  };

  // Each returns whether it came upon a package, or something that is already a problem.
  bool VisitFolder(const Spot& folder);
  bool EnterFolder(const Spot& folder);
  bool VisitEntry(const FolderEntry& entry, Spot spot);
  bool VisitLink(const Spot& link);
  bool VisitFile(const Spot& file, bool wanted);
  bool Report(absl::Status problem);

  bool AddFile(const Spot& file, SkillFile content);
  void AddPackage(const Spot& spot, PackageSource source);
  void PassOver(const Spot& file, SkillFile content);
  bool SettleDoubts(bool found);
  void CheckListingsWereReached(const Library& library);

  Tree& tree_;
  absl::flat_hash_map<std::string, bool> folders_;  // VisitFolder's result, by canonical path.
  absl::flat_hash_set<std::string> taken_;  // Canonical paths of packages and files of them.

  // Of the path being searched.
  std::string root_;
  std::deque<Spot> links_;
  std::vector<std::pair<Spot, SkillFile>> doubts_;
  size_t files_seen_ = 0;
};

}  // namespace skilld::authoring
