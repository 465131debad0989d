#include "router/cycles.h"

#include <algorithm>

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>

namespace skilld::router {

// Depth first, on a stack of our own, since a chain can be as long as the catalog.
std::vector<Cycle> FindCycles(std::span<const std::string> roots, const Needs& needs) {
  struct Step {
    std::string name;
    std::vector<std::string> unvisited;
  };
  constexpr size_t kLeft = 0;
  absl::flat_hash_map<std::string, size_t> places;  // On the path, or kLeft.
  std::vector<Step> path = {{"", {roots.rbegin(), roots.rend()}}};
  std::vector<Cycle> cycles;
  while (!path.empty()) {
    if (path.back().unvisited.empty()) {
      places[path.back().name] = kLeft;
      path.pop_back();
      continue;
    }
    const std::string name = std::move(path.back().unvisited.back());
    path.back().unvisited.pop_back();
    const auto [place, is_new] = places.try_emplace(name, path.size());
    if (is_new) {
      path.push_back({name, needs(name)});
    } else if (const size_t start = place->second; start != kLeft) {
      // The cycle leaves the path, and what its skills had yet to visit becomes more roots.
      Cycle& cycle = cycles.emplace_back();
      for (size_t i = start; i < path.size(); ++i) {
        places[path[i].name] = kLeft;
        cycle.push_back(path[i].name);
        std::ranges::move(path[i].unvisited, std::back_inserter(path.front().unvisited));
      }
      path.resize(start);
    }
  }
  return cycles;
}

std::string DescribeCycle(const Cycle& cycle) {
  constexpr size_t kShown = 6;
  return fmt::format("the dependencies form a cycle: {} -> {}{}",
                     fmt::join(std::span(cycle).first(std::min(cycle.size(), kShown)), " -> "),
                     cycle.size() > kShown ? "... -> " : "", cycle.front());
}

}  // namespace skilld::router
