#include "router/cycles.h"

#include <algorithm>
#include <map>
#include <random>

#include <gtest/gtest.h>

namespace skilld::router {
namespace {

using Graph = std::map<std::string, std::vector<std::string>>;

// Takes away skills that need nothing left, for as long as there are any.
bool HasNoCycle(Graph graph) {
  const auto is_free = [&](const auto& entry) {
    return std::ranges::none_of(entry.second,
                                [&](const auto& need) { return graph.contains(need); });
  };
  while (std::erase_if(graph, is_free) > 0) {
  }
  return graph.empty();
}

TEST(Cycles, EachIsRealAndTakingThemAwayLeavesNone) {
  for (int seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    Graph graph;
    std::vector<std::string> names;
    for (char name = 'a'; name < 'i'; ++name) graph[names.emplace_back(1, name)];
    for (int edge = seed % 14; edge > 0; --edge)
      graph[names[random() % 8]].push_back(names[random() % 8]);

    for (const Cycle& cycle :
         FindCycles(names, [&](const std::string& name) { return graph[name]; })) {
      for (size_t i = 0; i < cycle.size(); ++i) {
        ASSERT_GT(std::ranges::count(graph.at(cycle[i]), cycle[(i + 1) % cycle.size()]), 0) << seed;
        graph.erase(cycle[i]);
      }
    }
    EXPECT_TRUE(HasNoCycle(graph)) << seed;
  }
}

}  // namespace
}  // namespace skilld::router
