#include "registry/catalog.h"

#include <utility>

#include "proto/names.h"
#include "proto/status.h"

namespace skilld::registry {
namespace {

bool IsFallback(const store::Standing& standing) {
  return standing.stable_revision() != 0 && !standing.rolled_back();
}

bool IsEmpty(const store::Record& record) {
  return record.value_case() == store::Record::VALUE_NOT_SET;
}

}  // namespace

Catalog::Catalog(const storage::View& view, std::string_view namespace_name,
                 std::string_view environment)
    : view_(view),
      namespace_(NamespaceOrDefault(namespace_name)),
      environment_(EnvironmentOrDefault(environment)),
      environment_named_(!environment.empty()) {}

std::string Catalog::Command(std::string_view arguments) const {
  std::string command = fmt::format("skillctl {}", arguments);
  if (namespace_ != kDefaultNamespace) command += " -n " + namespace_;
  if (environment_named_) command += " -e " + environment_;
  return command;
}

store::Record Catalog::Get(const std::string& key) {
  if (const auto edit = edits_.find(key); edit != edits_.end()) return edit->second;
  absl::StatusOr<std::optional<store::Record>> record = view_.Get(key);
  status_.Update(record.status());
  return record.ok() ? std::move(*record).value_or(store::Record()) : store::Record();
}

void Catalog::Scan(const storage::Range& range,
                   const std::function<bool(std::string_view, const store::Record&)>& visit) {
  status_.Update(view_.Scan(range, [&](store::Record& record) {
    const std::string rest = record.key().substr(range.prefix.size());
    if (const auto edit = edits_.find(record.key()); edit != edits_.end()) record = edit->second;
    if (record.has_link()) record = Get(record.link());
    return IsEmpty(record) || visit(rest, record);
  }));
}

std::optional<store::Environment> Catalog::FindEnvironment(std::string_view name) {
  store::Record record = Get(NamespaceKey(keys::kEnvironment, name));
  if (IsEmpty(record)) return std::nullopt;
  return std::move(*record.mutable_environment());
}

std::optional<store::Skill> Catalog::FindSkill(std::string_view name) {
  store::Record record = Get(NamespaceKey(keys::kSkill, name));
  if (IsEmpty(record)) return std::nullopt;
  return std::move(*record.mutable_skill());
}

std::optional<store::Version> Catalog::FindVersion(std::string_view name, const SemVer& version) {
  store::Record record = Get(NamespaceKey(keys::kVersion, name, version.SortKey()));
  if (IsEmpty(record)) return std::nullopt;
  return std::move(*record.mutable_version());
}

std::optional<store::Version> Catalog::FindContent(std::string_view name, std::string_view digest) {
  const store::Record record = Get(NamespaceKey(keys::kContent, name, digest));
  if (IsEmpty(record)) return std::nullopt;
  return Get(record.link()).version();
}

std::optional<v1::Rollout> Catalog::FindRollout(uint64_t id) {
  store::Record record = Get(EnvironmentKey(keys::kRollout, keys::Number(id)));
  if (IsEmpty(record)) return std::nullopt;
  return std::move(*record.mutable_rollout());
}

store::Route Catalog::GetRoute(std::string_view name) {
  store::Route route = std::move(*Get(EnvironmentKey(keys::kRoute, name)).mutable_route());
  route.set_namespace_(namespace_);
  route.set_environment(environment_);
  route.set_name(std::string(name));
  return route;
}

store::Standing Catalog::GetStanding(std::string_view name, std::string_view version) {
  return std::move(*Get(EnvironmentKey(keys::kStanding, name, version)).mutable_standing());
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

void Catalog::Put(const store::Environment& environment) {
  *Edit(NamespaceKey(keys::kEnvironment, environment.name())).mutable_environment() = environment;
}

void Catalog::Put(const store::Skill& skill) {
  *Edit(NamespaceKey(keys::kSkill, skill.name())).mutable_skill() = skill;
}

void Catalog::Put(const store::Version& version, const SemVer& number) {
  const std::string& name = version.info().name();
  const std::string key = NamespaceKey(keys::kVersion, name, number.SortKey());
  *Edit(key).mutable_version() = version;
  Edit(NamespaceKey(keys::kContent, name, version.info().digest())).set_link(key);
  // A version with exactly these bytes keeps the entry, so that a digest always finds its files.
  if (!FindContent(name, version.text_digest())) {
    Edit(NamespaceKey(keys::kContent, name, version.text_digest())).set_link(key);
  }
}

void Catalog::Put(const store::Route& route) {
  *Edit(EnvironmentKey(keys::kRoute, route.name())).mutable_route() = route;
}

void Catalog::Put(std::string_view name, const store::Standing& standing) {
  const auto fallback_key = [&](const store::Standing& of) {
    return EnvironmentKey(keys::kFallback, name, keys::Number(of.stable_revision()));
  };
  const store::Standing before = GetStanding(name, standing.target().version());
  const std::string key = EnvironmentKey(keys::kStanding, name, standing.target().version());
  *Edit(key).mutable_standing() = standing;
  if (IsFallback(before)) Edit(fallback_key(before)).clear_value();
  if (IsFallback(standing)) Edit(fallback_key(standing)).set_link(key);
}

void Catalog::Put(const v1::Rollout& rollout) {
  const std::string id = keys::Number(rollout.id());
  const std::string key = EnvironmentKey(keys::kRollout, id);
  if (const std::optional<v1::Rollout> before = FindRollout(rollout.id())) {
    Edit(StatusKey(*before)).clear_value();
  } else {
    for (const v1::Rollout::Member& member : rollout.skills()) {
      Edit(EnvironmentKey(keys::kMember, member.name(), id)).set_link(key);
    }
  }
  Edit(StatusKey(rollout)).set_link(key);
  *Edit(key).mutable_rollout() = rollout;
}

void Catalog::MoveEditsTo(store::Change& change) {
  for (auto& [key, record] : edits_) {
    if (IsEmpty(record)) {
      change.add_deletes(key);
    } else {
      record.set_key(key);
      *change.add_puts() = std::move(record);
    }
  }
  edits_.clear();
}

store::Record& Catalog::Edit(const std::string& key) { return edits_[key]; }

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
