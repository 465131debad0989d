#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include <absl/status/statusor.h>

namespace rocksdb {
class Env;
class RandomRWFile;
}  // namespace rocksdb

namespace skilld::storage {

// The format that this build reads and writes.
inline constexpr int kFormatVersion = 1;

// Makes the names in a folder durable.
absl::Status SyncFolder(rocksdb::Env& env, const std::filesystem::path& path);

// The files that a store keeps beside RocksDB's:
//
//   FORMAT        The format version, read before RocksDB may touch anything.
//   ACKNOWLEDGED  A revision that is known to have been synced. RocksDB takes a cut or garbled end
//                 of its log for a write that never finished; this tells the two apart.
//   RESERVE       Disk space to give up when the disk is full and a rollback must be written.
//   ERASING       There while erased blobs may still be in RocksDB's files.
//
// Not thread-safe.
class Folder {
 public:
  // Writes the files of a new store.
  static absl::Status Create(rocksdb::Env& env, const std::filesystem::path& path);

  // FAILED_PRECONDITION for a newer format, DATA_LOSS for a missing or garbled file.
  static absl::StatusOr<Folder> Open(rocksdb::Env& env, const std::filesystem::path& path);

  Folder(Folder&&) noexcept;
  ~Folder();

  // The revision in ACKNOWLEDGED when the folder was opened.
  uint64_t acknowledged() const { return acknowledged_; }

  // Call once `revision` is synced. The note itself is not, so it may lag but never leads.
  void Acknowledge(uint64_t revision);

  bool IsErasing() const;
  absl::Status SetErasing(bool erasing);

  // Sets the reserve aside if that can be done, then checks that `bytes` are free besides.
  // RESOURCE_EXHAUSTED if they are not.
  absl::Status RequireSpace(uint64_t bytes);

  // Gives up the reserve unless `bytes` are free.
  void FreeSpace(uint64_t bytes);

 private:
  Folder(rocksdb::Env& env, std::filesystem::path path);

  uint64_t FreeBytes() const;

  rocksdb::Env* env_;
  std::filesystem::path path_;
  std::unique_ptr<rocksdb::RandomRWFile> mark_;
  uint64_t acknowledged_ = 0;
  bool has_reserve_ = false;
};

}  // namespace skilld::storage
