#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include <absl/status/statusor.h>

// The steps on disk that finding and loading packages share. Errors name the file as `shown`.
namespace skilld::authoring {

struct FolderEntry {
  std::string name;
  bool is_link = false;
  bool is_folder = false;  // Itself, and not by way of a link.
};

// A folder's entries, sorted by name and without clutter such as .git.
absl::StatusOr<std::vector<FolderEntry>> ListFolder(const std::filesystem::path& folder,
                                                    std::string_view shown);

// The canonical path that `link` leads to, which must be in `tree`.
absl::StatusOr<std::filesystem::path> FollowLink(const std::filesystem::path& link,
                                                 const std::filesystem::path& tree,
                                                 std::string_view shown);

// Whether `path` is `folder` or lies below it. Both are canonical.
bool IsWithin(const std::filesystem::path& path, const std::filesystem::path& folder);

absl::Status Unreadable(std::string_view shown, std::error_code error);

}  // namespace skilld::authoring
