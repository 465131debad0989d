#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include "authoring/findings.h"
#include "authoring/node.h"

namespace skilld::authoring {

// How much of a value found a place in the skill. All but kRead leave it in `extra`.
enum class Outcome { kRead, kPartlyRead, kWrongShape };

// The fields of a definition, at its top or under `meta` or `metadata`, and which have been used.
// Keys are canonical, as in "whentouse".
class FieldMap {
 public:
  FieldMap() = default;
  FieldMap(NodePtr root, std::string file);  // `root` may be null.

  const std::string& file() const { return file_; }

  // The entries for `key` that are not blank, top level first.
  std::span<const Entry* const> All(std::string_view key) const;
  const Entry* First(std::string_view key) const;

  // Records that `entry`, whatever its own key, gave the field `key`.
  void Use(std::string_view key, const Entry& entry, Outcome outcome = Outcome::kRead);

  // The entry that gave a field, or null; and its line, or 0.
  const Entry* Source(std::string_view key) const;
  Place PlaceOf(std::string_view key) const;

  // Warns that `entry` is not used.
  void Decline(const Entry& entry, std::string_view why, Warnings& warnings) const;

  // The entries at the top that were not used.
  std::vector<Entry> Unused() const { return root_ ? Unused(*root_) : std::vector<Entry>(); }

  // What was not used, as a JSON object; empty if there is none. Version, tests and changelog are
  // never in it, since an edit to them must not look like a change of behaviour.
  std::string Extra() const;

 private:
  void Index(const Node& map);
  std::vector<Entry> Unused(const Node& map) const;

  NodePtr root_;
  std::string file_;
  absl::flat_hash_map<std::string, std::vector<const Entry*>> by_key_;
  absl::flat_hash_map<std::string, const Entry*> sources_;
  absl::flat_hash_set<const Entry*> used_;
};

}  // namespace skilld::authoring
