#pragma once

#include <span>
#include <string>
#include <vector>

#include "registry/catalog.h"
#include "registry/item.h"
#include "registry/links.h"

namespace skilld::registry {

// What an apply means to do with one item, from comparing it with its route.
struct Plan {
  // Whether it changes a route.
  bool Moves() const;

  PackageResult::Action action = PackageResult::ACTION_NONE;
  bool enables = false;   // An earlier apply disabled it.
  std::string return_to;  // For ACTION_REVERT: the version that has its content.
  std::string note;
};

// A plan for each item. It also links those that must move together, and refuses an item that
// contradicts another.
std::vector<Plan> PlanApply(Catalog& catalog, const v1::Apply& options, std::span<Item> items,
                            Links& links);

}  // namespace skilld::registry
