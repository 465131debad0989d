#include "proto/limits.h"
#include "router/encode.h"
#include "tests/registry/fixture.h"

namespace skilld::registry {
namespace {

using QueriesTest = RegistryTest;
using ResolveTest = RegistryTest;

std::vector<uint64_t> IdsOf(const absl::StatusOr<v1::ListRolloutsResponse>& reply) {
  std::vector<uint64_t> ids;
  for (const v1::Rollout& rollout : reply->rollouts()) ids.push_back(rollout.id());
  return ids;
}

TEST_F(QueriesTest, PagesCoverEverySkillOnceWhileMoreArePublished) {
  Have({"a@1.0.0", "c@1.0.0", "c-2@1.0.0", "e@1.0.0", "g@1.0.0"});
  std::vector<std::string> names;
  v1::ListSkillsRequest request = Text{"page_size: 2"};
  do {
    const auto page = registry->ListSkills(request);
    for (const auto& entry : page->skills()) names.push_back(entry.name());
    request.set_page_token(page->next_page_token());
    Have({"b@1.0.0"});
  } while (!request.page_token().empty());
  EXPECT_THAT(names, ElementsAre("a", "c", "c-2", "e", "g"));
  EXPECT_THAT(registry->ListSkills(Text{"page_token: '%'"}),
              Fails(Code::kInvalidArgument, "page_token"));
}

TEST_F(QueriesTest, GetSkillTakesAVersionADigestOrTheStableOne) {
  Have({"a@1.0.0", "a@2.0.0"});
  EXPECT_EQ(registry->GetSkill(Text{"name: 'a'"})->skill().version(), "2.0.0");
  ASSERT_OK(Release({"a@1.0.0"}));
  const auto stable = registry->GetSkill(Text{"name: 'a'"});
  EXPECT_EQ(stable->skill().version(), "1.0.0");
  EXPECT_EQ(registry->GetSkill(Text{"name: 'a' version: '" + stable->skill().digest() + "'"})
                ->DebugString(),
            stable->DebugString());
  EXPECT_THAT(registry->GetSkill(Text{"name: 'a' version: '3'"}),
              Fails(Code::kNotFound, "highest is 2.0.0"));
  EXPECT_THAT(registry->GetSkill(Text{"name: 'A'"}), Fails(Code::kNotFound, "did you mean a?"));
}

TEST_F(QueriesTest, HistoryTellsHowEachVersionFared) {
  HaveReleased({"a@1.0.0", "a@2.0.0", "a@3.0.0"});
  ASSERT_OK(Rollback("a"));
  Have({"a@10.0.0", "a@4.0.0"});
  ASSERT_OK(Rollout({"a@4.0.0"}));
  using Entry = v1::ListVersionsResponse::Entry;
  std::vector<Entry::Standing> standings;
  const auto history = registry->ListVersions(Text{"name: 'a'"});
  for (const Entry& entry : history->versions()) standings.push_back(entry.standing());
  EXPECT_THAT(standings, ElementsAre(Entry::STANDING_PUBLISHED, Entry::STANDING_CANDIDATE,
                                     Entry::STANDING_ROLLED_BACK, Entry::STANDING_STABLE,
                                     Entry::STANDING_FORMERLY_STABLE));
}

TEST_F(QueriesTest, StatusListsLiveRolloutsThenTheMostRecentlyEnded) {
  HaveReleased({"a@1.0.0", "b@1.0.0"});
  Have({"b@2.0.0"});
  ASSERT_OK(Rollout({"b@2.0.0"}));
  HaveReleased({"c@1.0.0"});
  ASSERT_OK(Rollback("a"));
  EXPECT_THAT(IdsOf(registry->ListRollouts({})), ElementsAre(3, 1, 4, 2));
  EXPECT_THAT(IdsOf(registry->ListRollouts(Text{"live_only: true"})), ElementsAre(3));
  EXPECT_THAT(IdsOf(registry->ListRollouts(Text{"name: 'b'"})), ElementsAre(3, 2));
  EXPECT_THAT(IdsOf(registry->ListRollouts(Text{"name: 'b' live_only: true"})), ElementsAre(3));
  EXPECT_THAT(IdsOf(registry->ListRollouts(Text{"name: 'a' live_only: true"})), IsEmpty());
  EXPECT_EQ(registry->GetRollout(Text{"id: 1"})->rollout().state(), v1::Rollout::STATE_ROLLED_BACK);
  EXPECT_THAT(registry->GetRollout(Text{"id: 5"}), Fails(Code::kNotFound, "no rollout 5"));
}

TEST_F(QueriesTest, StatusIsNotModifiedUntilItsEnvironmentChanges) {
  HaveReleased({"a@1.0.0"});
  const Text poll{"if_none_match: '" + registry->ListRollouts({})->etag() + "'"};
  Have({"a@2.0.0"});
  ASSERT_OK(Release({"a@2.0.0"}, "environment: 'staging'"));
  Restart();
  EXPECT_TRUE(registry->ListRollouts(poll)->not_modified());
  EXPECT_THAT(IdsOf(registry->ListRollouts(poll)), IsEmpty());
  ASSERT_OK(Disable("a", "environment: 'production'"));
  EXPECT_THAT(IdsOf(registry->ListRollouts(poll)), ElementsAre(1));
}

TEST_F(QueriesTest, FetchFilesSendsOnlyTheNamedOnes) {
  ASSERT_OK(Publish(Skill("a") + Files{{"a/x", "1"}, {"a/y", ""}}).status);
  Files fetched;
  const auto keep = [&](const v1::FetchFilesResponse& message) {
    for (const v1::FileChunk& chunk : message.files()) fetched[chunk.path()] += chunk.content();
    return true;
  };
  ASSERT_OK(registry->FetchFiles(Text{"name: 'a' version: '1' paths: ['y', 'x']"}, keep));
  EXPECT_EQ(fetched, (Files{{"x", "1"}, {"y", ""}}));
  EXPECT_THAT(registry->FetchFiles(Text{"name: 'a' version: '1' paths: 'z'"}, keep),
              Fails(Code::kNotFound, "no file \"z\""));
}

TEST_F(ResolveTest, EachViewAddsToTheOneBefore) {
  ASSERT_OK(
      Publish(Skill("a", "Sorts.", "when_to_use: Often.\nlicense: MIT"), "release: true").status);
  v1::Skill expected =
      Text{"name: 'a' version: '1.0.0' description: 'Sorts.' reason: REASON_STABLE"};
  expected.set_digest(registry->GetSkill(Text{"name: 'a'"})->version().digest());
  EXPECT_EQ(Resolve(Text{"view: VIEW_SUMMARY"})->skills(0).DebugString(), expected.DebugString());
  expected.set_when_to_use("Often.");
  EXPECT_EQ(Resolve({})->skills(0).DebugString(), expected.DebugString());
  expected.set_instructions("Do it.\n");
  expected.set_extra(R"({"license":"MIT"})");
  EXPECT_EQ(Resolve(Text{"view: VIEW_FULL"})->skills(0).DebugString(), expected.DebugString());
}

TEST_F(ResolveTest, NamedSkillsComeInOrderAndTheMissingAreListed) {
  HaveReleased({"a@1.0.0", "b@1.0.0"});
  EXPECT_EQ(Served("", "skills: ['b', 'x', 'a', 'b']"), "b@1.0.0 a@1.0.0");
  const auto reply = Resolve(Text{"skills: ['x', 'a']"});
  EXPECT_EQ(reply->revision(), 2);
  EXPECT_EQ(reply->omitted(0).ShortDebugString(), "name: \"x\" reason: REASON_NOT_FOUND");
}

TEST_F(ResolveTest, FiltersNarrowResolveAndList) {
  ASSERT_OK(Publish(Skill("a", "", "group: mail\ntags: [x, y]\nkind: tool\nowner: ops") +
                        Skill("b", "", "group: mail\ntags: [y]") + Skill("c", "", "kind: tool"),
                    "release: true")
                .status);
  EXPECT_EQ(Served("", "filter {group: 'mail'}"), "a@1.0.0 b@1.0.0");
  EXPECT_EQ(Served("", "filter {tags: ['y', 'x']}"), "a@1.0.0");
  EXPECT_EQ(Served("", "filter {kind: KIND_TOOL}"), "a@1.0.0 c@1.0.0");
  EXPECT_EQ(Resolve(Text{"skills: 'c' filter {group: 'mail'}"})->omitted(0).reason(),
            v1::Omitted::REASON_FILTERED);
  EXPECT_EQ(registry->ListSkills(Text{"filter {tags: 'y'}"})->skills_size(), 2);
  EXPECT_EQ(registry->ListSkills(Text{"filter {tags: 'y'} owner: 'ops'"})->skills_size(), 1);
}

TEST_F(ResolveTest, ADeprecatedSkillIsServedOnlyByNameOrToItsDependents) {
  ASSERT_OK(Publish(Skill("a") + Skill("b") + Skill("c", "", "requires: {b: '*'}"), "release: true")
                .status);
  ASSERT_OK(registry->Deprecate(caller, Text{"name: 'a'"}));
  ASSERT_OK(registry->Deprecate(caller, Text{"name: 'b'"}));
  EXPECT_EQ(Served(), "c@1.0.0 b@1.0.0");
  EXPECT_EQ(Served("", "skills: 'a'"), "a@1.0.0");
  ASSERT_OK(Disable("a"));
  EXPECT_THAT(registry->Deprecate(caller, Text{"name: 'a'"}),
              Fails(Code::kFailedPrecondition, "is disabled"));
}

TEST_F(ResolveTest, TestsAndChangelogAreStoredButNeverResolved) {
  ASSERT_OK(Publish(Skill("a@1.1.0") + Files{{"a/CHANGELOG.md", "## 1.1.0\n- Shorter.\n"},
                                             {"a/tests/cases.yaml", "- input: Do it\n"}},
                    "release: true")
                .status);
  EXPECT_THAT(registry->ListVersions(Text{"name: 'a'"})->versions(0).changelog().what(),
              HasSubstr("Shorter."));
  EXPECT_EQ(registry->GetSkill(Text{"name: 'a'"})->skill().test_cases_size(), 1);
  const v1::Skill served = Resolve(Text{"view: VIEW_FULL"})->skills(0);
  EXPECT_EQ(served.test_cases_size() + served.changelog_size(), 0);
}

TEST_F(ResolveTest, AMistypedScopeIsAnErrorButAFreshServerIsNot) {
  EXPECT_EQ(Served(), "");
  EXPECT_THAT(Resolve(Text{"namespace: 'x'"}), Fails(Code::kNotFound, "no namespace \"x\""));
  EXPECT_THAT(Resolve(Text{"environment: 'prod'"}),
              Fails(Code::kNotFound, "no environment \"prod\""));
}

TEST_F(ResolveTest, ARequestOrReplyPastTheLimitsSaysHowToNarrowIt) {
  v1::ResolveRequest many;
  for (size_t i = 0; i <= limits::kNamesPerRequest; ++i) many.add_skills("a");
  EXPECT_THAT(Resolve(many), Fails(Code::kInvalidArgument, "the limit is 1000"));

  for (const char* name : {"a", "b", "c", "d", "e"}) {
    Files files = Skill(name);
    files.begin()->second += std::string(900'000, 'x');
    ASSERT_OK(Publish(files, "release: true").status);
  }
  EXPECT_THAT(Resolve(Text{"view: VIEW_FULL"}), Fails(Code::kOutOfRange, "ask for a smaller view"));

  v1::BatchResolveResponse batch;
  ASSERT_TRUE(batch.ParseFromString(*router::EncodeBatchResolve(
      *registry->snapshot(), Text{"requests {namespace: 'x'} requests {skills: 'a' view: VIEW_FULL}"
                                  "requests {skills: 'b' view: VIEW_FULL}"})));
  ASSERT_EQ(batch.results_size(), 2);
  EXPECT_EQ(batch.results(0).code(), static_cast<int>(Code::kNotFound));
  EXPECT_EQ(batch.results(1).response().skills(0).name(), "a");
}

}  // namespace
}  // namespace skilld::registry
