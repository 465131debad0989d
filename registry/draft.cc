#include "registry/draft.h"

#include <utility>

#include <absl/strings/numbers.h>

#include "proto/limits.h"
#include "proto/names.h"
#include "proto/status.h"
#include "registry/etag.h"
#include "registry/lookup.h"

namespace skilld::registry {
namespace {

// An error's text must fit gRPC's trailers.
constexpr size_t kEnvironmentsShown = 6;
constexpr size_t kSkillsShown = 3;

absl::Status CheckSize(std::string_view field, std::string_view value, size_t limit) {
  if (value.size() <= limit) return absl::OkStatus();
  return Error(Code::kInvalidArgument, "the {} has {} bytes, and the limit is {}", field,
               value.size(), limit);
}

std::string DescribeChoice(Catalog there, std::string_view command,
                           std::span<const std::string> skills) {
  std::string text = fmt::format("\n  {}", there.environment());
  const char* separator = " serves";
  for (const std::string& name : skills.first(std::min(skills.size(), kSkillsShown))) {
    text += fmt::format("{} {}: {}", separator, name, Describe(ServingOf(there.GetRoute(name))));
    separator = ";";
  }
  return fmt::format("{}\n    {}", text, there.Command(command));
}

}  // namespace

Draft::Draft(const storage::View& view, const Intent& intent, const Moment& moment)
    : intent_(intent),
      moment_(moment),
      catalog_(view, intent.namespace_name, intent.environment),
      new_etag_(Etag({view.head().revision + 1, moment.change_id})) {
  stamp_.set_revision(view.head().revision + 1);
  *stamp_.mutable_time() = moment.time;
  stamp_.set_actor(intent.actor);
  stamp_.set_on_behalf_of(intent.on_behalf_of);
  stamp_.set_reason(intent.reason);
}

absl::Status Draft::Begin() {
  RETURN_IF_ERROR(CheckNames(catalog_));
  RETURN_IF_ERROR(CheckSize("reason", intent_.reason, limits::kReasonBytes));
  RETURN_IF_ERROR(CheckSize("request_id", intent_.request_id, limits::kIdBytes));
  RETURN_IF_ERROR(CheckSize("on_behalf_of", intent_.on_behalf_of, limits::kIdBytes));
  return intent_.etag.empty() ? absl::OkStatus() : ReadEtag();
}

absl::Status Draft::ReadEtag() {
  storage::Head named;
  if (!absl::SimpleAtoi(intent_.etag.substr(0, intent_.etag.find('-')), &named.revision)) {
    return Error(Code::kInvalidArgument, "{} is not an etag", Quote(intent_.etag));
  }
  if (named.revision == catalog_.view().head().revision) {
    named = catalog_.view().head();
  } else {
    ASSIGN_OR_RETURN(const auto change, catalog_.view().GetChange(named.revision));
    named = change ? storage::Head{named.revision, change->id()} : storage::Head{};
  }
  if (Etag(named) != intent_.etag) {
    return Error(Code::kAborted, "the etag {} is not from this store's history; read again",
                 Quote(intent_.etag));
  }
  unchanged_since_ = named.revision;
  return absl::OkStatus();
}

absl::Status Draft::UseEnvironment(std::string_view command, std::span<const std::string> skills) {
  uses_environment_ = true;
  if (!intent_.environment.empty() || !EnvironmentOrNew(kDefaultEnvironment).has_others()) {
    return absl::OkStatus();
  }
  std::string choices;
  for (const std::string& name : catalog_.Environments(kEnvironmentsShown)) {
    choices += DescribeChoice({catalog_.view(), catalog_.namespace_name(), name}, command, skills);
  }
  return Error(Code::kFailedPrecondition,
               "namespace {} has more than one environment, so a write must name one{}",
               catalog_.namespace_name(), choices);
}

void Draft::RelyOn(std::string_view name, uint64_t revision) {
  // What this draft has edited was checked the first time.
  if (!unchanged_since_ || revision <= *unchanged_since_ || revision == stamp_.revision()) return;
  conflict_.Update(
      Error(Code::kAborted, "{} changed at revision {}, after the etag's {}\n  look again: {}",
            name, revision, *unchanged_since_, catalog_.Command(fmt::format("status {}", name))));
}

store::Route Draft::TakeRoute(std::string_view name) {
  store::Route route = catalog_.GetRoute(name);
  RelyOn(name, route.updated().revision());
  return route;
}

absl::StatusOr<store::Route> Draft::TakeNamedRoute(const std::string& name,
                                                   std::string_view command) {
  RETURN_IF_ERROR(RequireSkill(catalog_, name).status());
  RETURN_IF_ERROR(RequireEnvironment(catalog_));
  RETURN_IF_ERROR(UseEnvironment(command, {&name, 1}));
  return TakeRoute(name);
}

void Draft::PutRoute(store::Route& route) {
  *route.mutable_updated() = stamp_;
  catalog_.Put(route);
  moved_.insert(route.name());

  const store::Record& known =
      catalog_.Get(catalog_.NamespaceKey(keys::kEnvironment, route.environment()));
  if (known.environment().etag() == new_etag_) return;
  store::Environment environment = EnvironmentOrNew(route.environment());
  environment.set_etag(new_etag_);
  catalog_.Put(environment);
}

std::set<std::string> Draft::TakeMoved() { return std::exchange(moved_, {}); }

// Hashes under different seeds are independent, however near the seeds.
uint64_t Draft::NewSalt() { return moment_.salt + salts_drawn_++; }

uint64_t Draft::NewRolloutId() {
  store::Environment environment = EnvironmentOrNew(catalog_.environment());
  environment.set_last_rollout_id(environment.last_rollout_id() + 1);
  catalog_.Put(environment);
  return environment.last_rollout_id();
}

store::Change Draft::Finish() {
  // A namespace exists once its default environment does.
  store::Environment first = EnvironmentOrNew(kDefaultEnvironment);
  const bool adds_other = !first.has_others() && catalog_.environment() != kDefaultEnvironment &&
                          catalog_.FindEnvironment(catalog_.environment());
  if (adds_other) first.set_has_others(true);
  if (adds_other || !catalog_.FindEnvironment(kDefaultEnvironment)) catalog_.Put(first);
  store::Change change;
  if (uses_environment_) change.set_environment(catalog_.environment());
  change.mutable_erased_blobs()->Add(erased_blobs_.begin(), erased_blobs_.end());
  *change.mutable_stamp() = stamp_;
  change.set_id(moment_.change_id);
  change.set_action(intent_.action);
  change.set_namespace_(catalog_.namespace_name());
  catalog_.MoveEditsTo(change);
  return change;
}

storage::Head Draft::Outcome() const {
  if (!catalog_.edited() || intent_.validate_only) return catalog_.view().head();
  return {stamp_.revision(), moment_.change_id};
}

store::Environment Draft::EnvironmentOrNew(std::string_view name) {
  if (auto environment = catalog_.FindEnvironment(name)) return *std::move(environment);
  store::Environment environment;
  environment.set_namespace_(catalog_.namespace_name());
  environment.set_name(std::string(name));
  environment.set_etag(new_etag_);
  return environment;
}

}  // namespace skilld::registry
