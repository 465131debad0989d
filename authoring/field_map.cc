#include "authoring/field_map.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "authoring/json.h"
#include "authoring/text.h"
#include "proto/names.h"

namespace skilld::authoring {
namespace {

constexpr auto kSections = std::to_array<std::string_view>({"meta", "metadata"});

bool IsNeverExtra(const Entry& entry) {
  return IsOneOf(CanonicalKey(entry.key),
                 {"version", "skillversion", "tests", "testcases", "changelog"});
}

}  // namespace

FieldMap::FieldMap(NodePtr root, std::string file)
    : root_(std::move(root)), file_(std::move(file)) {
  if (!root_) return;
  Index(*root_);
  for (const std::string_view name : kSections) {
    if (const Node* section = root_->Find(name)) Index(*section);
  }
}

void FieldMap::Index(const Node& map) {
  for (const Entry& entry : map.entries) {
    const bool blank =
        entry.value->is_null() || (entry.value->is_scalar() && Trim(entry.value->text).empty());
    if (!blank) by_key_[CanonicalKey(entry.key)].push_back(&entry);
  }
}

std::span<const Entry* const> FieldMap::All(std::string_view key) const {
  if (key.empty()) return {};
  const auto found = by_key_.find(absl::string_view(key.data(), key.size()));
  if (found == by_key_.end()) return {};
  return found->second;
}

const Entry* FieldMap::First(std::string_view key) const {
  const auto entries = All(key);
  return entries.empty() ? nullptr : entries.front();
}

void FieldMap::Use(std::string_view key, const Entry& entry, Outcome outcome) {
  sources_[std::string(key)] = &entry;
  if (outcome == Outcome::kRead) used_.insert(&entry);
}

const Entry* FieldMap::Source(std::string_view key) const {
  const auto found = sources_.find(absl::string_view(key.data(), key.size()));
  return found == sources_.end() ? nullptr : found->second;
}

Place FieldMap::PlaceOf(std::string_view key) const {
  const Entry* source = Source(key);
  return {file_, source == nullptr ? 0 : source->line};
}

void FieldMap::Decline(const Entry& entry, std::string_view why, Warnings& warnings) const {
  warnings.Add({file_, entry.line},
               fmt::format("{} {}, so this one is {}; correct it, or remove it", Quote(entry.key),
                           why, IsNeverExtra(entry) ? "not used" : "only kept as an extra field"));
}

std::vector<Entry> FieldMap::Unused(const Node& map) const {
  std::vector<Entry> rest;
  for (const Entry& entry : map.entries) {
    if (!used_.contains(&entry) && !IsNeverExtra(entry)) rest.push_back(entry);
  }
  return rest;
}

std::string FieldMap::Extra() const {
  if (!root_) return "";
  std::vector<Entry> rest = Unused(*root_);
  for (const std::string_view name : kSections) {
    const auto section = std::ranges::find(rest, name, &Entry::key);
    if (section == rest.end() || !(section->value->is_map() || section->value->is_null())) continue;
    section->value = Node::Map(Unused(*section->value));
    if (section->value->entries.empty()) rest.erase(section);
  }
  return rest.empty() ? "" : ToJson(*Node::Map(std::move(rest)));
}

}  // namespace skilld::authoring
