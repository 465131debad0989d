#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

namespace skilld::authoring {

struct FolderEntry {
  std::string name;
  bool is_link = false;
  bool is_folder = false;  // Itself, and not by way of a link.
};

struct FileFacts {
  enum class Type { kFile, kFolder, kOther };

  Type type = Type::kFile;
  size_t size = 0;
  bool executable = false;
};

// Somewhere that has folders and files: the disk, or an unpacked archive. An error's message is its
// bare cause. Thread-safe.
class Volume {
 public:
  virtual ~Volume() = default;

  // In any order. `folder` is canonical.
  virtual absl::StatusOr<std::vector<FolderEntry>> List(const std::string& folder) const = 0;

  // Follows links.
  virtual absl::StatusOr<FileFacts> Stat(const std::string& path) const = 0;

  // Absolute, and with no links, "." or "..".
  virtual absl::StatusOr<std::string> Canonical(const std::string& path) const = 0;

  // Up to `max_bytes` from the start of a regular file.
  virtual absl::StatusOr<std::string> Read(const std::string& path, size_t max_bytes) const = 0;
};

// A file or folder on a volume. Errors are refusals that name it as `shown`.
struct Site {
  Site Child(std::string_view name) const;

  // Sorted by name, and without clutter such as .git.
  absl::StatusOr<std::vector<FolderEntry>> List() const;

  absl::StatusOr<FileFacts> Stat() const;
  absl::StatusOr<std::string> ReadStart(size_t max_bytes) const;

  // Refuses a file that is over `limit`, or that is not a regular one.
  absl::StatusOr<std::string> ReadAll(size_t limit) const;

  // The site under its canonical path, which must be in `tree`.
  absl::StatusOr<Site> Follow(std::string_view tree) const;

  std::shared_ptr<const Volume> volume;
  std::string path;
  std::string shown;  // As the author knows it.
};

// Whether `path` is `folder` or lies below it. Both are canonical.
bool IsWithin(std::string_view path, std::string_view folder);

// The folder that holds a canonical path; "/" for "/".
std::string ParentOf(std::string_view path);

}  // namespace skilld::authoring
