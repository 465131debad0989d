#include "authoring/sources/volume.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "authoring/findings.h"
#include "authoring/left_out.h"
#include "proto/limits.h"
#include "proto/status.h"

namespace skilld::authoring {
namespace {

template <typename T>
absl::StatusOr<T> Named(absl::StatusOr<T> result, std::string_view shown) {
  if (result.ok()) return result;
  return Refusal({shown}, "cannot be read: " + Message(result.status()));
}

}  // namespace

Site Site::Child(std::string_view name) const {
  return {volume, Locate(path, name), shown == "." ? std::string(name) : Locate(shown, name)};
}

absl::StatusOr<std::vector<FolderEntry>> Site::List() const {
  ASSIGN_OR_RETURN(std::vector<FolderEntry> entries, Named(volume->List(path), shown));
  std::erase_if(entries, [](const FolderEntry& entry) { return IsClutter(entry.name); });
  std::ranges::sort(entries, {}, &FolderEntry::name);
  return entries;
}

absl::StatusOr<FileFacts> Site::Stat() const { return Named(volume->Stat(path), shown); }

absl::StatusOr<std::string> Site::ReadStart(size_t max_bytes) const {
  return Named(volume->Read(path, max_bytes), shown);
}

absl::StatusOr<std::string> Site::ReadAll(size_t limit) const {
  ASSIGN_OR_RETURN(const FileFacts facts, Stat());
  if (facts.type != FileFacts::Type::kFile) return Refusal({shown}, "is not a regular file");
  if (facts.size > limit) {
    return Refusal({shown}, fmt::format("is over {} MiB; split it up", limit / limits::kMiB));
  }
  return ReadStart(facts.size);
}

absl::StatusOr<Site> Site::Follow(std::string_view tree) const {
  absl::StatusOr<std::string> target = volume->Canonical(path);
  if (!target.ok()) {
    return Refusal({shown}, "the symbolic link cannot be followed: " + Message(target.status()));
  }
  if (!IsWithin(*target, tree)) {
    return Refusal({shown},
                   "the symbolic link leads out of the folder being published; copy its target "
                   "in, or publish a folder that holds both");
  }
  return Site{volume, *std::move(target), shown};
}

bool IsWithin(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) &&
         (path.size() == folder.size() || folder == "/" || path[folder.size()] == '/');
}

std::string ParentOf(std::string_view path) {
  return std::string(path.substr(0, std::max<size_t>(1, path.rfind('/'))));
}

}  // namespace skilld::authoring
