#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "authoring/node.h"

namespace skilld::authoring {

// One way to satisfy a JSON Schema: its own keywords merged with those of its `$ref`, its `allOf`
// and one branch of its `anyOf` or `oneOf`. It points into the schema's nodes.
struct Shape {
  // Null if the shape lacks the keyword.
  const Node* Find(std::string_view keyword) const;

  // The JSON types that it admits; none if it says nothing about them.
  std::set<std::string> Types() const;

  // The values of `const` or `enum` as JSON; none if it has neither.
  std::set<std::string> Values() const;

  std::map<std::string_view, const Node*> keywords;
  std::map<std::string_view, const Node*> properties;
  std::set<std::string_view> required;
  int64_t weight = 1;  // About what it costs to copy or compare.
};

// The shapes of `schema`, a part of `root`. The schema `false` has none. The work done is taken
// from `budget`, and the result is incomplete if that leaves it negative.
std::vector<Shape> ShapesOf(const Node& schema, const Node& root, int64_t& budget);

}  // namespace skilld::authoring
