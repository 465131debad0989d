#include "authoring/lint/checks.h"

#include <algorithm>
#include <optional>

#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include "proto/names.h"

namespace skilld::authoring::lint {
namespace {

struct Spot {
  const Node* node;
  int line;
};

// A key, an index, or an item that has the name, as in "- days", "- days: 14" or "- name: days".
std::optional<Spot> Step(const Node& node, const std::string& step) {
  const auto entry = std::ranges::find(node.entries, step, &Entry::key);
  if (entry != node.entries.end()) return Spot{entry->value.get(), entry->line};
  if (size_t index = 0; absl::SimpleAtoi(step, &index) && index < node.items.size()) {
    return Spot{node.items[index].get(), node.items[index]->line};
  }
  for (const NodePtr& item : node.items) {
    const Node* name = item->is_map() ? item->Find("name") : item.get();
    if (name != nullptr && name->text == step) return Spot{item.get(), item->line};
    if (item->entries.size() == 1 && item->Find(step) != nullptr)
      return Spot{item->Find(step), item->line};
  }
  for (const std::string_view key : {"required", "optional"}) {
    const Node* list = node.Find("properties") == nullptr ? node.Find(key) : nullptr;
    if (const auto spot = list == nullptr ? std::nullopt : Step(*list, step)) return spot;
  }
  return std::nullopt;
}

}  // namespace

Place PlaceIn(const Definition& definition, std::string_view field,
              std::span<const std::string> path) {
  const Entry* entry = definition.fields.Source(field);
  if (entry == nullptr) entry = definition.fields.First(field);
  if (entry == nullptr) return {definition.fields.file(), definition.line};
  Spot spot{entry->value.get(), entry->line};
  for (const std::string& step : path) spot = Step(*spot.node, step).value_or(spot);
  return {definition.fields.file(), spot.line};
}

std::string Suggestion(std::string_view typed, std::span<const std::string> candidates) {
  const std::string nearest = Nearest(typed.substr(0, 256), candidates);
  return nearest.empty() ? "" : fmt::format("did you mean {}?", Quote(nearest));
}

}  // namespace skilld::authoring::lint
