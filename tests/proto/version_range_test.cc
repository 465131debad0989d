#include "proto/version_range.h"

#include <random>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace skilld {
namespace {

bool Allows(const std::string& range, const std::string& version) {
  return VersionRange::Parse(range).value().Contains(SemVer::Parse(version).value());
}

TEST(VersionRange, FollowsNpmNotation) {
  struct Case {
    std::string range;
    std::vector<std::string> inside;
    std::vector<std::string> outside;
  };
  for (const Case& c : std::vector<Case>{
           {"1.2.3", {"1.2.3"}, {"1.2.2", "1.2.4", "1.2.4-0"}},
           {"== v1.2", {"1.2.0", "1.2.9"}, {"1.1.9", "1.3.0"}},
           {"1.x", {"1.0.0", "1.10.0"}, {"0.9.0", "2.0.0"}},
           {"*", {"0.0.0-a", "100.0.0"}, {}},
           {"^1.2", {"1.2.0", "1.10.0"}, {"1.1.9", "2.0.0"}},
           {"^0.2.3", {"0.2.3", "0.2.10"}, {"0.2.2", "0.3.0"}},
           {"^0.0.3", {"0.0.3"}, {"0.0.4"}},
           {"^0", {"0.9.0"}, {"1.0.0"}},
           {"~1.2.3", {"1.2.3", "1.2.9"}, {"1.2.2", "1.3.0"}},
           {">=1.0, <2", {"1.0.0", "1.99.0"}, {"0.9.9", "2.0.0"}},
           {">1.2 <=2", {"1.3.0", "2.9.0"}, {"1.2.9", "3.0.0"}},
           {"1.0 - 1.4", {"1.0.0", "1.4.9"}, {"0.9.0", "1.5.0"}},
           {"1 || ^3.1", {"1.5.0", "3.2.0"}, {"2.0.0", "3.0.0"}},
       }) {
    for (const std::string& v : c.inside) EXPECT_TRUE(Allows(c.range, v)) << c.range << " " << v;
    for (const std::string& v : c.outside) EXPECT_FALSE(Allows(c.range, v)) << c.range << " " << v;
  }
}

TEST(VersionRange, PrereleaseIsNeverBelowAnExcludedRelease) {
  EXPECT_TRUE(Allows("^1.2", "1.3.0-rc.1"));
  EXPECT_FALSE(Allows("^1.2", "1.2.0-rc.1"));
  EXPECT_FALSE(Allows("^1.2", "2.0.0-rc.1"));
  EXPECT_FALSE(Allows("<2.0.0", "2.0.0-rc.1"));
  EXPECT_TRUE(Allows("<2.0.0-rc.2", "2.0.0-rc.1"));
  EXPECT_TRUE(Allows(">2.0.0-rc", "2.0.0-rc.1"));
}

TEST(VersionRange, OtherTextIsNoRange) {
  for (const char* text : {"", "latest", ">=", "1 ||", "1.2.3.4", "=>1", "1 -", "1.x.2", "^^1"}) {
    EXPECT_FALSE(VersionRange::Parse(text)) << text;
  }
}

TEST(VersionRange, EveryReleaseIsBelowInOrAboveABound) {
  std::mt19937 random(1);
  const auto version = [&](unsigned parts) {
    std::string text = std::to_string(random() % 3 * 5);
    while (--parts > 0) text += fmt::format(".{}", random() % 3 * 5);
    return text;
  };
  for (int i = 0; i < 300; ++i) {
    const std::string bound = version(1 + random() % 3);
    const std::string v = version(3);
    EXPECT_EQ(Allows("<" + bound, v) + Allows(bound, v) + Allows(">" + bound, v), 1) << bound << v;
    EXPECT_NE(Allows("<=" + bound, v), Allows(">" + bound, v)) << bound << " " << v;
  }
}

}  // namespace
}  // namespace skilld
