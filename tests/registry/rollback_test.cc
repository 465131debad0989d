#include <thread>

#include "tests/registry/fixture.h"

namespace skilld::registry {
namespace {

using RollbackTest = RegistryTest;

TEST_F(RollbackTest, UndoesALiveRolloutAndARepeatChangesNothing) {
  HaveReleased({"a@1.0.0", "a@2.0.0"});
  Have({"a@3.0.0"});
  ASSERT_OK(Rollout({"a@3.0.0"}, "stages: 50"));
  for (const bool first : {true, false}) {
    const auto reply = Rollback("a");
    EXPECT_EQ(reply->changed(), first);
    EXPECT_EQ(reply->skills(0).stable_version(), "2.0.0");
    EXPECT_EQ(reply->earlier_version(), "1.0.0");
    EXPECT_THAT(AllServed(), ElementsAre("a@2.0.0"));
    Restart();
  }
}

TEST_F(RollbackTest, NeverLandsOnAVersionThatWasRolledBack) {
  HaveReleased({"a@1.0.0", "a@2.0.0"});
  ASSERT_OK(Rollback("a"));
  EXPECT_THAT(Release({"a@2.0.0"})->warnings(), ElementsAre(HasSubstr("was rolled back here")));
  HaveReleased({"a@3.0.0"});
  EXPECT_THAT(Rollback("a")->warnings(), ElementsAre(HasSubstr("skillctl release a@2.0.0")));
  EXPECT_EQ(Served(), "a@1.0.0");
}

TEST_F(RollbackTest, WithNoVersionLeftTheSkillIsWithdrawn) {
  Have({"a@1.0.0"});
  EXPECT_THAT(Rollback("a"), Fails(Code::kFailedPrecondition, "nothing to undo"));
  ASSERT_OK(Release({"a@1.0.0"}));
  EXPECT_EQ(Rollback("a")->earlier_version(), "");
  EXPECT_EQ(Served(), "");
}

TEST_F(RollbackTest, ToTakesOnlyAVersionThatWasStableAndNeverRolledBack) {
  HaveReleased({"a@1.0.0", "a@2.0.0", "a@3.0.0"});
  Have({"a@4.0.0"});
  EXPECT_THAT(Rollback("a", "to_version: '4'"),
              Fails(Code::kFailedPrecondition, "never been stable"));
  ASSERT_OK(Rollout({"a@4.0.0"}, "stages: 50"));
  EXPECT_TRUE(Rollback("a", "to_version: '1'")->changed());
  EXPECT_THAT(AllServed(), ElementsAre("a@1.0.0"));
  EXPECT_FALSE(Rollback("a", "to_version: '1'")->changed());
  EXPECT_FALSE(Rollback("a")->changed());
  EXPECT_THAT(Rollback("a", "to_version: '2'"),
              Fails(Code::kFailedPrecondition, "was rolled back"));
}

TEST_F(RollbackTest, AGroupGoesBackTogetherExceptThoseThatMovedOn) {
  HaveReleased({"a@1.0.0", "b@1.0.0", "c@1.0.0"});
  Have({"a@2.0.0", "b@2.0.0", "c@2.0.0"});
  ASSERT_OK(Rollout({"a@2.0.0", "b@2.0.0", "c@2.0.0"}));
  ASSERT_OK(Promote("a", "full: true"));
  HaveReleased({"c@3.0.0"});
  EXPECT_THAT(Rollback("b")->warnings(), ElementsAre(HasSubstr("c went out in the same rollout")));
  EXPECT_FALSE(Rollback("a")->changed());
  EXPECT_EQ(Served(), "a@1.0.0 b@1.0.0 c@3.0.0");
}

TEST_F(RollbackTest, ABulkReleaseIsNoGroup) {
  HaveReleased({"a@1.0.0", "b@1.0.0"});
  Have({"a@2.0.0", "b@2.0.0"});
  ASSERT_OK(Release({"a@2.0.0", "b@2.0.0"}));
  ASSERT_OK(Rollback("a"));
  EXPECT_EQ(Served(), "a@1.0.0 b@2.0.0");
}

TEST_F(RollbackTest, NoResolveThatStartsAfterItReturnsSeesTheWithdrawnVersion) {
  HaveReleased({"a@1.0.0"});
  std::atomic<int> withdrawn = 0;  // Every 2.N.0 up to this N.
  std::atomic<int> candidates_seen = 0;
  const auto read = [&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      const int known = withdrawn;
      const SemVer version = *SemVer::Parse(Served("user").substr(2));
      if (version.major == 1) continue;
      ASSERT_GT(version.minor, known);
      ++candidates_seen;
    }
  };
  const std::array readers = {std::jthread(read), std::jthread(read)};
  for (int round = 1; round <= 40; ++round) {
    const int seen = candidates_seen;
    HaveReleased({fmt::format("a@2.{}.0", round)});
    while (candidates_seen == seen && !HasFailure()) std::this_thread::yield();
    ASSERT_OK(Rollback("a"));
    withdrawn = round;
  }
}

}  // namespace
}  // namespace skilld::registry
