#include "storage/database.h"

#include <chrono>
#include <thread>

#include <rocksdb/cache.h>
#include <rocksdb/filter_policy.h>
#include <rocksdb/listener.h>
#include <rocksdb/table.h>

#include "proto/limits.h"
#include "proto/status.h"
#include "storage/prefilled_log.h"

namespace skilld::storage {
namespace {

using limits::kMiB;

// Store::Commit resumes after a failed flush, at once. RocksDB's own recovery would refuse it
// until far more space was free than a rollback needs.
class ManualRecovery : public rocksdb::EventListener {
 public:
  void OnErrorRecoveryBegin(rocksdb::BackgroundErrorReason /*reason*/, rocksdb::Status /*error*/,
                            bool* auto_recovery) override {
    *auto_recovery = false;
  }
};

rocksdb::DBOptions DatabaseOptions(rocksdb::Env& env, Database::Mode mode) {
  rocksdb::DBOptions options;
  options.env = &env;
  options.create_if_missing = mode == Database::Mode::kCreate;
  options.create_missing_column_families = options.create_if_missing;
  // In a prefilled log, a write that a power cut tore looks like any other bad record. So replay
  // stops at the first one, and Inspect refuses the store if that lost an acknowledged change.
  options.wal_recovery_mode = rocksdb::WALRecoveryMode::kPointInTimeRecovery;
  options.track_and_verify_wals_in_manifest = true;
  options.max_total_wal_size = 32 * kMiB;
  // Preallocation would take tens of megabytes from a disk that is nearly full.
  options.allow_fallocate = false;
  options.max_open_files = 512;
  options.info_log_level = rocksdb::WARN_LEVEL;
  options.keep_log_file_num = 3;
  options.max_log_file_size = kMiB;
  options.stats_dump_period_sec = 0;
  options.listeners.push_back(std::make_shared<ManualRecovery>());
  return options;
}

// In the order of Table.
std::vector<rocksdb::ColumnFamilyDescriptor> Tables() {
  rocksdb::BlockBasedTableOptions blocks;
  blocks.block_cache = rocksdb::NewLRUCache(32 * kMiB);
  blocks.filter_policy.reset(rocksdb::NewBloomFilterPolicy(10));

  rocksdb::ColumnFamilyOptions options;
  options.table_factory.reset(rocksdb::NewBlockBasedTableFactory(blocks));
  options.compression = rocksdb::kLZ4Compression;
  options.write_buffer_size = 16 * kMiB;
  options.arena_block_size = 256 * limits::kKiB;
  options.max_write_buffer_number = 4;
  options.level_compaction_dynamic_level_bytes = true;
  // A stall after a large publish would hold up a rollback too.
  options.level0_slowdown_writes_trigger = 256;
  options.level0_stop_writes_trigger = 512;
  return {{rocksdb::kDefaultColumnFamilyName, options},
          {"log", options},
          {"requests", options},
          {"blobs", options}};
}

}  // namespace

std::string LogKey(uint64_t revision) { return fmt::format("{:020}", revision); }

absl::Status FromRocks(const rocksdb::Status& status) {
  if (status.ok()) return absl::OkStatus();
  if (status.IsCorruption() || status.IsPathNotFound()) return {Code::kDataLoss, status.ToString()};
  return {status.IsNoSpace() ? Code::kResourceExhausted : Code::kInternal, status.ToString()};
}

absl::StatusOr<std::shared_ptr<Database>> Database::Open(rocksdb::Env& env,
                                                         const std::filesystem::path& path,
                                                         Mode mode) {
  auto database = std::make_shared<Database>();
  database->env_ = WithPrefilledLogs(env);
  const rocksdb::DBOptions options = DatabaseOptions(*database->env_, mode);
  rocksdb::DB* db = nullptr;
  RETURN_IF_ERROR(FromRocks(
      mode == Mode::kReadOnly
          ? rocksdb::DB::OpenForReadOnly(options, path, Tables(), &database->handles_, &db)
          : rocksdb::DB::Open(options, path, Tables(), &database->handles_, &db)));
  database->db_.reset(db);
  return database;
}

Database::~Database() {
  for (rocksdb::ColumnFamilyHandle* handle : handles_) {
    db_->DestroyColumnFamilyHandle(handle).PermitUncheckedError();
  }
}

absl::StatusOr<std::optional<std::string>> Database::Get(Table table, std::string_view key,
                                                         const rocksdb::Snapshot* snapshot) const {
  rocksdb::ReadOptions options;
  options.snapshot = snapshot;
  std::string value;
  const rocksdb::Status status = db_->Get(options, handle(table), key, &value);
  if (status.IsNotFound()) return std::nullopt;
  RETURN_IF_ERROR(FromRocks(status));
  return value;
}

absl::Status Database::DropDeletedBlobs(uint64_t sequence) const {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
  for (uint64_t oldest = 0;
       db_->GetIntProperty(rocksdb::DB::Properties::kOldestSnapshotSequence, &oldest) &&
       oldest != 0 && oldest < sequence;) {
    if (std::chrono::steady_clock::now() > deadline) {
      return Error(Code::kUnavailable, "a download that began earlier is still open");
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  // A write-ahead log goes once every table in it has been flushed.
  RETURN_IF_ERROR(FromRocks(db_->Flush({}, handles_)));
  rocksdb::CompactRangeOptions options;
  options.exclusive_manual_compaction = false;
  options.bottommost_level_compaction = rocksdb::BottommostLevelCompaction::kForce;
  RETURN_IF_ERROR(FromRocks(db_->CompactRange(options, handle(Table::kBlobs), nullptr, nullptr)));
  // RocksDB deletes old files in the background. This call waits for that.
  rocksdb::VectorLogPtr logs;
  return FromRocks(db_->GetSortedWalFiles(logs));
}

uint64_t Database::UnflushedBytes() const {
  uint64_t bytes = 0;
  db_->GetAggregatedIntProperty(rocksdb::DB::Properties::kCurSizeAllMemTables, &bytes);
  return bytes;
}

}  // namespace skilld::storage
