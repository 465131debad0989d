#include "router/bucket.h"

#include <fstream>

#include <absl/strings/str_split.h>
#include <gtest/gtest.h>

#include "tests/support/scratch_folder.h"

namespace skilld::router {
namespace {

TEST(Bucket, IsXxh64ModuloTenThousand) {
  // xxHash's documented value for no input and seed 0.
  EXPECT_EQ(Bucket("", 0), 0xEF46DB3751D8E999ULL % 10'000);
}

TEST(Bucket, AgreesWithTheReferenceTable) {
  std::ifstream table(test::PublicData() / "buckets.tsv");
  std::string line;
  if (!std::getline(table, line)) GTEST_SKIP() << "no public test data";
  int rows = 0;
  for (; std::getline(table, line); ++rows) {
    const std::vector<std::string> row = absl::StrSplit(line, '\t');
    EXPECT_EQ(Bucket(row[1], std::stoull(row[0])), std::stoul(row[2])) << line;
  }
  EXPECT_GT(rows, 0);
}

}  // namespace
}  // namespace skilld::router
