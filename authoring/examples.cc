#include "authoring/examples.h"

#include <algorithm>
#include <string>
#include <utility>

#include "authoring/text.h"

namespace skilld::authoring {
namespace {

bool ReadPart(const Entry& part, v1::Example& example) {
  if (part.value->is_null()) return true;
  if (!part.value->is_scalar()) return false;
  const std::string text(Trim(part.value->text));
  if (part.key == "input") {
    example.set_input(text);
  } else if (part.key == "thinking") {
    example.set_thinking(text);
  } else if (part.key == "call") {
    example.set_call(text);
  } else if (const auto flag = part.value->AsBool(); flag && part.key == "negative") {
    example.set_negative(*flag);
  } else {
    return false;
  }
  return true;
}

bool AddOne(const Node& node, bool negative, Examples& examples) {
  v1::Example& example = examples.list.emplace_back();
  example.set_negative(negative);
  example.set_input(std::string(Trim(node.text)));
  for (const Entry& part : node.entries) examples.complete &= ReadPart(part, example);
  return !example.input().empty();
}

bool AddAll(const Node& node, bool negative, Examples& examples) {
  if (node.is_null()) return true;
  if (!node.is_list()) return AddOne(node, negative, examples);
  return std::ranges::all_of(
      node.items, [&](const NodePtr& item) { return AddOne(*item, negative, examples); });
}

bool IsGroup(const Entry& entry) { return entry.key == "positive" || entry.key == "negative"; }

}  // namespace

std::optional<Examples> ReadExamples(const Node& node, bool negative) {
  Examples examples;
  const auto add_group = [&](const Entry& group) {
    return AddAll(*group.value, group.key == "negative", examples);
  };
  const bool grouped = node.is_map() && std::ranges::all_of(node.entries, IsGroup);
  if (grouped ? std::ranges::all_of(node.entries, add_group) : AddAll(node, negative, examples)) {
    return examples;
  }
  return std::nullopt;
}

}  // namespace skilld::authoring
