#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <absl/status/statusor.h>

#include "skilld/store/records.pb.h"

namespace rocksdb {
class Snapshot;
}  // namespace rocksdb

namespace skilld::storage {

class Database;

// Names a commit. Revision 0 is the empty store.
struct Head {
  uint64_t revision = 0;
  uint64_t id = 0;
};

// The records whose keys start with `prefix`.
struct Range {
  std::string prefix;
  // Starts past the key `prefix + after`; empty starts at the beginning.
  std::string after;
  bool reverse = false;
};

// The store as it stood at one commit. Later commits do not show. Thread-safe.
//
// Absence is no error: a getter returns nothing. DATA_LOSS means that stored bytes are damaged.
class View {
 public:
  // Made by Store::Read.
  View(std::shared_ptr<const Database> database, Head head);
  View(const View&) = delete;
  View& operator=(const View&) = delete;
  ~View();

  Head head() const { return head_; }

  absl::StatusOr<std::optional<store::Record>> Get(std::string_view key) const;

  // Visits records in key order until `visit` returns false.
  absl::Status Scan(const Range& range, const std::function<bool(store::Record&)>& visit) const;

  absl::StatusOr<std::optional<store::Change>> GetChange(uint64_t revision) const;

  // The change that was committed under `request_id`.
  absl::StatusOr<std::optional<store::Change>> FindRequest(std::string_view request_id) const;

 private:
  std::shared_ptr<const Database> database_;
  const rocksdb::Snapshot* snapshot_;
  Head head_;
};

}  // namespace skilld::storage
