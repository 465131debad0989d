#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>

#include <absl/status/statusor.h>

#include "skilld/store/records.pb.h"
#include "storage/folder.h"
#include "storage/view.h"

namespace rocksdb {
class WriteBatch;
}  // namespace rocksdb

namespace skilld::storage {

struct Blob {
  std::string_view digest;  // Digest(content).
  std::string_view content;
};

enum class Urgency : uint8_t {
  kNormal,
  kUrgent,  // May use the disk space that is held in reserve.
};

// Records, the log of changes to them, and blobs by digest. It knows no rule about skills.
// Thread-safe.
class Store {
 public:
  // Opens the store in `path`, or creates it if there is no such folder. A store that is damaged
  // (DATA_LOSS) or has a newer format (FAILED_PRECONDITION) is refused and left as it is. The
  // caller keeps other processes out of the folder. Tests pass an `env` that fails.
  static absl::StatusOr<std::unique_ptr<Store>> Open(const std::filesystem::path& path,
                                                     rocksdb::Env* env = nullptr);

  // The store as of the last commit.
  std::shared_ptr<const View> Read() const;

  // Appends `change` if its revision is the next one: its records, its log entry and its request
  // id, all or none, synced before the call returns.
  //
  //   ABORTED   The head has moved. Read again and decide again.
  //   UNKNOWN   It may or may not be on disk. The store takes no more writes until it is reopened.
  //   others    Nothing was written.
  absl::Status Commit(const store::Change& change, Urgency urgency);

  // Stores content ahead of the commit that names it, in pieces that let other commits through.
  // It is durable once any later commit is.
  absl::Status PutBlobs(std::span<const Blob> blobs);

  // Checks the content against its digest. Only committed records name blobs, so a missing one is
  // DATA_LOSS.
  absl::StatusOr<std::string> GetBlob(std::string_view digest) const;

  // Removes from the disk every trace of the blobs that commits have erased, at the cost of
  // rewriting all the others. Commits go on meanwhile, but none that erases may. Opening a store
  // finishes what a crash cut short.
  absl::Status FinishErasing();

 private:
  Store(Folder folder, std::shared_ptr<Database> database, Head head);

  // These need `write_mutex_`.
  absl::Status PrepareToWrite(uint64_t bytes, Urgency urgency);
  absl::Status Write(rocksdb::WriteBatch& batch, bool sync);

  const std::shared_ptr<Database> database_;

  std::mutex write_mutex_;
  Folder folder_;
  absl::Status stopped_;
  uint64_t erased_at_ = 0;  // RocksDB's sequence number after the last commit that erased.

  mutable std::mutex view_mutex_;
  std::shared_ptr<const View> view_;
};

}  // namespace skilld::storage
