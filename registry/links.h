#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "registry/catalog.h"
#include "registry/item.h"

namespace skilld::registry {

// Sorts the items of one publish into groups that stand or fall together. Items are known by
// their index.
class Links {
 public:
  // The items must outlive this object.
  explicit Links(std::span<const Item> items);

  std::optional<size_t> Find(std::string_view name) const;

  void Link(size_t one, size_t other);

  // In the order of their first items.
  std::vector<std::vector<size_t>> Groups();

 private:
  size_t Leader(size_t index);

  absl::flat_hash_map<std::string_view, size_t> by_name_;
  std::vector<size_t> leaders_;
};

// The name outside the library that an item's skill was renamed to, or empty. The item then undoes
// that rename.
std::string DroppedSuccessor(Catalog& catalog, const Links& links, const Item& item);

// The names that an item takes over from: its predecessors, and that successor.
std::vector<std::string> OtherNames(Catalog& catalog, const Links& links, const Item& item);

// The skills that an item needs or replaces, or needs as it is served now.
std::set<std::string> RelativesOf(Catalog& catalog, const Item& item);

}  // namespace skilld::registry
