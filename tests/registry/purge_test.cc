#include "tests/registry/fixture.h"

namespace skilld::registry {
namespace {

class PurgeTest : public RegistryTest {
 protected:
  absl::StatusOr<v1::PurgeResponse> Purge(const std::string& name, const std::string& version,
                                          const std::string& more = "") {
    return registry->Purge(caller,
                           Text{fmt::format("name: '{}' version: '{}' {}", name, version, more)});
  }

  bool IsOnDisk(const std::string& text) const {
    return test::FolderHolds(scratch.path() / "store", text);
  }

  // Random enough that compression leaves it as it is.
  const std::string in_text = "q7Zk2Xw9Lp4Rv8Tn";
  const std::string in_file = "Hj3Bm6Yc1Ds5Gf0K";
  const std::string in_path = "Ue8Na2Wo7Vi4Mx9C";
  const Files leaky =
      Skill("a@2.0.0", in_text) + Files{{"a/notes", in_file}, {"a/" + in_path, "x"}};
};

TEST_F(PurgeTest, ErasesAVersionFromTheLogAndFromTables) {
  for (const bool flushed : {false, true}) {
    StartAfresh();
    HaveReleased({"a@1.0.0"});
    ASSERT_OK(Publish(leaky, "release: true request_id: 'r'").status);
    ASSERT_OK(Rollback("a"));
    if (flushed) Restart();
    EXPECT_TRUE(Purge("a", "2", "validate_only: true")->changed());
    for (const std::string& secret : {in_text, in_file, in_path}) ASSERT_TRUE(IsOnDisk(secret));
    EXPECT_TRUE(Purge("a", "2", "request_id: 'p'")->changed());
    for (const std::string& secret : {in_text, in_file, in_path}) EXPECT_FALSE(IsOnDisk(secret));
    Restart();
    EXPECT_EQ(Served(), "a@1.0.0");
  }
}

TEST_F(PurgeTest, LeavesATombstoneThatNothingCanUseOrReplace) {
  ASSERT_OK(Publish(leaky).status);
  ASSERT_OK(Purge("a", "2", "reason: 'leak'"));
  EXPECT_FALSE(Purge("a", "2")->changed());
  EXPECT_EQ(registry->ListVersions(Text{"name: 'a'"})->versions(0).version().purged().reason(),
            "leak");
  EXPECT_EQ(registry->ListSkills({})->skills(0).description(), "");
  EXPECT_THAT(registry->GetSkill(Text{"name: 'a'"}),
              Fails(Code::kFailedPrecondition, "was purged"));
  EXPECT_THAT(Release({"a@2"}), Fails(Code::kFailedPrecondition, "was purged"));
  EXPECT_THAT(Publish(leaky).status, Fails(Code::kFailedPrecondition, "these are its files"));
  EXPECT_THAT(Publish(Skill("a@2.0.0")).status, Fails(Code::kFailedPrecondition, "such as 2.0.1"));
  EXPECT_THAT(Publish(leaky, "version: '3'").status,
              Fails(Code::kFailedPrecondition, "these are its files"));
  EXPECT_FALSE(IsOnDisk(in_file));
}

TEST_F(PurgeTest, NamesAndSparesTheVersionsThatShareItsContent) {
  ASSERT_OK(Publish(leaky).status);
  ASSERT_OK(Publish(Skill("b") + Files{{"b/copy", in_file}}, "namespace: 'other'").status);
  const auto reply = Purge("a", "2");
  ASSERT_EQ(reply->sharer_count(), 1);
  EXPECT_EQ(reply->sharers(0).ShortDebugString(),
            R"(namespace: "other" name: "b" version: "1.0.0" paths: "notes")");
  EXPECT_OK(registry->FetchFiles(Text{"namespace: 'other' name: 'b' version: '1'"},
                                 [](const auto&) { return true; }));
  EXPECT_EQ(Purge("b", "1", "namespace: 'other'")->sharer_count(), 0);
  EXPECT_FALSE(IsOnDisk(in_file));
}

TEST_F(PurgeTest, RefusesWhatAnyEnvironmentServesUntilItIsDisabled) {
  Have({"a@1.0.0"});
  ASSERT_OK(Release({"a@1"}, "environment: 'staging'"));
  EXPECT_THAT(Purge("a", "1"), Fails(Code::kFailedPrecondition, "skillctl rollback a -e staging"));
  ASSERT_OK(Publish(leaky).status);
  ASSERT_OK(Rollout({"a@2"}, "environment: 'staging'"));
  ASSERT_OK(Disable("a", "environment: 'staging'"));
  ASSERT_OK(Purge("a", "1"));
  ASSERT_OK(Enable("a", "environment: 'staging'"));
  Restart();
  EXPECT_EQ(Served("", "environment: 'staging'"), "");
}

TEST_F(PurgeTest, NoRollbackLandsOnAPurgedVersion) {
  HaveReleased({"a@1.0.0", "a@2.0.0", "a@3.0.0"});
  ASSERT_OK(Purge("a", "2"));
  EXPECT_THAT(Rollback("a", "to_version: '2'"), Fails(Code::kFailedPrecondition, "was purged"));
  ASSERT_OK(Rollback("a"));
  EXPECT_EQ(Served(), "a@1.0.0");
}

}  // namespace
}  // namespace skilld::registry
