#include "tests/registry/model.h"

#include <random>

#include "tests/registry/fixture.h"
#include "tests/support/seeds.h"

namespace skilld::registry {
namespace {

class ModelTest : public RegistryTest {
 protected:
  const Ids names = {"a", "b", "c"};
  const Ids environments = {"production", "staging"};

  size_t Below(size_t bound) { return random() % bound; }

  // Mostly a recent version, since old ones have often been rolled back.
  std::string SomeVersion(const std::string& name) {
    const size_t count = published[name];
    return fmt::format("1.0.{}", count - 1 - Below(Below(3) == 0 ? count : 1));
  }

  Model::Versions SomeVersions(Ids& ids) {
    Model::Versions versions;
    do {
      const std::string& name = names[Below(names.size())];
      if (versions.emplace(name, SomeVersion(name)).second)
        ids.push_back(name + "@" + versions[name]);
    } while (Below(2) == 0);
    return versions;
  }

  void PublishNext(const std::string& name) {
    const size_t patch = published[name]++;
    EXPECT_EQ(Publish(Skill(name, std::to_string(patch) + " edits"))[0].version(),
              fmt::format("1.0.{}", patch));
  }

  // Makes one random write to both, and returns the registry's reply and the model's verdict.
  std::pair<Registry::Written, bool> Write(Model& model, const std::string& more) {
    const std::string& name = names[Below(names.size())];
    Ids ids;
    const Model::Versions versions = SomeVersions(ids);
    const size_t kind = Below(14);
    if (kind < 3) {
      const auto reply = Rollout(ids, more + " stages: [20, 60]");
      return {reply,
              model.Start(versions, {20, 60, 100}, reply.ok() ? reply->rollout().salt() : 0)};
    }
    if (kind < 5) return {Release(ids, more), model.Release(versions)};
    if (kind < 7) return {Promote(name, more), model.Promote(name, false)};
    if (kind < 9) return {Promote(name, more + " full: true"), model.Promote(name, true)};
    if (kind < 11) return {Rollback(name, more), model.Rollback(name)};
    if (kind < 13) {
      const std::string to = fmt::format("1.0.{}", Below(published[name]));
      return {Rollback(name, more + " to_version: '" + to + "'"), model.RollbackTo(name, to)};
    }
    const bool disable = Below(3) == 0;
    model.SetDisabled(name, disable);
    return {disable ? Disable(name, more) : Enable(name, more), true};
  }

  void Step() {
    if (Below(60) == 0) Restart();
    if (Below(3) == 0) PublishNext(names[Below(names.size())]);
    const std::string& environment = environments[Below(2)];
    const uint64_t before = Revision();
    const auto [reply, allowed] = Write(models[environment], "environment: '" + environment + "'");
    ASSERT_EQ(reply.status().code(), allowed ? Code::kOk : Code::kFailedPrecondition)
        << reply.status();
    ASSERT_EQ(Revision(), before + (allowed && reply->changed() ? 1 : 0));
    for (const auto& [name, model] : models) {
      for (int i = 0; i < 4; ++i) {
        const std::string user = std::to_string(random());
        ASSERT_EQ(Served(user, "environment: '" + name + "'"), model.Served(user));
      }
    }
  }

  std::mt19937 random;
  std::map<std::string, size_t> published;
  std::map<std::string, Model> models;
};

TEST_F(ModelTest, RandomOperationsWithRestartsAgreeWithTheModel) {
  for (int seed = 0; seed < test::Seeds(10); ++seed) {
    random.seed(seed);
    StartAfresh();
    published.clear();
    models.clear();
    for (const std::string& name : names) PublishNext(name);
    for (const std::string& environment : environments) {
      ASSERT_OK(Release({"a@1.0.0"}, "environment: '" + environment + "'"));
      models[environment].Release({{"a", "1.0.0"}});
    }
    for (int step = 0; step < 200; ++step) {
      ASSERT_NO_FATAL_FAILURE(Step()) << "seed " << seed << ", step " << step;
    }
  }
}

}  // namespace
}  // namespace skilld::registry
