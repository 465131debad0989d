#include "authoring/sources/memory_volume.h"

#include <algorithm>
#include <utility>

#include "authoring/file_names.h"
#include "authoring/findings.h"
#include "proto/status.h"

namespace skilld::authoring {
namespace {

constexpr int kMaxLinks = 8;

MemoryVolume::Item Folder() { return {{FileFacts::Type::kFolder}}; }

bool IsFolder(const MemoryVolume::Item& item) {
  return item.facts.type == FileFacts::Type::kFolder;
}

absl::Status Missing() { return absl::InvalidArgumentError("it is not in the archive"); }

std::string TakePart(std::string& path) {
  std::string part = path.substr(0, path.find('/'));
  path.erase(0, part.size() + 1);
  return part;
}

}  // namespace

MemoryVolume::MemoryVolume() { items_.emplace(std::string(kRoot), Folder()); }

bool MemoryVolume::Add(std::string_view path, Item item) {
  return Put(Locate(kRoot, path), std::move(item));
}

bool MemoryVolume::Put(const std::string& path, Item&& item) {
  if (const auto known = items_.find(path); known != items_.end()) {
    return IsFolder(known->second) && IsFolder(item);
  }
  const std::string parent = ParentOf(path);
  if (!Put(parent, Folder())) return false;
  items_[parent].inner.push_back({std::string(BaseName(path)), item.is_link, IsFolder(item)});
  items_.emplace(path, std::move(item));
  return true;
}

absl::StatusOr<std::string> MemoryVolume::Canonical(const std::string& path) const {
  if (const auto item = items_.find(path); item != items_.end() && !item->second.is_link)
    return path;
  if (!IsWithin(path, kRoot)) return "/";
  std::string done(kRoot);
  std::string rest = path.substr(kRoot.size());
  for (int links = 0; !rest.empty();) {
    const std::string part = TakePart(rest);
    if (part.empty() || part == ".") continue;
    done = part == ".." ? ParentOf(done) : Locate(done, part);
    if (done == "/") return done;
    const auto item = items_.find(done);
    if (item == items_.end()) return Missing();
    if (!item->second.is_link) continue;
    if (++links > kMaxLinks) return absl::InvalidArgumentError("too many links in a row");
    if (item->second.content.starts_with('/')) return "/";
    rest.insert(0, item->second.content + '/');
    done = ParentOf(done);
  }
  return done;
}

absl::StatusOr<const MemoryVolume::Item*> MemoryVolume::Find(const std::string& path) const {
  ASSIGN_OR_RETURN(const std::string real, Canonical(path));
  const auto item = items_.find(real);
  if (item == items_.end()) return Missing();
  return &item->second;
}

absl::StatusOr<std::vector<FolderEntry>> MemoryVolume::List(const std::string& folder) const {
  ASSIGN_OR_RETURN(const Item* item, Find(folder));
  return item->inner;
}

absl::StatusOr<FileFacts> MemoryVolume::Stat(const std::string& path) const {
  ASSIGN_OR_RETURN(const Item* item, Find(path));
  return item->facts;
}

absl::StatusOr<std::string> MemoryVolume::Read(const std::string& path, size_t max_bytes) const {
  ASSIGN_OR_RETURN(const Item* item, Find(path));
  return item->content.substr(0, max_bytes);
}

}  // namespace skilld::authoring
