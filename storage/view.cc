#include "storage/view.h"

#include <utility>

#include "proto/names.h"
#include "proto/status.h"
#include "storage/database.h"

namespace skilld::storage {
namespace {

absl::Status Parse(const rocksdb::Slice& key, const rocksdb::Slice& value,
                   google::protobuf::Message& message) {
  if (message.ParseFromArray(value.data(), static_cast<int>(value.size()))) return absl::OkStatus();
  return Error(Code::kDataLoss, "the stored {} under {} cannot be read",
               message.GetDescriptor()->name(), Quote(key.ToStringView()));
}

template <typename Stored>
absl::StatusOr<std::optional<Stored>> Load(const Database& database, Table table,
                                           std::string_view key,
                                           const rocksdb::Snapshot* snapshot) {
  ASSIGN_OR_RETURN(const std::optional<std::string> value, database.Get(table, key, snapshot));
  if (!value) return std::nullopt;
  Stored stored;
  RETURN_IF_ERROR(Parse(key, *value, stored));
  return stored;
}

}  // namespace

View::View(std::shared_ptr<const Database> database, Head head)
    : database_(std::move(database)), snapshot_(database_->db().GetSnapshot()), head_(head) {}

View::~View() { database_->db().ReleaseSnapshot(snapshot_); }

absl::StatusOr<std::optional<store::Record>> View::Get(std::string_view key) const {
  return Load<store::Record>(*database_, Table::kRecords, key, snapshot_);
}

absl::Status View::Scan(const Range& range,
                        const std::function<bool(store::Record&)>& visit) const {
  // Keys are UTF-8, so none holds this byte.
  std::string upper = range.prefix + '\xff';
  std::string lower = range.prefix;
  if (!range.after.empty()) {
    if (range.reverse) {
      upper = range.prefix + range.after;
    } else {
      lower += range.after + '\0';
    }
  }
  const rocksdb::Slice lower_bound(lower);
  const rocksdb::Slice upper_bound(upper);
  rocksdb::ReadOptions options;
  options.snapshot = snapshot_;
  options.iterate_lower_bound = &lower_bound;
  options.iterate_upper_bound = &upper_bound;
  const std::unique_ptr<rocksdb::Iterator> it(
      database_->db().NewIterator(options, database_->handle(Table::kRecords)));

  store::Record record;
  for (range.reverse ? it->SeekToLast() : it->SeekToFirst(); it->Valid();
       range.reverse ? it->Prev() : it->Next()) {
    RETURN_IF_ERROR(Parse(it->key(), it->value(), record));
    if (!visit(record)) break;
  }
  return FromRocks(it->status());
}

absl::StatusOr<std::optional<store::Change>> View::GetChange(uint64_t revision) const {
  return Load<store::Change>(*database_, Table::kLog, LogKey(revision), snapshot_);
}

absl::StatusOr<std::optional<store::Change>> View::FindRequest(std::string_view request_id) const {
  ASSIGN_OR_RETURN(const std::optional<std::string> key,
                   database_->Get(Table::kRequests, request_id, snapshot_));
  if (!key) return std::nullopt;
  return Load<store::Change>(*database_, Table::kLog, *key, snapshot_);
}

}  // namespace skilld::storage
