#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "authoring/sources/volume.h"

namespace skilld::authoring {

// Files in memory, below kRoot.
class MemoryVolume final : public Volume {
 public:
  static constexpr std::string_view kRoot = "/archive";

  struct Item {
    FileFacts facts;
    bool is_link = false;
    std::string content;             // Or a link's target.
    std::vector<FolderEntry> inner;  // A folder's.
  };

  MemoryVolume();

  // Adds an item, and the folders above it, at a relative path that CheckPath accepts. False if
  // that clashes with what is there.
  bool Add(std::string_view path, Item item);

  size_t size() const { return items_.size() - 1; }

  absl::StatusOr<std::vector<FolderEntry>> List(const std::string& folder) const override;
  absl::StatusOr<FileFacts> Stat(const std::string& path) const override;

  // Whatever leads out of kRoot leads to "/".
  absl::StatusOr<std::string> Canonical(const std::string& path) const override;

  absl::StatusOr<std::string> Read(const std::string& path, size_t max_bytes) const override;

 private:
  bool Put(const std::string& path, Item&& item);
  absl::StatusOr<const Item*> Find(const std::string& path) const;

  absl::flat_hash_map<std::string, Item> items_;
};

}  // namespace skilld::authoring
