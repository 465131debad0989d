#include "registry/records.h"

#include <algorithm>
#include <optional>

namespace skilld::registry {

const store::Record& Records::Get(const std::string& key) {
  if (const auto edit = edits_.find(key); edit != edits_.end()) return edit->second;
  const auto [entry, is_new] = read_.try_emplace(key);
  if (is_new) {
    absl::StatusOr<std::optional<store::Record>> record = view_.Get(key);
    status_.Update(record.status());
    if (record.ok() && *record) entry->second = **std::move(record);
  }
  return entry->second;
}

void Records::Scan(const storage::Range& range, const Visit& visit) {
  const auto before = [&](const std::string& a, const std::string& b) {
    return range.reverse ? b < a : a < b;
  };
  std::vector<const Edits::value_type*> edits;  // The next to visit is last.
  for (auto edit = edits_.lower_bound(range.prefix);
       edit != edits_.end() && edit->first.starts_with(range.prefix); ++edit) {
    if (range.after.empty() || before(range.prefix + range.after, edit->first))
      edits.push_back(&*edit);
  }
  if (!range.reverse) std::ranges::reverse(edits);

  bool more = true;
  const auto show = [&](std::string_view key, const store::Record& record) {
    const store::Record& target = record.has_link() ? Get(record.link()) : record;
    more = IsEmpty(target) || visit(key.substr(range.prefix.size()), target);
  };
  const auto show_edits_before = [&](const std::string* key) {
    for (; more && !edits.empty() && (key == nullptr || !before(*key, edits.back()->first));
         edits.pop_back()) {
      show(edits.back()->first, edits.back()->second);
    }
  };
  status_.Update(view_.Scan(range, [&](const store::Record& record) {
    show_edits_before(&record.key());
    if (more && !edits_.contains(record.key())) show(record.key(), record);
    return more;
  }));
  show_edits_before(nullptr);
}

store::Record& Records::Replace(const std::string& key) {
  Edits::node_type before = edits_.extract(key);
  if (marked_) undo_.emplace_back(key, std::move(before));
  return edits_[key];
}

void Records::Mark() {
  marked_ = true;
  undo_.clear();
}

void Records::Restore() {
  for (; !undo_.empty(); undo_.pop_back()) {
    edits_.erase(undo_.back().first);
    edits_.insert(std::move(undo_.back().second));
  }
}

void Records::MoveEditsTo(store::Change& change) {
  for (auto& [key, record] : edits_) {
    if (IsEmpty(record)) {
      change.add_deletes(key);
    } else {
      record.set_key(key);
      *change.add_puts() = std::move(record);
    }
  }
  edits_.clear();
}

}  // namespace skilld::registry
