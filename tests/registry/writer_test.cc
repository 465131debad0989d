#include <thread>

#include "tests/registry/fixture.h"

namespace skilld::registry {
namespace {

class WriterTest : public RegistryTest {
 protected:
  WriterTest() {
    HaveReleased({"a@1.0.0", "b@1.0.0"});
    Have({"a@2.0.0"});
    EXPECT_OK(Rollout({"a@2.0.0"}, "stages: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]"));
  }

  std::string CurrentEtag() const { return "etag: '" + registry->ListRollouts({})->etag() + "'"; }
};

TEST_F(WriterTest, ARetryGetsTheFirstReplyEvenAfterARestart) {
  const auto first = Promote("a", "request_id: 'r'");
  ASSERT_OK(Promote("a"));
  Restart();
  EXPECT_EQ(Promote("a", "request_id: 'r'")->DebugString(), first->DebugString());
  EXPECT_EQ(Revision(), first->revision() + 1);
}

TEST_F(WriterTest, ARetriedPublishDoesNotReleaseAgain) {
  const Published first = Publish(Skill("b@2.0.0"), "release: true request_id: 'r'");
  ASSERT_OK(Rollback("b"));
  EXPECT_EQ(Publish(Skill("b@2.0.0"), "release: true request_id: 'r'").reply.DebugString(),
            first.reply.DebugString());
  EXPECT_EQ(Served("", "skills: 'b'"), "b@1.0.0");
  EXPECT_THAT(Publish(Skill("b@2.0.0") + Skill("c"), "release: true request_id: 'r'").status,
              Fails(Code::kInvalidArgument, "a different request"));
}

TEST_F(WriterTest, ARequestIdCannotStandForAnotherRequest) {
  ASSERT_OK(Disable("b", "request_id: 'r'"));
  EXPECT_THAT(Enable("b", "request_id: 'r'"), Fails(Code::kInvalidArgument, "a different request"));
  EXPECT_THAT(Disable("a", "request_id: 'r'"),
              Fails(Code::kInvalidArgument, "a different request"));
}

TEST_F(WriterTest, ConcurrentWritersAndTheirRetriesApplyOnceEach) {
  // A second writer on the same store has to catch up and decide again, as another node would.
  const auto other = Registry::Open(*store).value();
  const uint64_t before = Revision();
  std::vector<std::vector<uint64_t>> revisions(4);
  {
    std::vector<std::jthread> writers;
    writers.reserve(revisions.size());
    for (size_t i = 0; i < revisions.size(); ++i) {
      writers.emplace_back([&, i] {
        for (int request = 0; request < 12; ++request) {
          const auto reply =
              (i % 2 == 0 ? registry : other)
                  ->Promote(caller, Text{fmt::format("name: 'a' request_id: '{}'", request)});
          ASSERT_OK(reply);
          revisions[i].push_back(reply->revision());
        }
      });
    }
  }
  EXPECT_THAT(revisions, testing::Each(revisions[0]));
  EXPECT_EQ(Revision(), before + 12);
  EXPECT_EQ(registry->ListRollouts({})->rollouts(0).percent(), 13);
}

TEST_F(WriterTest, ConcurrentPublishesGetDistinctVersionsAndRevisionsHaveNoGaps) {
  const uint64_t before = Revision();
  {
    std::vector<std::jthread> writers;
    writers.reserve(4);
    for (int i = 0; i < 4; ++i) {
      writers.emplace_back([&, i] {
        for (int j = 0; j < 5; ++j)
          ASSERT_OK(Publish(Skill("c", fmt::format("by {} {}", i, j))).status);
      });
    }
  }
  EXPECT_EQ(Revision(), before + 20);
  for (int patch = 0; patch < 20; ++patch) {
    EXPECT_OK(registry->GetSkill(Text{fmt::format("name: 'c' version: '1.0.{}'", patch)}));
  }
}

TEST_F(WriterTest, ValidateOnlyRepliesAsTheWriteWouldAndChangesNothing) {
  const uint64_t before = Revision();
  const auto trial = Promote("a", "validate_only: true request_id: 'r'");
  EXPECT_TRUE(trial->changed());
  EXPECT_EQ(trial->rollout().percent(), 2);
  EXPECT_EQ(Publish(Skill("c"), "validate_only: true release: true")[0].version(), "1.0.0");
  EXPECT_EQ(Revision(), before);
  EXPECT_EQ(Promote("a", "request_id: 'r'")->revision(), before + 1);
}

TEST_F(WriterTest, AnEtagHoldsUntilTheWritesOwnSkillChanges) {
  const std::string etag = CurrentEtag();
  ASSERT_OK(Disable("b"));
  Have({"a@3.0.0"});
  EXPECT_OK(Promote("a", etag));
  EXPECT_THAT(Promote("a", etag), Fails(Code::kAborted, "a changed at revision"));
  EXPECT_THAT(Publish(Skill("a@4.0.0"), etag).status,
              Fails(Code::kAborted, "a changed at revision"));
  EXPECT_THAT(Promote("a", "etag: 'x'"), Fails(Code::kInvalidArgument, "not an etag"));
}

TEST_F(WriterTest, AnEtagFromAnotherHistoryNeverMatches) {
  const std::string etag = CurrentEtag();
  StartAfresh();
  HaveReleased({"a@1.0.0", "a@2.0.0", "a@3.0.0", "a@4.0.0"});
  EXPECT_THAT(Rollback("a", etag), Fails(Code::kAborted, "not from this store's history"));
}

TEST_F(WriterTest, AChangeRecordsWhoWhenAndWhy) {
  ASSERT_OK(Rollback("a", "reason: 'too chatty' on_behalf_of: 'night-shift'"));
  const v1::Stamp stamp = registry->ListRollouts({})->rollouts(0).steps(1).stamp();
  EXPECT_EQ(stamp.revision(), Revision());
  EXPECT_EQ(stamp.time().seconds(), moments);
  EXPECT_EQ(stamp.actor(), "admin");
  EXPECT_EQ(stamp.on_behalf_of(), "night-shift");
  EXPECT_EQ(stamp.reason(), "too chatty");
  EXPECT_THAT(Disable("a", "reason: '" + std::string(1025, 'x') + "'"),
              Fails(Code::kInvalidArgument, "the limit is 1024"));
}

}  // namespace
}  // namespace skilld::registry
