#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "router/persistent_map.h"
#include "router/served_version.h"

namespace skilld::router {

// All that the router knows of one skill in one environment.
struct Route {
  // The buckets [begin, end) go to `version`, which is null if the skill is being replaced.
  struct Split {
    uint32_t begin;
    uint32_t end;
    std::shared_ptr<const ServedVersion> version;
  };

  std::string name;
  bool disabled = false;
  bool deprecated = false;
  bool by_session = false;
  uint64_t salt = 0;
  std::shared_ptr<const ServedVersion> stable;  // Null if there is none.
  v1::Omitted::Reason why_no_stable = v1::Omitted::REASON_NO_STABLE_VERSION;
  std::vector<Split> splits;
};

// The routes of one environment. Copies share structure, under the same rules as PersistentMap.
class Routes {
 public:
  // Null if there is no such route. Every Resolve does this for each name, so it goes through a
  // hash trie, which takes a third of the time of the ordered map.
  const Route* Find(std::string_view name) const;

  // Calls `visit(route)` in the order of the names.
  template <typename Visit>
  void ForEach(const Visit& visit) const {
    in_order_.ForEach([&](const Route* route) { visit(*route); });
  }

  // Adds the route, or replaces the one of the same name.
  void Put(std::shared_ptr<const Route> route);

 private:
  struct Node;

  static void Put(std::shared_ptr<Node>& node, int depth, std::shared_ptr<const Route> route);

  std::shared_ptr<Node> trie_;  // Owns the routes.
  PersistentMap<const Route*> in_order_;
};

}  // namespace skilld::router
