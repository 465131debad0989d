#pragma once

#include <cstdint>
#include <filesystem>

#include <absl/status/statusor.h>

#include "storage/view.h"

namespace rocksdb {
class Env;
}  // namespace rocksdb

// Private to storage/: what happens before a store is opened for writing.
namespace skilld::storage {

// Makes an empty store if there is no folder at `path`. A crash leaves a whole one or none, so a
// folder that lacks a file is always a damaged store and never taken for a new one.
absl::Status CreateIfMissing(rocksdb::Env& env, const std::filesystem::path& path);

struct Recovery {
  Head head;
  uint64_t unflushed_bytes = 0;
};

// Checks every checksum, and that the log runs without a gap to at least `acknowledged`. It writes
// nothing, so a store that fails is left for whoever repairs it.
absl::StatusOr<Recovery> Inspect(rocksdb::Env& env, const std::filesystem::path& path,
                                 uint64_t acknowledged);

}  // namespace skilld::storage
