#include "storage/store.h"

#include <utility>

#include <rocksdb/env.h>
#include <rocksdb/write_batch.h>

#include "proto/digest.h"
#include "proto/limits.h"
#include "proto/status.h"
#include "storage/database.h"
#include "storage/recovery.h"

namespace skilld::storage {
namespace {

// The most blob bytes that a commit waits for, unless one blob is larger.
constexpr size_t kPieceBytes = 4 * limits::kMiB;

// Room for RocksDB's own small files, and for the write that crosses a block.
constexpr uint64_t kSlackBytes = limits::kMiB;

}  // namespace

absl::StatusOr<std::unique_ptr<Store>> Store::Open(const std::filesystem::path& path,
                                                   rocksdb::Env* env) {
  if (env == nullptr) env = rocksdb::Env::Default();
  RETURN_IF_ERROR(CreateIfMissing(*env, path));
  ASSIGN_OR_RETURN(Folder folder, Folder::Open(*env, path));
  ASSIGN_OR_RETURN(const Recovery recovery, Inspect(*env, path, folder.acknowledged()));
  // Opening writes what was in the write-ahead log into tables.
  folder.FreeSpace(recovery.unflushed_bytes + kSlackBytes);
  ASSIGN_OR_RETURN(auto database, Database::Open(*env, path, Database::Mode::kReadWrite));
  folder.Acknowledge(recovery.head.revision);
  folder.RequireSpace(kSlackBytes).IgnoreError();  // Reads must work on a full disk.
  std::unique_ptr<Store> store(new Store(std::move(folder), std::move(database), recovery.head));
  store->FinishErasing().IgnoreError();  // The same. The next purge or start tries again.
  return store;
}

Store::Store(Folder folder, std::shared_ptr<Database> database, Head head)
    : database_(std::move(database)),
      folder_(std::move(folder)),
      view_(std::make_shared<View>(database_, head)) {}

std::shared_ptr<const View> Store::Read() const {
  const std::scoped_lock lock(view_mutex_);
  return view_;
}

absl::Status Store::Commit(const store::Change& change, Urgency urgency) {
  const Head head{change.stamp().revision(), change.id()};
  const std::string log_key = LogKey(head.revision);
  rocksdb::WriteBatch batch;
  for (const std::string& key : change.deletes()) {
    batch.Delete(database_->handle(Table::kRecords), key);
  }
  for (const store::Record& record : change.puts()) {
    batch.Put(database_->handle(Table::kRecords), record.key(), record.SerializeAsString());
  }
  for (const std::string& digest : change.erased_blobs()) {
    batch.Delete(database_->handle(Table::kBlobs), digest);
  }
  batch.Put(database_->handle(Table::kLog), log_key, change.SerializeAsString());
  if (!change.request_id().empty()) {
    batch.Put(database_->handle(Table::kRequests), change.request_id(), log_key);
  }

  const std::scoped_lock lock(write_mutex_);
  if (head.revision != Read()->head().revision + 1) {
    return Error(Code::kAborted, "revision {} is not the next one", head.revision);
  }
  RETURN_IF_ERROR(PrepareToWrite(batch.GetDataSize(), urgency));
  const bool erases = !change.erased_blobs().empty();
  if (erases) RETURN_IF_ERROR(folder_.SetErasing(true));
  RETURN_IF_ERROR(Write(batch, /*sync=*/true));
  if (erases) erased_at_ = database_->db().GetLatestSequenceNumber();
  folder_.Acknowledge(head.revision);

  std::shared_ptr<const View> view = std::make_shared<View>(database_, head);
  const std::scoped_lock view_lock(view_mutex_);
  view_.swap(view);
  return absl::OkStatus();
}

absl::Status Store::PutBlobs(std::span<const Blob> blobs) {
  uint64_t bytes_left = 0;
  for (const Blob& blob : blobs) bytes_left += blob.content.size();
  while (!blobs.empty()) {
    rocksdb::WriteBatch batch;
    const uint64_t bytes_needed = bytes_left;
    for (; !blobs.empty() && batch.GetDataSize() < kPieceBytes; blobs = blobs.subspan(1)) {
      batch.Put(database_->handle(Table::kBlobs), blobs.front().digest, blobs.front().content);
      bytes_left -= blobs.front().content.size();
    }
    const std::scoped_lock lock(write_mutex_);
    RETURN_IF_ERROR(PrepareToWrite(bytes_needed, Urgency::kNormal));
    // Syncing as we go keeps the next commit's own sync short.
    RETURN_IF_ERROR(Write(batch, /*sync=*/!blobs.empty()));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> Store::GetBlob(std::string_view digest) const {
  ASSIGN_OR_RETURN(std::optional<std::string> content, database_->Get(Table::kBlobs, digest));
  if (!content || Digest(*content) != digest) {
    return Error(Code::kDataLoss, "the stored content {} is missing or damaged", digest);
  }
  return *std::move(content);
}

absl::Status Store::FinishErasing() {
  std::unique_lock lock(write_mutex_);
  if (!folder_.IsErasing()) return absl::OkStatus();
  RETURN_IF_ERROR(stopped_);
  const uint64_t sequence = erased_at_;
  lock.unlock();
  RETURN_IF_ERROR(database_->DropDeletedBlobs(sequence));
  lock.lock();
  return folder_.SetErasing(false);
}

absl::Status Store::PrepareToWrite(uint64_t bytes, Urgency urgency) {
  RETURN_IF_ERROR(stopped_);
  // New bytes go to the write-ahead log, and later with all that it holds into tables.
  const uint64_t needed = (2 * bytes) + database_->UnflushedBytes() + kSlackBytes;
  if (urgency == Urgency::kUrgent) {
    folder_.FreeSpace(needed);
  } else {
    RETURN_IF_ERROR(folder_.RequireSpace(needed));
  }
  // Does nothing unless a flush or compaction has failed.
  if (const absl::Status resumed = FromRocks(database_->db().Resume()); !resumed.ok()) {
    return Error(resumed.code(), "the server cannot write to its disk, and nothing was changed: {}",
                 Message(resumed));
  }
  return absl::OkStatus();
}

absl::Status Store::Write(rocksdb::WriteBatch& batch, bool sync) {
  // In two steps, which overlap the disk's work with RocksDB's. No view shows the batch meanwhile.
  rocksdb::Status status = database_->db().Write({}, &batch);
  if (status.ok() && sync) status = database_->db().SyncWAL();
  if (status.ok()) return absl::OkStatus();
  stopped_ = Error(Code::kFailedPrecondition,
                   "the server takes no writes since its disk failed one: {}\n"
                   "  reads go on; mend the disk and restart skilld",
                   status.ToString());
  return Error(Code::kUnknown,
               "the server's disk failed this write, which may or may not be stored: {}\n"
               "  reads go on; mend the disk, restart skilld and retry with the same request id",
               status.ToString());
}

}  // namespace skilld::storage
