#include "proto/names.h"

#include <gtest/gtest.h>

namespace skilld {
namespace {

std::string Repeat(std::string_view text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

TEST(Names, MayBeInAnyScriptAndAreCountedInCharacters) {
  EXPECT_TRUE(IsName("rooms.free_2-B"));
  EXPECT_TRUE(IsName("हिन्दी"));
  EXPECT_TRUE(IsName(Repeat("报", 128)));
  EXPECT_FALSE(IsName(Repeat("报", 129)));
  for (const char* text : {"", ".", "..", "a/b", "a b", "a@1", "a\n", "\xff"}) {
    EXPECT_FALSE(IsName(text)) << text;
  }
}

TEST(Names, QuotedTextIsShortAndInert) {
  EXPECT_EQ(Quote("a\x1b[2J\n"), R"("a\x1b[2J\n")");
  EXPECT_EQ(Quote(Repeat("报", 100)), '"' + Repeat("报", 66) + "...\"");
}

TEST(Names, OnlyACloseNameIsSuggested) {
  const std::vector<std::string> names = {"send-email", "send-sms", "search"};
  EXPECT_EQ(Nearest("send-emial", names), "send-email");
  EXPECT_EQ(Nearest("SEARCH", names), "search");
  EXPECT_EQ(Nearest("translate", names), "");
}

}  // namespace
}  // namespace skilld
