#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace skilld::authoring {

struct Node;

// Never null inside a tree. Nodes are immutable, so an alias shares its anchor's node.
using NodePtr = std::shared_ptr<const Node>;

struct Entry {
  std::string key;
  NodePtr value;
  int line = 0;  // The key's.
};

// A value in a definition, whatever the format of its file. Parsers bound a tree's depth and its
// expanded size, so code may walk one recursively.
struct Node {
  enum class Kind {
    kNull,
    kBare,  // Unquoted, so it may also be a number or a boolean. "1.10" keeps its spelling.
    kText,
    kList,
    kMap,
  };

  static NodePtr Bare(std::string text);
  static NodePtr Text(std::string text);
  static NodePtr List(std::vector<NodePtr> items);
  static NodePtr Map(std::vector<Entry> entries);

  bool is_null() const { return kind == Kind::kNull; }
  bool is_scalar() const { return kind == Kind::kBare || kind == Kind::kText; }
  bool is_list() const { return kind == Kind::kList; }
  bool is_map() const { return kind == Kind::kMap; }

  // The value of `key`, or null. Takes linear time.
  const Node* Find(std::string_view key) const;

  // A scalar's text, trimmed, or a list's, a line an item. Empty for a map.
  std::string AsProse() const;

  // Reads true, false, yes, no, on or off, quoted or not.
  std::optional<bool> AsBool() const;

  Kind kind = Kind::kNull;
  int line = 0;                // In its file, from 1; 0 if no file holds it.
  std::string text;            // A scalar's; valid UTF-8.
  std::vector<NodePtr> items;  // A list's.
  std::vector<Entry> entries;  // A map's, in the author's order, with distinct keys.
};

// What a parser says of a key that a map has twice.
std::string DuplicateKey(std::string_view key, int first_line);

}  // namespace skilld::authoring
