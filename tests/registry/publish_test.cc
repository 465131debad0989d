#include <absl/strings/str_replace.h>

#include "proto/digest.h"
#include "tests/registry/fixture.h"

namespace skilld::registry {
namespace {

using PublishTest = RegistryTest;
using Package = v1::PublishResponse::Package;

const Files kBroken = {{"broken/skill.yaml", "name: x\nname: y\n"}};

TEST_F(PublishTest, NeverMovesTraffic) {
  HaveReleased({"a@1.0.0"});
  Have({"a@2.0.0", "b@1.0.0"});
  EXPECT_THAT(AllServed(), ElementsAre("a@1.0.0"));
}

TEST_F(PublishTest, APackageWithNoVersionGetsTheFirstOrThePatchAfterTheHighest) {
  EXPECT_EQ(Publish(Skill("a", "one"))[0].version(), "1.0.0");
  Have({"a@1.10.0", "a@1.9.0"});
  EXPECT_EQ(Publish(Skill("a", "two"))[0].version(), "1.10.1");
  EXPECT_EQ(Publish(Skill("a@5", "three"), "version: 'v3.1'")[0].version(), "3.1.0");
  EXPECT_THAT(Publish(Skill("a"), "version: 'new'").status,
              Fails(Code::kInvalidArgument, "not a semantic version"));
}

TEST_F(PublishTest, TheSameContentAgainChangesNothing) {
  ASSERT_OK((Publish(Skill("a", "one") + Skill("b@2.0.0")).status));
  ASSERT_OK(Publish(Skill("a", "two")).status);
  const Published again = Publish(Skill("a", "one") + Skill("b@2.0.0"));
  EXPECT_FALSE(again.reply.changed());
  EXPECT_EQ(again[0].outcome(), Package::OUTCOME_UNCHANGED);
  EXPECT_EQ(again[0].version(), "1.0.0");
  EXPECT_EQ(again[1].outcome(), Package::OUTCOME_UNCHANGED);
  EXPECT_EQ(Revision(), 2);
}

TEST_F(PublishTest, OtherLineEndsAreNoChangeWhicheverCameFirst) {
  for (const char* id : {"a", "b@1.0.0", "c", "d@1.0.0"}) {
    Files first = Skill(id);
    Files second = first;
    absl::StrReplaceAll({{"\n", "\r\n"}}, &(*id < 'c' ? first : second).begin()->second);
    const Published original = Publish(first);
    const Published again = Publish(second);
    EXPECT_EQ(again[0].outcome(), Package::OUTCOME_SAME_BUT_LINE_ENDS) << id;
    EXPECT_EQ(again[0].digest(), original[0].digest());
  }
}

TEST_F(PublishTest, LineEndsInABinaryFileAreContent) {
  ASSERT_OK(Publish(Skill("a") + Files{{"a/data", {"\0\n", 2}}}).status);
  EXPECT_EQ(Publish(Skill("a") + Files{{"a/data", {"\0\r\n", 3}}})[0].version(), "1.0.1");
}

TEST_F(PublishTest, OtherContentUnderAUsedVersionIsRefused) {
  Have({"a@1.0.0"});
  EXPECT_THAT(Publish(Skill("a@1.0.0", "edited")).status,
              Fails(Code::kAlreadyExists, "a/SKILL.md: a 1.0.0 is already published"));
}

TEST_F(PublishTest, TheDigestIsTheHashOfTheDocumentedFileList) {
  const std::string text = Skill("a").begin()->second;
  EXPECT_EQ(Publish(Skill("a") + Files{{"a/docs/empty file", ""}})[0].digest(),
            Digest(fmt::format("{} {} - SKILL.md\n{} 0 - docs/empty file\n", Digest(text),
                               text.size(), Digest(""))));
}

TEST_F(PublishTest, OneBadPackageStoresNothingOfTheTree) {
  const Published published = Publish(Skill("a") + kBroken + Skill("c"));
  EXPECT_THAT(published.status, Fails(Code::kInvalidArgument, "nothing was published: 1 of 3"));
  ASSERT_EQ(published.reply.packages_size(), 1);
  EXPECT_THAT(published[0].error(), HasSubstr("broken/skill.yaml:2"));
  EXPECT_EQ(Revision(), 0);
  EXPECT_FALSE(store->GetBlob(Digest(Skill("a").begin()->second)).ok());
}

TEST_F(PublishTest, KeepGoingStoresTheGoodOnesInOneChange) {
  HaveReleased({"live@1.0.0"});
  Have({"live@2.0.0"});
  ASSERT_OK(Rollout({"live@2.0.0"}));
  const Published published =
      Publish(Skill("a") + kBroken + Skill("live@3.0.0"), "keep_going: true release: true");
  ASSERT_OK(published.status);
  EXPECT_TRUE(published[0].released());
  EXPECT_THAT(published[1].error(), HasSubstr("duplicate key"));
  EXPECT_THAT(published[2].error(), HasSubstr("already rolling out"));
  EXPECT_EQ(Revision(), 4);
  EXPECT_THAT(registry->GetSkill(Text{"name: 'live' version: '3'"}), Fails(Code::kNotFound, ""));
}

TEST_F(PublishTest, TwoPackagesWithOneNameAreBothRefused) {
  const std::string text = Skill("a").begin()->second;
  const Published published = Publish({{"x/SKILL.md", text}, {"y/SKILL.md", text}});
  EXPECT_EQ(published[0].error(), "x/SKILL.md: the name a is also used by y/SKILL.md");
  EXPECT_EQ(published[1].error(), "y/SKILL.md: the name a is also used by x/SKILL.md");
}

TEST_F(PublishTest, NamespacesAreApart) {
  ASSERT_OK(Publish(Skill("a@1.0.0", "ours"), "release: true").status);
  ASSERT_OK(
      Publish(Skill("a@1.0.0", "theirs") + Skill("b"), "namespace: '团队' release: true").status);
  EXPECT_EQ(Served(), "a@1.0.0");
  EXPECT_EQ(Resolve(Text{"namespace: '团队'"})->skills(0).description(), "theirs");
  EXPECT_THAT(Publish(Skill("a"), "namespace: 'a/b'").status,
              Fails(Code::kInvalidArgument, "cannot name a namespace"));
}

TEST_F(PublishTest, TheLogHoldsNoContent) {
  const Files files = Skill("a", "Use when: confidential") +
                      Files{{"b/skill.yaml", "confidential: 1\nconfidential: 2\n"}};
  ASSERT_OK(Publish(files, "keep_going: true release: true request_id: 'r'").status);
  EXPECT_THAT((*store->Read()->GetChange(1))->SerializeAsString(), Not(HasSubstr("confidential")));
}

}  // namespace
}  // namespace skilld::registry
