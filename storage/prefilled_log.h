#pragma once

#include <memory>

#include <rocksdb/env.h>

namespace skilld::storage {

// Private to storage/: `base`, but RocksDB's write-ahead logs are written over zeros that were put
// there ahead of time. A sync then has no file size or block map to update, which halves its cost.
// RocksDB reads zeros as the end of a log. `base` must outlive the result.
std::unique_ptr<rocksdb::Env> WithPrefilledLogs(rocksdb::Env& base);

}  // namespace skilld::storage
