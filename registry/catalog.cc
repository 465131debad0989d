#include "registry/catalog.h"

#include "proto/names.h"

namespace skilld::registry {
namespace {

bool IsFallback(const store::Standing& standing) {
  return standing.stable_revision() != 0 && !standing.rolled_back();
}

}  // namespace

std::set<std::string> DependenciesOf(const store::Route& route) {
  std::set<std::string> names;
  const auto add = [&](const store::Target& target) {
    for (const v1::Dependency& dependency : target.dependencies()) names.insert(dependency.name());
  };
  add(route.stable());
  for (const store::Route::Split& split : route.splits()) add(split.target());
  return names;
}

Catalog::Catalog(const storage::View& view, std::string_view namespace_name,
                 std::string_view environment)
    : Records(view),
      namespace_(NamespaceOrDefault(namespace_name)),
      environment_(EnvironmentOrDefault(environment)),
      environment_named_(!environment.empty()) {}

void Catalog::Enter(std::string_view environment) {
  environment_ = environment;
  environment_named_ = true;
}

std::string Catalog::Command(std::string_view arguments) const {
  std::string command = fmt::format("skillctl {}", arguments);
  if (namespace_ != kDefaultNamespace) command += " -n " + namespace_;
  if (environment_named_) command += " -e " + environment_;
  return command;
}

std::optional<store::Environment> Catalog::FindEnvironment(std::string_view name) {
  const store::Record& record = Get(NamespaceKey(keys::kEnvironment, name));
  if (IsEmpty(record)) return std::nullopt;
  return record.environment();
}

std::optional<store::Skill> Catalog::FindSkill(std::string_view name) {
  const store::Record& record = Get(NamespaceKey(keys::kSkill, name));
  if (IsEmpty(record)) return std::nullopt;
  return record.skill();
}

std::optional<store::Version> Catalog::FindVersion(std::string_view name, const SemVer& version) {
  const store::Record& record = Get(NamespaceKey(keys::kVersion, name, version.SortKey()));
  if (IsEmpty(record)) return std::nullopt;
  return record.version();
}

std::optional<store::Version> Catalog::FindContent(std::string_view name, std::string_view digest) {
  const store::Record& record = Get(NamespaceKey(keys::kContent, name, digest));
  if (IsEmpty(record)) return std::nullopt;
  return Get(record.link()).version();
}

std::optional<v1::Rollout> Catalog::FindRollout(uint64_t id) {
  const store::Record& record = Get(EnvironmentKey(keys::kRollout, keys::Number(id)));
  if (IsEmpty(record)) return std::nullopt;
  return record.rollout();
}

const store::Route& Catalog::PeekRoute(std::string_view name) {
  return Get(EnvironmentKey(keys::kRoute, name)).route();
}

store::Route Catalog::GetRoute(std::string_view name) {
  store::Route route = PeekRoute(name);
  route.set_namespace_(namespace_);
  route.set_environment(environment_);
  route.set_name(std::string(name));
  return route;
}

store::Standing Catalog::GetStanding(std::string_view name, std::string_view version) {
  return Get(EnvironmentKey(keys::kStanding, name, version)).standing();
}

std::optional<store::Standing> Catalog::FindFallback(std::string_view name, uint64_t revision) {
  std::optional<store::Standing> found;
  Scan({EnvironmentKey(keys::kFallback, name, ""), keys::Number(revision), /*reverse=*/true},
       [&](std::string_view, const store::Record& record) {
         found = record.standing();
         return false;
       });
  return found;
}

bool Catalog::WasRolledBack(std::string_view name, const store::Target& target) {
  bool found = false;
  Scan({EnvironmentKey(keys::kStanding, name, "")}, [&](std::string_view,
                                                        const store::Record& record) {
    const store::Standing& standing = record.standing();
    found = standing.rolled_back() && standing.target().content_digest() == target.content_digest();
    return !found;
  });
  return found;
}

std::vector<std::string> Catalog::Dependents(std::string_view name) {
  return NamesUnder(EnvironmentKey(keys::kDependent, name, ""), SIZE_MAX);
}

std::vector<std::string> Catalog::Environments(size_t limit) {
  return NamesUnder(NamespaceKey(keys::kEnvironment, ""), limit);
}

std::vector<std::string> Catalog::NamesUnder(const std::string& prefix, size_t limit) {
  std::vector<std::string> names;
  Scan({prefix}, [&](std::string_view name, const store::Record&) {
    names.emplace_back(name);
    return names.size() < limit;
  });
  return names;
}

void Catalog::Put(const store::Environment& environment) {
  *Replace(NamespaceKey(keys::kEnvironment, environment.name())).mutable_environment() =
      environment;
}

void Catalog::Put(const store::Skill& skill) {
  *Replace(NamespaceKey(keys::kSkill, skill.name())).mutable_skill() = skill;
}

void Catalog::Put(const store::Version& version) {
  const std::string& name = version.info().name();
  const SemVer number = SemVer::Parse(version.info().version()).value_or(SemVer());
  const std::string key = NamespaceKey(keys::kVersion, name, number.SortKey());
  *Replace(key).mutable_version() = version;
  if (version.info().has_purged()) return;
  Replace(NamespaceKey(keys::kContent, name, version.info().digest())).set_link(key);
  // A version with exactly these bytes keeps the entry, so that a digest always finds its files.
  if (version.text_digest() != version.info().digest() &&
      !FindContent(name, version.text_digest())) {
    Replace(NamespaceKey(keys::kContent, name, version.text_digest())).set_link(key);
  }
}

void Catalog::Put(const store::Route& route) {
  const std::string key = EnvironmentKey(keys::kRoute, route.name());
  std::set<std::string> before = DependenciesOf(Get(key).route());
  for (const std::string& name : DependenciesOf(route)) {
    if (before.erase(name) == 0)
      Replace(EnvironmentKey(keys::kDependent, name, route.name())).set_link(key);
  }
  for (const std::string& name : before)
    Replace(EnvironmentKey(keys::kDependent, name, route.name()));
  *Replace(key).mutable_route() = route;
}

void Catalog::Put(std::string_view name, const store::Standing& standing) {
  const auto fallback_key = [&](const store::Standing& of) {
    return EnvironmentKey(keys::kFallback, name, keys::Number(of.stable_revision()));
  };
  const store::Standing before = GetStanding(name, standing.target().version());
  const std::string key = EnvironmentKey(keys::kStanding, name, standing.target().version());
  *Replace(key).mutable_standing() = standing;
  if (IsFallback(before)) Replace(fallback_key(before));
  if (IsFallback(standing)) Replace(fallback_key(standing)).set_link(key);
}

void Catalog::Put(const v1::Rollout& rollout) {
  const std::string id = keys::Number(rollout.id());
  const std::string key = EnvironmentKey(keys::kRollout, id);
  const store::Record& before = Get(key);
  const std::string old_status = IsEmpty(before) ? "" : StatusKey(before.rollout());
  if (old_status.empty()) {
    for (const v1::Rollout::Member& member : rollout.skills()) {
      Replace(EnvironmentKey(keys::kMember, member.name(), id)).set_link(key);
    }
  }
  if (const std::string status = StatusKey(rollout); status != old_status) {
    if (!old_status.empty()) Replace(old_status);
    Replace(status).set_link(key);
  }
  *Replace(key).mutable_rollout() = rollout;
}

// Read backwards, these give the live rollouts and then the most recently ended.
std::string Catalog::StatusKey(const v1::Rollout& rollout) const {
  const std::string id = keys::Number(rollout.id());
  if (rollout.state() == v1::Rollout::STATE_LIVE) {
    return EnvironmentKey(keys::kStatus, keys::kLive, id);
  }
  const uint64_t ended = rollout.steps().rbegin()->stamp().revision();
  return EnvironmentKey(keys::kStatus, keys::kEnded, keys::Number(ended), id);
}

}  // namespace skilld::registry
