#include "proto/semver.h"

#include <gtest/gtest.h>

namespace skilld {
namespace {

TEST(SemVer, ReadsVersionsAsPeopleWriteThem) {
  EXPECT_EQ(SemVer::Parse("1.10")->ToString(), "1.10.0");
  EXPECT_EQ(SemVer::Parse("2")->ToString(), "2.0.0");
  EXPECT_EQ(SemVer::Parse("v1.2.3")->ToString(), "1.2.3");
  EXPECT_EQ(SemVer::Parse("1.0.0-rc.1+build.5")->ToString(), "1.0.0-rc.1");
}

TEST(SemVer, OtherTextIsNoVersion) {
  for (const char* text : {"", "latest", "2026-01-15", "2026.01.15", "1.2.3.4", "1.", "1.0.0-",
                           "1.0.0-01", " 1.0.0", "1.0.0\n", "99999999999999999999"}) {
    EXPECT_FALSE(SemVer::Parse(text)) << text;
  }
}

TEST(SemVer, SortKeysFollowPrecedence) {
  std::string previous;
  for (const char* text : {"0.9.0", "1.0.0-2", "1.0.0-10", "1.0.0-alpha", "1.0.0-alpha.1",
                           "1.0.0-alpha.beta", "1.0.0-alpha-2", "1.0.0-beta.2", "1.0.0-beta.11",
                           "1.0.0", "1.0.1", "1.2.0", "1.10.0", "10.0.0"}) {
    const std::string key = SemVer::Parse(text)->SortKey();
    EXPECT_LT(previous, key) << text;
    previous = key;
  }
}

}  // namespace
}  // namespace skilld
