#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>
#include <rocksdb/db.h>

// Private to storage/: the open RocksDB and how its keys are laid out.
namespace skilld::storage {

enum class Table : uint8_t {
  kRecords,   // Record key to store::Record.
  kLog,       // LogKey(revision) to store::Change.
  kRequests,  // Request id to LogKey(revision).
  kBlobs,     // Digest to content.
};

std::string LogKey(uint64_t revision);

absl::Status FromRocks(const rocksdb::Status& status);

// Thread-safe.
class Database {
 public:
  enum class Mode : uint8_t { kCreate, kReadOnly, kReadWrite };

  static absl::StatusOr<std::shared_ptr<Database>> Open(rocksdb::Env& env,
                                                        const std::filesystem::path& path,
                                                        Mode mode);

  Database() = default;
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;
  ~Database();

  rocksdb::DB& db() const { return *db_; }
  rocksdb::ColumnFamilyHandle* handle(Table table) const {
    return handles_[static_cast<size_t>(table)];
  }

  // Returns nothing if there is no such key.
  absl::StatusOr<std::optional<std::string>> Get(Table table, std::string_view key,
                                                 const rocksdb::Snapshot* snapshot = nullptr) const;

  // Rewrites the files that may hold deleted blobs, and deletes the old ones. A snapshot from
  // before `sequence` would keep them, so this waits a while for those to be released.
  absl::Status DropDeletedBlobs(uint64_t sequence) const;

  // The size of what is not yet in a table file.
  uint64_t UnflushedBytes() const;

 private:
  std::unique_ptr<rocksdb::Env> env_;
  std::unique_ptr<rocksdb::DB> db_;
  std::vector<rocksdb::ColumnFamilyHandle*> handles_;
};

}  // namespace skilld::storage
