#include "tests/registry/fixture.h"

namespace skilld::registry {
namespace {

// report needs chart, which needs data. Each 2.0.0 needs the 2.0.0 below it.
class DependenciesTest : public RegistryTest {
 protected:
  DependenciesTest() {
    EXPECT_OK(Publish(Generation("1"), "release: true").status);
    EXPECT_OK(Publish(Generation("2")).status);
  }

  static Files Generation(const std::string& major) {
    return Skill("data@" + major) +
           Skill("chart@" + major, "", "requires: {data: ^" + major + "}") +
           Skill("report@" + major, "", "requires: {chart: ^" + major + "}");
  }

  const std::string ones = "chart@1.0.0 data@1.0.0 report@1.0.0";
  const std::string twos = "chart@2.0.0 data@2.0.0 report@2.0.0";
};

TEST_F(DependenciesTest, ComeAlongWhateverTheFilter) {
  const auto reply = Resolve(Text{"skills: ['report', 'data']"});
  EXPECT_EQ(Served("", "skills: 'report'"), "report@1.0.0 chart@1.0.0 data@1.0.0");
  EXPECT_EQ(reply->skills(1).required_by(), "");
  EXPECT_EQ(reply->skills(2).required_by(), "report");

  ASSERT_OK(
      Publish(Skill("flow", "", "group: g\ntype: composite\ncomponents: [data]"), "release: true")
          .status);
  const auto filtered = Resolve(Text{"skills: ['flow', 'data'] filter {group: 'g'}"});
  EXPECT_EQ(filtered->skills_size(), 2);
  EXPECT_THAT(filtered->omitted(), IsEmpty());
}

TEST_F(DependenciesTest, AChangeThatCouldBreakARangeNamesWhatToRollOutTogether) {
  EXPECT_THAT(Rollout({"report@2"}),
              Fails(Code::kFailedPrecondition,
                    "report 2.0.0 requires chart ^2, but callers in production would get it with "
                    "chart 1.0.0\n"
                    "  roll them out together: skillctl rollout report@2.0.0 chart@2.0.0"));
  EXPECT_THAT(Release({"data@2"}),
              Fails(Code::kFailedPrecondition, "skillctl rollout data@2.0.0 chart@2.0.0"));
  ASSERT_OK(Rollout({"data@2", "chart@2", "report@2"}, "stages: 50"));
  EXPECT_THAT(AllServed(), ElementsAre(ones, twos));
}

TEST_F(DependenciesTest, AnotherRolloutsCandidateCannotBeReliedOn) {
  Have({"data@1.1.0"});
  ASSERT_OK(Publish(Skill("chart@1.1.0", "", "requires: {data: ^1.1}")).status);
  ASSERT_OK(Rollout({"data@1.1.0"}));
  EXPECT_THAT(Rollout({"chart@1.1.0"}), Fails(Code::kFailedPrecondition, "data is rolling out"));
  ASSERT_OK(Promote("data", "full: true"));
  EXPECT_OK(Rollout({"chart@1.1.0"}));
}

TEST_F(DependenciesTest, CyclesAreRefusedInOnePublishOrAcrossSeveral) {
  EXPECT_THAT(
      Publish(Skill("a", "", "requires: {b: '*'}") + Skill("b", "", "requires: {a: '*'}")).status,
      Fails(Code::kInvalidArgument, "cycle: a -> b -> a"));
  ASSERT_OK(Publish(Skill("data@1.1.0", "", "requires: {report: '*'}")).status);
  EXPECT_THAT(Rollout({"data@1.1.0"}),
              Fails(Code::kFailedPrecondition, "cycle: data -> report -> chart -> data"));
}

TEST_F(DependenciesTest, AMissingDependencyFailsOnlyItsOwnGroupWhenKeepingGoing) {
  const Files files = Skill("a", "", "requires: {absent: '*'}") + Skill("b");
  EXPECT_THAT(Publish(files, "release: true").status,
              Fails(Code::kFailedPrecondition, "without absent"));
  const std::string options = "release: true keep_going: true request_id: 'r'";
  EXPECT_THAT(Publish(files, options)[0].error(), HasSubstr("without absent"));
  EXPECT_THAT(Publish(files, options)[0].error(), HasSubstr("without absent"));
  EXPECT_EQ(Served("", "skills: ['a', 'b']"), "b@1.0.0");
  EXPECT_THAT(registry->GetSkill(Text{"name: 'a'"}), Fails(Code::kNotFound, ""));
}

TEST_F(DependenciesTest, ARollbackTakesBackWhatDependsOnItAndSaysSo) {
  ASSERT_OK(Release({"data@2", "chart@2", "report@2"}));
  const auto reply = Rollback("data");
  EXPECT_THAT(reply->warnings(),
              ElementsAre("chart 2.0.0 requires data ^2, so it was taken back to 1.0.0",
                          "report 2.0.0 requires chart ^2, so it was taken back to 1.0.0"));
  EXPECT_EQ(reply->skills_size(), 3);
  EXPECT_THAT(AllServed(), ElementsAre(ones));
  EXPECT_FALSE(Rollback("chart")->changed());
}

TEST_F(DependenciesTest, ARollbackEndsADependencysCanaryRatherThanLoseTheSkill) {
  ASSERT_OK(Publish(Skill("chart@1.1.0", "", "requires: {data: '*'}"), "release: true").status);
  ASSERT_OK(Rollout({"data@2"}, "stages: 50"));
  EXPECT_THAT(Rollback("chart")->warnings(),
              ElementsAre(HasSubstr("the rollout of data was taken back")));
  EXPECT_THAT(AllServed(), ElementsAre(ones));
}

TEST_F(DependenciesTest, ARollbackTakesARenamedDependentBackToItsFormerName) {
  HaveReleased({"data@1.1.0"});
  ASSERT_OK(
      Publish(Skill("summary", "", "requires: {data: ^1.1}\nreplaces: report"), "release: true")
          .status);
  ASSERT_OK(Rollback("data"));
  EXPECT_THAT(AllServed(), ElementsAre(ones));
}

TEST_F(DependenciesTest, ACycleThatARollbackLeftDoesNotTrapADisabledSkill) {
  HaveReleased({"chart@1.1.0"});
  ASSERT_OK(Publish(Skill("data@1.1.0", "", "requires: {chart: '*'}"), "release: true").status);
  ASSERT_OK(Rollback("chart"));
  ASSERT_OK(Disable("chart"));
  ASSERT_OK(Enable("chart"));
  EXPECT_EQ(Served("", "skills: 'chart'"), "chart@1.0.0 data@1.1.0");
}

TEST_F(DependenciesTest, ADisableBlocksItsDependentsUntilItIsEnabled) {
  EXPECT_EQ(Disable("data")->skills(2).blocked_by(), "chart");
  Restart();
  EXPECT_EQ(Served(), "");
  EXPECT_EQ(Resolve(Text{"skills: 'report'"})->omitted(0).reason(), v1::Omitted::REASON_BLOCKED);
  EXPECT_THAT(Enable("data")->warnings(), Contains(HasSubstr("report 1.0.0 is served again")));
  EXPECT_EQ(Served(), ones);
}

TEST_F(DependenciesTest, EnablingASkillWhoseDependencyHasMovedOnIsRefused) {
  ASSERT_OK(Disable("report"));
  ASSERT_OK(Release({"data@2", "chart@2"}));
  EXPECT_THAT(Enable("report"), Fails(Code::kFailedPrecondition, "requires chart ^1"));
  ASSERT_OK(Release({"report@2"}));
  ASSERT_OK(Enable("report"));
  EXPECT_EQ(Served(), twos);
}

}  // namespace
}  // namespace skilld::registry
