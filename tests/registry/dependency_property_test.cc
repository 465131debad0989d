#include <random>

#include "proto/version_range.h"
#include "tests/registry/fixture.h"
#include "tests/support/seeds.h"

namespace skilld::registry {
namespace {

class DependencyPropertyTest : public RegistryTest {
 protected:
  static constexpr size_t kSkills = 5;
  static constexpr size_t kVersions = 4;

  size_t Below(size_t bound) { return random() % bound; }
  static std::string Name(size_t skill) { return {static_cast<char>('a' + skill)}; }
  std::string SomeId(size_t skill) {
    return fmt::format("{}@{}.0.0", Name(skill), 1 + Below(kVersions));
  }

  // Mostly on earlier skills, so that some graphs have cycles and most do not.
  std::string SomeFields(size_t skill) {
    const Ids forms = {"'*'", "'*'", "'>={}'", "'<={}'", "^{}"};
    std::string needs;
    for (size_t other = 0; other < kSkills; ++other) {
      if (other == skill || Below(other < skill ? 3 : 25) != 0) continue;
      needs += Name(other) + ": " +
               fmt::format(fmt::runtime(forms[Below(forms.size())]), 1 + Below(kVersions)) + ", ";
    }
    const bool renames =
        skill == kSkills - 1 && Below(3) == 0 && needs.find("d: ") == std::string::npos;
    return "requires: {" + needs + "}" + (renames ? "\nreplaces: d" : "");
  }

  void MakeLibrary() {
    for (size_t skill = 0; skill < kSkills; ++skill) {
      for (size_t major = 1; major <= kVersions; ++major) {
        const std::string id = fmt::format("{}@{}.0.0", Name(skill), major);
        library[id] = Skill(id, "", SomeFields(skill));
        ASSERT_OK(Publish(library[id]).status);
      }
    }
  }

  // Returns whether the write went through.
  bool Write() {
    Ids ids;
    Files files;
    for (size_t skill = 0; skill < kSkills; ++skill) {
      const std::string id = SomeId(skill);
      if (Below(3) == 0) ids.push_back(id);
      if (Below(6) != 0) files = files + library[id];
    }
    const std::string name = Name(Below(kSkills));
    switch (Below(12)) {
      case 0:
      case 1:
        return Rollout(ids, "stages: [40, 60]").ok();
      case 2:
      case 3:
        return Release(ids).ok();
      case 4:
      case 5:
        return Promote(name, "full: true").ok();
      case 6:
        return Rollback(name, fmt::format("to_version: '{}'", 1 + Below(kVersions))).ok();
      case 7: {
        const auto reply = Rollback(name);
        EXPECT_THAT(reply, testing::AnyOf(test::IsOk(),
                                          Fails(Code::kFailedPrecondition, "nothing to undo")));
        return reply.ok();
      }
      case 8:
        if (Below(2) == 0) return Enable(name).ok();
        EXPECT_OK(Disable(name));
        return true;
      case 9:
        return Enable(name).ok();
      default:
        return Apply(files, Below(2) == 0 ? "stages: 50 prune: true retry_rolled_back: true"
                                          : "stages: 50")
            .status.ok();
    }
  }

  void ExpectEveryRangeHolds(const std::string& user, const std::string& more) {
    v1::ResolveRequest request = Text{more};
    request.set_user_id(user);
    const auto reply = Resolve(request);
    for (const v1::Skill& skill : reply->skills()) {
      for (const v1::Dependency& need : skill.dependencies()) {
        const auto got = std::ranges::find(reply->skills(), need.name(), &v1::Skill::name);
        ASSERT_NE(got, reply->skills().end()) << skill.name() << " lacks " << need.name();
        ASSERT_TRUE(VersionRange::Parse(need.range())->Contains(*SemVer::Parse(got->version())))
            << skill.name() << " has " << got->name() << " " << got->version();
        ++ranges_checked;
      }
    }
  }

  std::mt19937 random;
  std::map<std::string, Files> library;
  int ranges_checked = 0;
};

TEST_F(DependencyPropertyTest, EveryUsersSetSatisfiesEveryRangeAfterAnyOperations) {
  int writes = 0;
  for (int seed = 0; seed < test::Seeds(8); ++seed) {
    random.seed(seed);
    StartAfresh();
    MakeLibrary();
    for (int step = 0; step < 120; ++step) {
      if (!Write()) continue;
      ++writes;
      for (int user = 0; user < 24; ++user) {
        ASSERT_NO_FATAL_FAILURE(
            ExpectEveryRangeHolds(std::to_string(random()), user % 4 == 0 ? "skills: 'e'" : ""))
            << "seed " << seed << ", step " << step;
      }
    }
  }
  EXPECT_GT(writes, 200);
  EXPECT_GT(ranges_checked, 1000);
}

}  // namespace
}  // namespace skilld::registry
