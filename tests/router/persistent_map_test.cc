#include "router/persistent_map.h"

#include <map>
#include <random>

#include <gtest/gtest.h>

namespace skilld::router {
namespace {

void ExpectEqual(const PersistentMap<int>& map, const std::map<std::string, int>& model) {
  std::vector<int> expected;
  for (const auto& [key, value] : model) {
    ASSERT_NE(map.Find(key), nullptr) << key;
    EXPECT_EQ(*map.Find(key), value);
    EXPECT_EQ(map.Find(key + "!"), nullptr);
    expected.push_back(value);
  }
  std::vector<int> visited;
  map.ForEach([&](int value) { visited.push_back(value); });
  EXPECT_EQ(visited, expected);
}

TEST(PersistentMap, EveryCopyKeepsWhatItHadThroughLaterEdits) {
  std::mt19937 random(1);
  std::vector<std::pair<PersistentMap<int>, std::map<std::string, int>>> copies(1);
  for (int round = 0; round < 14; ++round) {
    auto [map, model] = copies[round % 4 == 3 ? random() % copies.size() : copies.size() - 1];
    for (int edit = 0; edit < 1 << round; ++edit) {
      const std::string key = std::to_string(random() % 5000);
      map.Edit(key) = model[key] = static_cast<int>(random());
    }
    copies.emplace_back(map, model);
  }
  for (const auto& [map, model] : copies) ExpectEqual(map, model);
}

}  // namespace
}  // namespace skilld::router
