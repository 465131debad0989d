#include "router/routes.h"

#include <map>
#include <random>

#include <gtest/gtest.h>

namespace skilld::router {
namespace {

TEST(Routes, EveryCopyFindsAndListsWhatItHadThroughLaterEdits) {
  std::mt19937 random(1);
  std::vector<std::pair<Routes, std::map<std::string, uint64_t>>> copies(1);
  for (int round = 0; round < 13; ++round) {
    auto [routes, salts] = copies.back();
    for (int edit = 0; edit < 1 << round; ++edit) {
      const std::string name = std::to_string(random() % 3000);
      routes.Put(std::make_shared<Route>(Route{.name = name, .salt = salts[name] = random()}));
    }
    copies.emplace_back(routes, salts);
  }
  for (const auto& [routes, salts] : copies) {
    std::vector<std::pair<const std::string, uint64_t>> listed;
    routes.ForEach([&, &routes = routes](const Route& route) {
      listed.emplace_back(route.name, route.salt);
      EXPECT_EQ(routes.Find(route.name), &route);
      EXPECT_EQ(routes.Find(route.name + "!"), nullptr);
    });
    EXPECT_TRUE(std::ranges::equal(listed, salts));
  }
}

}  // namespace
}  // namespace skilld::router
