#include "authoring/node.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "authoring/text.h"
#include "proto/names.h"

namespace skilld::authoring {

NodePtr Node::Bare(std::string text) {
  return std::make_shared<Node>(Node{.kind = Kind::kBare, .text = std::move(text)});
}

NodePtr Node::Text(std::string text) {
  return std::make_shared<Node>(Node{.kind = Kind::kText, .text = std::move(text)});
}

NodePtr Node::List(std::vector<NodePtr> items) {
  return std::make_shared<Node>(Node{.kind = Kind::kList, .items = std::move(items)});
}

NodePtr Node::Map(std::vector<Entry> entries) {
  return std::make_shared<Node>(Node{.kind = Kind::kMap, .entries = std::move(entries)});
}

const Node* Node::Find(std::string_view key) const {
  const auto entry = std::ranges::find(entries, key, &Entry::key);
  return entry == entries.end() ? nullptr : entry->value.get();
}

std::string Node::AsProse() const {
  std::string prose(Trim(text));
  for (const NodePtr& item : items) prose.append(prose.empty() ? "" : "\n").append(item->AsProse());
  return prose;
}

std::optional<bool> Node::AsBool() const {
  const std::string word = Lower(text);
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  return std::nullopt;
}

std::string DuplicateKey(std::string_view key, int first_line) {
  return fmt::format("duplicate key {}, first on line {}; keep one of the two", Quote(key),
                     first_line);
}

}  // namespace skilld::authoring
