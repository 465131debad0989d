#include "authoring/disk.h"

#include <algorithm>
#include <utility>

#include "authoring/findings.h"
#include "authoring/left_out.h"

namespace skilld::authoring {

namespace fs = std::filesystem;

absl::StatusOr<std::vector<FolderEntry>> ListFolder(const fs::path& folder,
                                                    std::string_view shown) {
  std::vector<FolderEntry> entries;
  try {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      std::string name = entry.path().filename();
      if (IsClutter(name)) continue;
      const bool is_link = entry.is_symlink();
      entries.push_back({std::move(name), is_link, !is_link && entry.is_directory()});
    }
  } catch (const fs::filesystem_error& error) {
    return Unreadable(shown, error.code());
  }
  std::ranges::sort(entries, {}, &FolderEntry::name);
  return entries;
}

absl::StatusOr<fs::path> FollowLink(const fs::path& link, const fs::path& tree,
                                    std::string_view shown) {
  std::error_code error;
  fs::path target = fs::canonical(link, error);
  if (error) return Refusal({shown}, "the symbolic link cannot be followed: " + error.message());
  if (!IsWithin(target, tree)) {
    return Refusal({shown},
                   "the symbolic link leads out of the folder being published; copy its target "
                   "in, or publish a folder that holds both");
  }
  return target;
}

bool IsWithin(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

absl::Status Unreadable(std::string_view shown, std::error_code error) {
  return Refusal({shown}, "cannot be read: " + error.message());
}

}  // namespace skilld::authoring
