#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <absl/container/node_hash_map.h>
#include <absl/status/status.h>

#include "skilld/store/records.pb.h"
#include "storage/view.h"

namespace skilld::registry {

inline bool IsEmpty(const store::Record& record) {
  return record.value_case() == store::Record::VALUE_NOT_SET;
}

// The records at one revision, with edits held on top. An absent record is an empty one.
//
// A read that fails gives an empty record and sets status(), so that rules need not check every
// read. Check status() before trusting any result. Not thread-safe.
class Records {
 public:
  // The view must outlive this object.
  explicit Records(const storage::View& view) : view_(view) {}

  const storage::View& view() const { return view_; }
  const absl::Status& status() const { return status_; }

  // The reference lasts until the next edit.
  const store::Record& Get(const std::string& key);

  // Visits records until `visit` returns false, following links, with the rest of each key after
  // the prefix. `visit` must not edit.
  using Visit = std::function<bool(std::string_view, const store::Record&)>;
  void Scan(const storage::Range& range, const Visit& visit);

  // A blank record to fill in; left blank, it is a delete.
  store::Record& Replace(const std::string& key);

  // Undoes the edits since Mark was last called.
  void Mark();
  void Restore();

  bool edited() const { return !edits_.empty(); }
  void MoveEditsTo(store::Change& change);

 private:
  using Edits = std::map<std::string, store::Record>;

  const storage::View& view_;
  absl::Status status_;
  absl::node_hash_map<std::string, store::Record> read_;
  Edits edits_;
  bool marked_ = false;
  std::vector<std::pair<std::string, Edits::node_type>> undo_;  // Each key's edit before this one.
};

}  // namespace skilld::registry
