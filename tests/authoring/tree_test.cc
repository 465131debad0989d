#include "authoring/tree.h"

#include <sys/stat.h>

#include <filesystem>

#include "proto/limits.h"
#include "tests/authoring/trees.h"

namespace skilld::authoring {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST_F(TreeTest, FindsOutermostPackagesInOrder) {
  for (const char* folder :
       {"lib/z", "lib/a", "lib/a/inner", "lib/.claude/b", "lib/node_modules/c"}) {
    AddSkill(folder);
  }
  scratch_.Write("lib/m/Skill.YML", "");
  EXPECT_THAT(Find({"./lib/"}), ElementsAre("lib/.claude/b", "lib/a", "lib/m", "lib/z"));
  EXPECT_THAT(tree_.problems, IsEmpty());
  EXPECT_THAT(Paths(Ok(LoadPackage(tree_.packages.at(1), warnings_))),
              ElementsAre("SKILL.md", "inner/SKILL.md"));
}

TEST_F(TreeTest, TheCurrentFolderIsKnownByItsRealName) {
  AddSkill("mail");
  fs::create_directory("mail/docs");
  EXPECT_THAT(Find({"."}), ElementsAre("mail"));
  fs::current_path("mail");
  for (const char* path : {".", "./", "SKILL.md", "docs/.."}) {
    EXPECT_THAT(Find({path}), ElementsAre("../mail")) << path;
  }
  fs::current_path("docs");
  EXPECT_THAT(Find({".."}), ElementsAre("../../mail"));
}

TEST_F(TreeTest, APackageReachedTwiceCountsOnceUnderItsRealPath) {
  AddSkill("lib/real");
  fs::create_directory_symlink("real", "lib/alias");
  fs::create_directory_symlink(".", "lib/loop");
  EXPECT_THAT(Find({"lib", "lib/real/SKILL.md", "lib/alias", "lib"}), ElementsAre("lib/real"));
  EXPECT_THAT(tree_.problems, IsEmpty());
}

TEST_F(TreeTest, LocationsAreUtf8AndDistinct) {
  AddSkill("lib/\xFE");
  AddSkill("lib/\\xfe");
  const std::vector<std::string> locations = Find({"lib"});
  ASSERT_THAT(locations, testing::Each(testing::EndsWith("lib/\\xfe")));
  ASSERT_EQ(locations.size(), 2);
  EXPECT_NE(locations[0], locations[1]);
}

TEST_F(TreeTest, PathsWithoutAPackageAreProblemsAndTheRestIsStillFound) {
  AddSkill("lib/a");
  AddSkill("library/b");
  scratch_.Write("empty/notes.txt", "");
  fs::create_directory_symlink("../library", "lib/out");
  fs::create_symlink("../empty/notes.txt", "lib/README.md");
  EXPECT_THAT(Find({"missing", "empty", "empty/notes.txt", "lib"}), ElementsAre("lib/a"));
  EXPECT_THAT(tree_.problems,
              ElementsAre(Refused("missing: cannot be read"), Refused("empty: has no SKILL.md"),
                          Refused("notes.txt: is not a folder"), Refused("lib/out: the symbolic")));
}

TEST_F(TreeTest, LoadsBytesAndTheExecutableBit) {
  AddSkill("lib");
  const std::string bytes("\0\r\n\xFF", 4);
  fs::permissions(scratch_.Write("lib/bin/run", bytes), fs::perms::owner_all);
  const Package package = Ok(Load());
  ASSERT_THAT(Paths(package), ElementsAre("SKILL.md", "bin/run"));
  EXPECT_FALSE(package.files[0].executable);
  EXPECT_TRUE(package.files[1].executable);
  EXPECT_EQ(package.files[1].content, bytes);
}

TEST_F(TreeTest, LinksInsideTheTreeAreFollowed) {
  AddSkill("lib/a");
  scratch_.Write("lib/shared/style.md", "Be brief.");
  fs::create_directory_symlink("../shared", "lib/a/refs");
  fs::create_symlink("refs/style.md", "lib/a/style.md");
  const Package package = Ok(Load());
  ASSERT_THAT(Paths(package), ElementsAre("SKILL.md", "refs/style.md", "style.md"));
  EXPECT_EQ(package.files[2].content, "Be brief.");
}

TEST_F(TreeTest, LinksThatLeaveDangleOrLoopAreRefused) {
  AddSkill("lib/a");
  scratch_.Write("private.txt", "");
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"../../private.txt", "leads out"},
      {"gone", "cannot be followed"},
      {"link", "cannot be followed"},
      {".", "leads back"},
      {"..", "leads back"}};
  for (const auto& [target, cause] : cases) {
    fs::create_symlink(target, "lib/a/link");
    EXPECT_THAT(Load(), Refused("lib/a/link: the symbolic link " + cause));
    fs::remove("lib/a/link");
  }
}

TEST_F(TreeTest, LinksCannotMultiplyFoldersWithoutBound) {
  AddSkill("lib");
  for (int level = 0; level < 8; ++level) {
    fs::create_directories(fmt::format("lib/{}", level));
    for (int i = 0; level > 0 && i < 10; ++i) {
      fs::create_directory_symlink(fmt::format("../{}", level - 1),
                                   fmt::format("lib/{}/{}", level, i));
    }
  }
  EXPECT_THAT(Load(), Refused("files and folders"));
}

TEST_F(TreeTest, SecretsAndSpecialFilesAreLeftOutWithAWarning) {
  AddSkill("lib");
  scratch_.Write("lib/.env", "A=b");
  scratch_.Write("lib/.git/config", "");
  scratch_.Write("lib/tls.pem", "-----BEGIN PRIVATE KEY-----\n");
  fs::create_symlink(".env", "lib/settings");
  fs::create_symlink(".git/config", "lib/remote");
  ASSERT_EQ(mkfifo("lib/pipe", 0600), 0);
  EXPECT_THAT(Paths(Ok(Load())), ElementsAre("SKILL.md"));
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("lib/.env: left out"), HasSubstr("lib/pipe"),
                                     HasSubstr("lib/remote"), HasSubstr("lib/settings"),
                                     HasSubstr("lib/tls.pem")));
}

TEST_F(TreeTest, AHugeFileIsRefusedWithoutBeingRead) {
  AddSkill("lib");
  fs::resize_file(scratch_.Write("lib/sparse", ""), 1024 * limits::kPackageBytes);
  EXPECT_THAT(Load(), Refused("lib/sparse: takes the package over 64 MiB"));
}

TEST_F(TreeTest, AFileNameThatIsNotUtf8IsRefused) {
  AddSkill("lib");
  scratch_.Write("lib/\xB2\xE9.md", "");
  EXPECT_THAT(Load(), Refused("lib/\\xb2\\xe9.md: the path is not UTF-8"));
}

TEST_F(TreeTest, AFolderThatVanishedIsAnError) {
  AddSkill("lib/a");
  Find({"lib"});
  fs::remove_all("lib/a");
  EXPECT_THAT(LoadPackage(tree_.packages.at(0), warnings_), Refused("cannot be read"));
}

}  // namespace
}  // namespace skilld::authoring
