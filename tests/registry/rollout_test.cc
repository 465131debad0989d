#include <cmath>

#include "router/resolve.h"
#include "tests/registry/fixture.h"

namespace skilld::registry {
namespace {

class RolloutTest : public RegistryTest {
 protected:
  static constexpr int kUsers = 100'000;

  RolloutTest() {
    HaveReleased({"a@1.0.0", "b@1.0.0"});
    Have({"a@2.0.0", "b@2.0.0"});
  }

  // For each user, whether they get the candidate.
  std::vector<bool> OnCandidate(const std::string& name) const {
    const auto snapshot = registry->snapshot();
    v1::ResolveRequest request;
    request.add_skills(name);
    std::vector<bool> on(kUsers);
    for (int user = 0; user < kUsers; ++user) {
      request.set_user_id("user-" + std::to_string(user));
      on[user] = router::Resolve(*snapshot, request)->skills[0].version->version() == "2.0.0";
    }
    return on;
  }

  static std::vector<bool> Both(std::vector<bool> one, const std::vector<bool>& other) {
    for (int user = 0; user < kUsers; ++user) one[user] = one[user] && other[user];
    return one;
  }

  static void ExpectShare(const std::vector<bool>& on, double share) {
    const double standard_error = std::sqrt(share * (1 - share) / kUsers);
    EXPECT_NEAR(std::count(on.begin(), on.end(), true) / double{kUsers}, share, 4 * standard_error);
  }
};

TEST_F(RolloutTest, SharesFollowTheStagesAndNobodyFallsBack) {
  ASSERT_OK(Rollout({"a@2.0.0"}));
  const std::vector<bool> at_five = OnCandidate("a");
  ExpectShare(at_five, 0.05);

  Restart();
  ASSERT_OK(Promote("a"));
  const std::vector<bool> at_thirty = OnCandidate("a");
  ExpectShare(at_thirty, 0.30);
  EXPECT_TRUE(Both(at_five, at_thirty) == at_five);

  EXPECT_EQ(Promote("a")->rollout().state(), v1::Rollout::STATE_COMPLETED);
  EXPECT_THAT(AllServed(), ElementsAre("a@2.0.0 b@1.0.0"));
  EXPECT_THAT(Promote("a"), Fails(Code::kFailedPrecondition, "a is not rolling out"));
}

TEST_F(RolloutTest, TwoRolloutsPickIndependentUsers) {
  ASSERT_OK(Rollout({"a@2.0.0"}, "stages: 30"));
  ASSERT_OK(Rollout({"b@2.0.0"}, "stages: 30"));
  ExpectShare(Both(OnCandidate("a"), OnCandidate("b")), 0.09);
}

TEST_F(RolloutTest, SkillsRolledOutTogetherAreNeverMixed) {
  ASSERT_OK(Rollout({"a@2.0.0", "b@2.0.0"}));
  ASSERT_OK(Promote("b"));
  const std::vector<bool> on_a = OnCandidate("a");
  ExpectShare(on_a, 0.30);
  EXPECT_TRUE(on_a == OnCandidate("b"));
}

TEST_F(RolloutTest, TheKeyIsTheUserElseTheSessionAndNoKeyGetsStable) {
  ASSERT_OK(Rollout({"a@2.0.0"}, "stages: 50"));
  for (int i = 0; i < 50; ++i) {
    const std::string id = std::to_string(i);
    EXPECT_EQ(Served(id, "session_id: 's'"), Served(id));
    EXPECT_EQ(Served("", "session_id: '" + id + "'"), Served(id));
  }
  const v1::Skill anonymous = Resolve({})->skills(0);
  EXPECT_EQ(anonymous.version(), "1.0.0");
  EXPECT_EQ(anonymous.reason(), v1::Skill::REASON_NO_KEY);
}

TEST_F(RolloutTest, BySessionIgnoresTheUser) {
  ASSERT_OK(Rollout({"a@2.0.0"}, "stages: 99.99 by: ROUTE_BY_SESSION"));
  EXPECT_THAT(AllServed(), ElementsAre("a@1.0.0 b@1.0.0"));
  EXPECT_THAT(AllServed("session_id: 's'"), ElementsAre("a@2.0.0 b@1.0.0"));
}

TEST_F(RolloutTest, ANewSkillIsSeenOnlyByItsCanaryUsers) {
  Have({"c@1.0.0"});
  ASSERT_OK(Rollout({"c@1.0.0"}, "stages: 50"));
  EXPECT_THAT(AllServed("skills: 'c'"), ElementsAre("", "c@1.0.0"));
  EXPECT_EQ(Resolve(Text{"skills: 'c'"})->omitted(0).reason(),
            v1::Omitted::REASON_NO_STABLE_VERSION);
}

TEST_F(RolloutTest, StagesRiseInHundredthsAndEndAtOneHundred) {
  for (const char* stages :
       {"[0]", "[101]", "[0.005]", "[nan]", "[inf]", "[-5]", "[30, 5]", "[5, 5]"}) {
    EXPECT_THAT(Rollout({"a@2.0.0"}, fmt::format("stages: {}", stages)),
                Fails(Code::kInvalidArgument, "stage"));
  }
  const auto started = Rollout({"a@2.0.0"}, "stages: [0.07, 33.33]");
  EXPECT_THAT(started->rollout().stages(), ElementsAre(0.07, 33.33, 100));
  EXPECT_EQ(started->skills(0).candidate_percent(), 0.07);
}

TEST_F(RolloutTest, ASecondRolloutOfASkillIsRefusedWithTheWaysOut) {
  Have({"a@3.0.0"});
  ASSERT_OK(Rollout({"a@2.0.0"}));
  const char* refusal =
      "a 2.0.0 is already rolling out in production (5%)\n"
      "  finish it:  skillctl promote a --full\n"
      "  or undo it: skillctl rollback a";
  EXPECT_THAT(Rollout({"b@2.0.0", "a@3.0.0"}), Fails(Code::kFailedPrecondition, refusal));
  EXPECT_THAT(Release({"a@3.0.0"}), Fails(Code::kFailedPrecondition, refusal));
  EXPECT_THAT(AllServed("skills: 'b'"), ElementsAre("b@1.0.0"));
}

TEST_F(RolloutTest, ADisabledSkillIsOmittedUntilEnabledAndKeepsItsCanaryUsers) {
  ASSERT_OK(Rollout({"a@2.0.0"}, "stages: 50"));
  const std::vector<bool> before = OnCandidate("a");
  ASSERT_OK(Disable("a"));
  EXPECT_THAT(AllServed(), ElementsAre("b@1.0.0"));
  EXPECT_EQ(Resolve(Text{"skills: 'a'"})->omitted(0).reason(), v1::Omitted::REASON_DISABLED);
  EXPECT_THAT(Promote("a"), Fails(Code::kFailedPrecondition, "skillctl enable a"));
  ASSERT_OK(Enable("a"));
  EXPECT_TRUE(OnCandidate("a") == before);
}

TEST_F(RolloutTest, FromCarriesWhatAnotherEnvironmentServesButNotWhatWasRolledBackHere) {
  Have({"c@1.0.0"});
  ASSERT_OK(Release({"b@2.0.0"}));
  ASSERT_OK(Rollback("b"));
  ASSERT_OK(Release({"a@2.0.0", "b@2.0.0", "c@1.0.0"}, "environment: 'staging'"));
  const std::string from = "environment: 'production' from_environment: 'staging' stages: 50";
  EXPECT_THAT(Rollout({}, from + " all: true")->warnings(),
              ElementsAre("b 2.0.0 was left behind: it was rolled back here"));
  EXPECT_THAT(AllServed(), ElementsAre("a@1.0.0 b@1.0.0", "a@2.0.0 b@1.0.0 c@1.0.0"));
  EXPECT_FALSE(Rollout({}, from + " all: true")->changed());
  EXPECT_EQ(Rollout({"b"}, from)->skills(0).candidate_version(), "2.0.0");
  EXPECT_THAT(Rollout({}, from), Fails(Code::kInvalidArgument, "1 to 1000 skills"));
}

TEST_F(RolloutTest, WithASecondEnvironmentAWriteMustNameOne) {
  EXPECT_THAT(Release({"a@2.0.0"}, "environment: 'staging'")->warnings(),
              ElementsAre(HasSubstr("staging is a new environment")));
  EXPECT_EQ(Served(), "a@1.0.0 b@1.0.0");
  EXPECT_EQ(Served("", "environment: 'staging'"), "a@2.0.0");
  EXPECT_THAT(Rollback("a"), Fails(Code::kFailedPrecondition,
                                   "  production serves a: 1.0.0\n"
                                   "    skillctl rollback a -e production\n"
                                   "  staging serves a: 2.0.0\n"
                                   "    skillctl rollback a -e staging"));
  EXPECT_THAT(Disable("a", "environment: 'stagin'"),
              Fails(Code::kNotFound, "did you mean staging?"));
  EXPECT_OK(Publish(Skill("c")).status);
}

}  // namespace
}  // namespace skilld::registry
