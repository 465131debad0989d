#include "storage/recovery.h"

#include <memory>

#include <rocksdb/env.h>

#include "proto/status.h"
#include "storage/database.h"
#include "storage/folder.h"

namespace skilld::storage {
namespace {

namespace fs = std::filesystem;

// Tables have checksums of their own, so a gap can only be among the entries that were replayed
// from the write-ahead log, or between those and the tables.
absl::StatusOr<Head> CheckLog(const Database& database) {
  rocksdb::ColumnFamilyHandle* log = database.handle(Table::kLog);
  const std::unique_ptr<rocksdb::Iterator> it(database.db().NewIterator({}, log));
  it->SeekToLast();
  RETURN_IF_ERROR(FromRocks(it->status()));
  if (!it->Valid()) return Head{};
  store::Change last;
  if (!last.ParseFromArray(it->value().data(), static_cast<int>(it->value().size()))) {
    return Error(Code::kDataLoss, "the last change cannot be read");
  }

  uint64_t replayed = 0;
  database.db().GetIntProperty(log, rocksdb::DB::Properties::kNumEntriesActiveMemTable, &replayed);
  const uint64_t head = last.stamp().revision();
  for (uint64_t revision = head; revision > 0 && head - revision <= replayed; --revision) {
    if (!it->Valid() || it->key() != LogKey(revision)) {
      return Error(Code::kDataLoss, "revision {} is missing from the log", revision);
    }
    it->Prev();
  }
  return Head{head, last.id()};
}

}  // namespace

absl::Status CreateIfMissing(rocksdb::Env& env, const fs::path& path) {
  const rocksdb::Status exists = env.FileExists(path);
  if (!exists.IsNotFound()) return FromRocks(exists);
  const fs::path draft = path.string() + ".new";
  std::error_code ignored;  // If a half-made store stays, creating fails and says why.
  fs::remove_all(draft, ignored);
  RETURN_IF_ERROR(Database::Open(env, draft, Database::Mode::kCreate).status());
  RETURN_IF_ERROR(Folder::Create(env, draft));
  RETURN_IF_ERROR(SyncFolder(env, draft));
  RETURN_IF_ERROR(FromRocks(env.RenameFile(draft, path)));
  return SyncFolder(env, fs::absolute(path).parent_path());
}

absl::StatusOr<Recovery> Inspect(rocksdb::Env& env, const fs::path& path, uint64_t acknowledged) {
  ASSIGN_OR_RETURN(const auto database, Database::Open(env, path, Database::Mode::kReadOnly));
  RETURN_IF_ERROR(FromRocks(database->db().VerifyChecksum()));
  ASSIGN_OR_RETURN(const Head head, CheckLog(*database));
  if (head.revision < acknowledged) {
    return Error(Code::kDataLoss, "the log ends at revision {}, but revision {} was acknowledged",
                 head.revision, acknowledged);
  }
  return Recovery{head, database->UnflushedBytes()};
}

}  // namespace skilld::storage
