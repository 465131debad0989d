#include "tests/registry/fixture.h"

namespace skilld::registry {
namespace {

class ApplyTest : public RegistryTest {
 protected:
  ApplyTest() { EXPECT_EQ(Plan(a + b), "a:RELEASE b:RELEASE"); }

  // Applies at 50%, and returns what was done with each skill.
  std::string Plan(const Files& files, const std::string& options = "") {
    last = Apply(files, "stages: 50 " + options);
    EXPECT_OK(last.status);
    std::string plan;
    for (const auto& package : last.reply.packages()) {
      const std::string action = v1::PublishResponse::Package::Action_Name(package.action());
      plan +=
          fmt::format("{}{}:{}", plan.empty() ? "" : " ", package.name(),
                      package.error().empty() ? action.substr(action.find('_') + 1) : "REFUSED");
    }
    return plan;
  }

  const Files a = Skill("a", "First.");
  const Files a2 = Skill("a", "Second.");
  const Files b = Skill("b", "First.");
  const Files b2 = Skill("b", "Second.");
  const Files tests = {{"a/tests/cases.yaml", "- input: Do it\n"}};
  Published last;
};

TEST_F(ApplyTest, WithNothingChangedItTakesNoRevision) {
  EXPECT_EQ(Plan(a + b), "a:NONE b:NONE");
  EXPECT_EQ(Revision(), 1);
}

TEST_F(ApplyTest, EachChangedSkillGetsACanaryOfItsOwn) {
  EXPECT_EQ(Plan(a2 + b2), "a:CANARY b:CANARY");
  EXPECT_EQ(AllServed().size(), 4);
  EXPECT_EQ(Plan(a2 + b2), "a:IN_PROGRESS b:IN_PROGRESS");
  EXPECT_EQ(Revision(), 2);
}

TEST_F(ApplyTest, LinkedSkillsShareOneCanaryEvenAcrossMerges) {
  EXPECT_EQ(Plan(a2 + b), "a:CANARY b:NONE");
  EXPECT_EQ(Plan(a2 + Skill("b", "Second.", "requires: {a: '>=1.0.1'}")), "a:CANARY b:CANARY");
  EXPECT_THAT(AllServed(), ElementsAre("a@1.0.0 b@1.0.0", "a@1.0.1 b@1.0.1"));
}

TEST_F(ApplyTest, ANewerEditSupersedesALiveCandidateAndRestartsItsCompanions) {
  ASSERT_OK(Publish(a2 + b2).status);
  ASSERT_OK(Rollout({"a@1.0.1", "b@1.0.1"}));
  EXPECT_EQ(Plan(Skill("a", "Third.") + b2), "a:CANARY b:CANARY");
  EXPECT_THAT(AllServed(), ElementsAre("a@1.0.0 b@1.0.0", "a@1.0.2 b@1.0.1"));
  EXPECT_EQ(registry->GetRollout(Text{"id: 3"})->rollout().state(), v1::Rollout::STATE_WITHDRAWN);
  EXPECT_EQ(Plan(a2 + b2), "a:CANARY b:CANARY");
}

TEST_F(ApplyTest, AnEditToTestsAloneNeedsNoCanaryAndARollbackStillLeavesTheContent) {
  Plan(a2 + b);
  EXPECT_EQ(Plan(a2 + tests + b), "a:UPDATE b:NONE");
  EXPECT_THAT(AllServed("skills: 'a'"), ElementsAre("a@1.0.0", "a@1.0.2"));
  ASSERT_OK(Promote("a"));
  EXPECT_EQ(Plan(Skill("a@3", "Second.") + b), "a:UPDATE b:NONE");
  EXPECT_THAT(AllServed("skills: 'a'"), ElementsAre("a@3.0.0"));
  EXPECT_EQ(Plan(Skill("a@3", "Second.") + tests + b), "a:NONE b:NONE");
  EXPECT_THAT(last[0].warnings(), ElementsAre(HasSubstr("not stored until it has a new version")));
  ASSERT_OK(Rollback("a"));
  EXPECT_THAT(AllServed("skills: 'a'"), ElementsAre("a@1.0.0"));
}

TEST_F(ApplyTest, ARevertGoesStraightBackAndCanItselfBeReverted) {
  Plan(a2 + b);
  EXPECT_EQ(Plan(a + b), "a:REVERT b:NONE");
  EXPECT_THAT(AllServed(), ElementsAre("a@1.0.0 b@1.0.0"));
  EXPECT_EQ(Plan(a2 + b), "a:CANARY b:NONE");
  ASSERT_OK(Promote("a"));
  EXPECT_EQ(Plan(Skill("a@2", "First.") + b), "a:REVERT b:NONE");
  EXPECT_THAT(AllServed(), ElementsAre("a@2.0.0 b@1.0.0"));
  EXPECT_FALSE(Rollback("a")->changed());
}

TEST_F(ApplyTest, RevertingOneSkillOfAFinishedGroupLeavesTheOthers) {
  ASSERT_OK(Publish(a2 + b2).status);
  ASSERT_OK(Rollout({"a@1.0.1", "b@1.0.1"}, "stages: 100"));
  EXPECT_EQ(Plan(a + b2), "a:REVERT b:NONE");
  EXPECT_THAT(AllServed(), ElementsAre("a@1.0.0 b@1.0.1"));
}

TEST_F(ApplyTest, RolledBackContentGoesOutAgainOnlyWithTheFlagWhateverItsVersion) {
  Plan(a2 + b);
  ASSERT_OK(Rollback("a"));
  EXPECT_EQ(Plan(a2 + b2), "a:HOLD b:CANARY");
  EXPECT_EQ(Plan(Skill("a@5", "Second.") + tests + b2), "a:HOLD b:IN_PROGRESS");
  EXPECT_EQ(Plan(a2 + b2 + Skill("c", "", "requires: {a: '>=1.0.1'}")),
            "a:HOLD b:IN_PROGRESS c:HOLD");
  EXPECT_THAT(AllServed("skills: ['a', 'c']"), ElementsAre("a@1.0.0"));
  EXPECT_EQ(Plan(a2 + b2, "retry_rolled_back: true"), "a:CANARY b:IN_PROGRESS");
}

TEST_F(ApplyTest, ASkillDisabledByHandStaysSoThroughEditsDeletionAndRenaming) {
  ASSERT_OK(Disable("a"));
  EXPECT_EQ(Plan(a2 + b), "a:HOLD b:NONE");
  EXPECT_EQ(Plan(b, "prune: true"), "b:NONE");
  EXPECT_EQ(Plan(a + b), "a:HOLD b:NONE");
  EXPECT_EQ(Plan(b + Skill("c", "First.", "replaces: a")), "b:NONE c:HOLD");
  EXPECT_THAT(AllServed(), ElementsAre("b@1.0.0"));
}

TEST_F(ApplyTest, AVersionClashFailsOnlyItsSkillAndThoseLinkedToIt) {
  EXPECT_EQ(Plan(Skill("a@1.0.0", "Edited.") + b2 + Skill("c", "", "requires: {a: '*'}")),
            "a:REFUSED b:CANARY c:REFUSED");
  EXPECT_THAT(last[2].error(), HasSubstr("c is linked to a"));
  EXPECT_THAT(AllServed(), ElementsAre("a@1.0.0 b@1.0.0", "a@1.0.0 b@1.0.1"));
}

TEST_F(ApplyTest, PruneDisablesWhatWasDeletedUntilItReturns) {
  EXPECT_EQ(Plan(a), "a:NONE");
  EXPECT_EQ(Plan(a + Files{{"b/SKILL.md", "---\nname: b\nname: b\n---\n"}}, "prune: true"),
            "a:NONE :REFUSED");
  Plan(a + b2);
  EXPECT_EQ(Plan(a, "prune: true"), "a:NONE b:DISABLE");
  EXPECT_THAT(AllServed(), ElementsAre("a@1.0.0"));
  EXPECT_EQ(Plan(a, "prune: true"), "a:NONE");
  EXPECT_EQ(Plan(a + b), "a:NONE b:ENABLE");
  EXPECT_THAT(AllServed(), ElementsAre("a@1.0.0 b@1.0.0"));
}

TEST_F(ApplyTest, ADeletedSkillStaysWhileAServedOneNeedsIt) {
  Plan(a + Skill("b", "Second.", "requires: {a: '*'}"));
  ASSERT_OK(Promote("b"));
  EXPECT_EQ(Plan(Skill("b", "Third."), "prune: true"), "b:CANARY a:HOLD");
  ASSERT_OK(Promote("b"));
  EXPECT_EQ(Plan(Skill("b", "Third."), "prune: true"), "b:NONE a:DISABLE");
}

TEST_F(ApplyTest, ASkillThatItsLibraryTurnsOffIsStoredAndNotServed) {
  const std::string off =
      "entries {package: 'b' disabled: true} entries {package: 'c' disabled: true}";
  ASSERT_OK(Publish(a + b + Skill("c"), "apply {} " + off).status);
  EXPECT_THAT(AllServed(), ElementsAre("a@1.0.0"));
  EXPECT_OK(registry->GetSkill(Text{"name: 'c'"}));
  EXPECT_FALSE(Publish(Skill("c"), "release: true " + off).reply.changed());
}

TEST_F(ApplyTest, ThroughARenameEachUserHasExactlyOneOfTheTwo) {
  const Files renamed = b + Skill("c", "First.", "replaces: a");
  const std::string before = "a@1.0.0 b@1.0.0";
  const std::string after = "b@1.0.0 c@1.0.0";
  EXPECT_EQ(Plan(a + renamed), "a:NONE b:NONE c:REFUSED");
  EXPECT_EQ(Plan(renamed, "prune: true"), "b:NONE c:CANARY");
  EXPECT_THAT(AllServed(), ElementsAre(before, after));
  EXPECT_EQ(Plan(a + b), "a:REVERT b:NONE");
  EXPECT_THAT(AllServed(), ElementsAre(before));

  Plan(renamed);
  ASSERT_OK(Promote("c"));
  Restart();
  EXPECT_THAT(AllServed(), ElementsAre(after));
  EXPECT_EQ(Resolve(Text{"skills: 'a'"})->omitted(0).reason(), v1::Omitted::REASON_REPLACED);
  EXPECT_EQ(Plan(a + b), "a:REVERT b:NONE");
  EXPECT_THAT(AllServed(), ElementsAre(before));

  Plan(renamed);
  ASSERT_OK(Promote("c"));
  ASSERT_OK(Rollback("c"));
  EXPECT_EQ(Plan(renamed, "prune: true"), "b:NONE c:HOLD");
  EXPECT_THAT(AllServed(), ElementsAre(before));
}

TEST_F(ApplyTest, ARenameThatIsCorrectedInMidCanaryStillReplacesTheFirstName) {
  Plan(b + Skill("typo", "First.", "replaces: a"), "prune: true");
  EXPECT_EQ(Plan(b + Skill("c", "First.", "replaces: typo"), "prune: true"), "b:NONE c:CANARY");
  EXPECT_THAT(AllServed(), ElementsAre("a@1.0.0 b@1.0.0", "b@1.0.0 c@1.0.0"));
}

TEST_F(ApplyTest, ReplacingANameThatWasNeverPublishedIsPointedOut) {
  EXPECT_EQ(Plan(b + Skill("c", "First.", "replaces: aa")), "b:NONE c:CANARY");
  EXPECT_EQ(last[1].note(), "it replaces nothing: aa was never published here");
}

TEST_F(ApplyTest, AnOldNameThatReturnsTakesOverFromTheLatestHoweverItComesBack) {
  for (const auto& [name, old] : {std::pair("c", "a"), {"d", "c"}}) {
    Plan(b + Skill(name, "First.", fmt::format("replaces: {}", old)));
    ASSERT_OK(Promote(name));
  }
  EXPECT_EQ(Plan(Skill("a@1.0.0", "Clash.") + b, "prune: true"), "a:REFUSED b:NONE");
  EXPECT_THAT(AllServed(), ElementsAre("b@1.0.0 d@1.0.0"));
  EXPECT_EQ(Plan(a2 + b, "prune: true"), "a:CANARY b:NONE");
  EXPECT_THAT(AllServed(), ElementsAre("a@1.0.1 b@1.0.0", "b@1.0.0 d@1.0.0"));
  EXPECT_EQ(Plan(a + b), "a:REVERT b:NONE");
  EXPECT_THAT(AllServed(), ElementsAre("a@1.0.0 b@1.0.0"));
}

TEST_F(ApplyTest, ARenameMovesWithTheSkillsThatStopNeedingTheOldName) {
  Plan(a + Skill("b", "Second.", "requires: {a: '*'}"));
  ASSERT_OK(Promote("b"));
  EXPECT_EQ(
      Plan(Skill("b", "Third.") + Skill("c", "", "replaces: a") + Skill("d", "", "replaces: a")),
      "b:CANARY c:REFUSED d:REFUSED");
  EXPECT_EQ(Plan(Skill("b", "Third.") + Skill("c", "", "replaces: a")), "b:CANARY c:CANARY");
  EXPECT_THAT(AllServed(), ElementsAre("a@1.0.0 b@1.0.1", "b@1.0.2 c@1.0.0"));
}

TEST_F(ApplyTest, AnOperatorsReleaseOfAnOlderVersionIsNotUndone) {
  Plan(a2 + b);
  ASSERT_OK(Promote("a"));
  ASSERT_OK(Release({"a@1.0.0"}));
  EXPECT_EQ(Plan(a2 + b), "a:HOLD b:NONE");
  EXPECT_EQ(Plan(a2 + b, "retry_rolled_back: true"), "a:CANARY b:NONE");
}

TEST_F(ApplyTest, ARevertToAVersionPublishedAfterTheStableOneGoesStraightBack) {
  Plan(a2 + b);
  Plan(a + tests + b);
  EXPECT_EQ(Plan(a2 + b), "a:CANARY b:NONE");
  ASSERT_OK(Promote("a"));
  EXPECT_EQ(Plan(a + tests + b), "a:REVERT b:NONE");
  EXPECT_THAT(AllServed(), ElementsAre("a@1.0.2 b@1.0.0"));
}

TEST_F(ApplyTest, ADependencyCanChangeDirectionInOneMerge) {
  Plan(Skill("a", "Second.", "requires: {b: '*'}") + b);
  ASSERT_OK(Promote("a"));
  EXPECT_EQ(Plan(Skill("a", "Third.") + Skill("b", "Second.", "requires: {a: '*'}")),
            "a:CANARY b:CANARY");
  EXPECT_OK(Promote("a"));
}

TEST_F(ApplyTest, ADeprecatedSkillIsStillDeprecatedWhenItReturns) {
  ASSERT_OK(registry->Deprecate(caller, Text{"name: 'b'"}));
  Plan(a, "prune: true");
  Plan(a + b);
  EXPECT_EQ(Served(), "a@1.0.0");
  EXPECT_EQ(Served("", "skills: 'b'"), "b@1.0.0");
}

}  // namespace
}  // namespace skilld::registry
