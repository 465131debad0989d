#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "proto/semver.h"
#include "registry/keys.h"
#include "registry/records.h"
#include "skilld/store/records.pb.h"
#include "storage/view.h"

namespace skilld::registry {

// The names that a route's stable version and candidate depend on.
std::set<std::string> DependenciesOf(const store::Route& route);

// The records of one namespace and environment, by type. The indexes in keys.h are kept here and
// nowhere else.
class Catalog : public Records {
 public:
  // Empty names mean the defaults. The view must outlive the catalog.
  Catalog(const storage::View& view, std::string_view namespace_name, std::string_view environment);

  const std::string& namespace_name() const { return namespace_; }
  const std::string& environment() const { return environment_; }

  // Goes on in another environment of the namespace, with the edits so far.
  void Enter(std::string_view environment);

  // "skillctl ARGUMENTS" with the flags that lead here, for pasting.
  std::string Command(std::string_view arguments) const;

  // Keys and key prefixes in this namespace, and in this environment.
  template <typename... Parts>
  std::string NamespaceKey(std::string_view table, const Parts&... parts) const {
    return keys::Join(table, namespace_, parts...);
  }
  template <typename... Parts>
  std::string EnvironmentKey(std::string_view table, const Parts&... parts) const {
    return keys::Join(table, namespace_, environment_, parts...);
  }

  std::optional<store::Environment> FindEnvironment(std::string_view name);
  std::optional<store::Skill> FindSkill(std::string_view name);
  std::optional<store::Version> FindVersion(std::string_view name, const SemVer& version);
  // By digest or text digest.
  std::optional<store::Version> FindContent(std::string_view name, std::string_view digest);
  std::optional<v1::Rollout> FindRollout(uint64_t id);
  // Without a copy, and so only until the next edit. A blank one lacks its name too.
  const store::Route& PeekRoute(std::string_view name);
  // These give a blank one for a skill or version that has not been served.
  store::Route GetRoute(std::string_view name);
  store::Standing GetStanding(std::string_view name, std::string_view version);
  // The last version to become stable before `revision` that has never been rolled back.
  std::optional<store::Standing> FindFallback(std::string_view name, uint64_t revision);
  // Whether a version with the content of `target` has been rolled back.
  bool WasRolledBack(std::string_view name, const store::Target& target);
  // The skills with a stable version or a candidate that depends on `name`.
  std::vector<std::string> Dependents(std::string_view name);
  // The first `limit` environments of the namespace.
  std::vector<std::string> Environments(size_t limit = SIZE_MAX);

  void Put(const store::Environment& environment);
  void Put(const store::Skill& skill);
  void Put(const store::Version& version);
  void Put(const store::Route& route);
  void Put(std::string_view name, const store::Standing& standing);
  void Put(const v1::Rollout& rollout);

 private:
  std::vector<std::string> NamesUnder(const std::string& prefix, size_t limit);
  std::string StatusKey(const v1::Rollout& rollout) const;

  const std::string namespace_;
  std::string environment_;
  bool environment_named_;
};

}  // namespace skilld::registry
