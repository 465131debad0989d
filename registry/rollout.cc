#include "registry/rollout.h"

#include <cmath>
#include <span>

#include <absl/container/flat_hash_set.h>

#include "proto/limits.h"
#include "proto/names.h"
#include "proto/status.h"
#include "registry/lookup.h"
#include "router/bucket.h"

namespace skilld::registry {
namespace {

using VersionNames = google::protobuf::RepeatedPtrField<v1::VersionName>;

constexpr double kFull = 100;
constexpr double kBucketsPerPercent = router::kBuckets / kFull;

absl::StatusOr<std::vector<double>> ReadStages(
    const google::protobuf::RepeatedField<double>& given) {
  if (given.empty()) return std::vector<double>{5, 30, kFull};
  if (std::cmp_greater(given.size(), limits::kStages)) {
    return Error(Code::kInvalidArgument, "there are {} stages, and the limit is {}", given.size(),
                 limits::kStages);
  }
  std::vector<double> stages;
  for (const double percent : given) {
    const double buckets = std::round(percent * kBucketsPerPercent);
    const bool whole = std::abs((percent * kBucketsPerPercent) - buckets) < 1e-6;  // Never a NaN.
    if (!whole || buckets < 1 || buckets > router::kBuckets) {
      return Error(Code::kInvalidArgument,
                   "a stage is a percentage from 0.01 to 100 in steps of 0.01, and {} is not",
                   percent);
    }
    if (!stages.empty() && buckets / kBucketsPerPercent <= stages.back()) {
      return Error(Code::kInvalidArgument, "stages must rise, but {} follows {}", percent,
                   stages.back());
    }
    stages.push_back(buckets / kBucketsPerPercent);
  }
  if (stages.back() < kFull) stages.push_back(kFull);
  return stages;
}

// Finds the versions, and settles the environment for `skillctl VERB NAME@V... FLAGS`.
absl::StatusOr<std::vector<store::Version>> ReadVersions(Draft& draft, const VersionNames& names,
                                                         std::string_view verb,
                                                         std::string_view flags) {
  if (names.empty() || std::cmp_greater(names.size(), limits::kNamesPerRequest)) {
    return Error(Code::kInvalidArgument, "a {} takes 1 to {} skills, and this one has {}", verb,
                 limits::kNamesPerRequest, names.size());
  }
  std::vector<store::Version> versions;
  std::vector<std::string> skills;
  absl::flat_hash_set<std::string_view> seen;
  std::string arguments;
  for (const v1::VersionName& name : names) {
    ASSIGN_OR_RETURN(store::Version version,
                     RequireVersion(draft.catalog(), name.name(), name.version()));
    if (!seen.insert(name.name()).second) {
      return Error(Code::kInvalidArgument, "{} is named twice", name.name());
    }
    arguments += fmt::format(" {}@{}", name.name(), version.info().version());
    skills.push_back(name.name());
    versions.push_back(std::move(version));
  }
  if (arguments.size() > 300) arguments = " NAME@VERSION...";
  RETURN_IF_ERROR(draft.UseEnvironment(fmt::format("{}{}{}", verb, arguments, flags), skills));
  return versions;
}

absl::Status CheckNotLive(const Catalog& catalog, const store::Route& route) {
  if (!IsLive(route)) return absl::OkStatus();
  const v1::Serving serving = ServingOf(route);
  return Error(Code::kFailedPrecondition,
               "{} {} is already rolling out in {} ({}%)\n  finish it:  {}\n  or undo it: {}",
               route.name(), serving.candidate_version(), catalog.environment(),
               serving.candidate_percent(), catalog.Command("promote " + route.name() + " --full"),
               catalog.Command("rollback " + route.name()));
}

// A canary that nobody is served would prove nothing.
absl::Status CheckEnabled(const Catalog& catalog, const store::Route& route) {
  if (route.state() != store::Route::STATE_DISABLED) return absl::OkStatus();
  return Error(Code::kFailedPrecondition, "{} is disabled in {}\n  enable it first: {}",
               route.name(), catalog.environment(), catalog.Command("enable " + route.name()));
}

// Moves every skill of a live rollout to `stage`, counting from 1.
void Advance(Draft& draft, v1::Rollout& rollout, int stage) {
  Catalog& catalog = draft.catalog();
  const double percent = rollout.stages(stage - 1);
  rollout.set_stage(stage);
  rollout.set_percent(percent);
  rollout.set_state(percent == kFull ? v1::Rollout::STATE_COMPLETED : v1::Rollout::STATE_LIVE);
  v1::Rollout::Step& step = *rollout.add_steps();
  step.set_percent(percent);
  *step.mutable_stamp() = draft.stamp();
  catalog.Put(rollout);

  for (const v1::Rollout::Member& member : rollout.skills()) {
    store::Route route = catalog.GetRoute(member.name());
    store::Standing standing = catalog.GetStanding(member.name(), member.version());
    *standing.mutable_target() = route.splits(0).target();
    *standing.mutable_updated() = draft.stamp();
    if (percent == kFull) {
      *route.mutable_stable() = standing.target();
      route.clear_splits();
      standing.set_stable_revision(draft.stamp().revision());
      standing.set_rollout_id(rollout.id());
    } else {
      // The range grows at one end only, so whoever has the candidate keeps it.
      route.mutable_splits(0)->set_end(std::lround(percent * kBucketsPerPercent));
    }
    if (stage == 1 || percent == kFull) catalog.Put(member.name(), standing);
    draft.PutRoute(route);
  }
}

// Starts a rollout of versions whose routes have been checked.
v1::Rollout Start(Draft& draft, std::span<const store::Version> versions,
                  std::span<const double> stages, v1::RouteBy by, Warnings& warnings) {
  Catalog& catalog = draft.catalog();
  if (catalog.environment() != kDefaultEnvironment &&
      !catalog.FindEnvironment(catalog.environment())) {
    warnings.Add(
        fmt::format("{} is a new environment; every write to namespace {} must now name one",
                    catalog.environment(), catalog.namespace_name()));
  }
  v1::Rollout rollout;
  rollout.set_id(draft.NewRolloutId());
  rollout.mutable_stages()->Add(stages.begin(), stages.end());
  rollout.set_by(by);
  rollout.set_salt(draft.salt());
  for (const store::Version& version : versions) {
    const v1::Version& info = version.info();
    store::Route route = catalog.GetRoute(info.name());
    v1::Rollout::Member& member = *rollout.add_skills();
    member.set_name(info.name());
    member.set_version(info.version());
    member.set_previous_version(route.stable().version());
    *route.add_splits()->mutable_target() = TargetOf(version);
    route.set_salt(rollout.salt());
    route.set_by(by);
    route.set_rollout_id(rollout.id());
    route.set_rolled_back(false);
    draft.PutRoute(route);
    if (catalog.GetStanding(info.name(), info.version()).rolled_back()) {
      warnings.Add(fmt::format(
          "{} {} was rolled back here before, so no later rollback will return to it; if it is "
          "good, publish it under a new version",
          info.name(), info.version()));
    }
  }
  Advance(draft, rollout, 1);
  return rollout;
}

void Report(Catalog& catalog, v1::Rollout rollout, v1::WriteResponse& reply) {
  for (const v1::Rollout::Member& member : rollout.skills()) {
    *reply.add_skills() = ServingOf(catalog.GetRoute(member.name()));
  }
  *reply.mutable_rollout() = std::move(rollout);
}

absl::Status Switch(Draft& draft, const std::string& name, store::Route::State state,
                    v1::WriteResponse& reply) {
  const bool disable = state == store::Route::STATE_DISABLED;
  ASSIGN_OR_RETURN(store::Route route,
                   draft.TakeNamedRoute(name, (disable ? "disable " : "enable ") + name));
  if (route.state() != state) {
    route.set_state(state);
    draft.PutRoute(route);
  }
  *reply.add_skills() = ServingOf(route);
  return absl::OkStatus();
}

}  // namespace

absl::Status DecideStartRollout(Draft& draft, const v1::StartRolloutRequest& request,
                                v1::WriteResponse& reply) {
  Catalog& catalog = draft.catalog();
  ASSIGN_OR_RETURN(const std::vector<double> stages, ReadStages(request.stages()));
  if (!v1::RouteBy_IsValid(request.by())) {
    return Error(Code::kInvalidArgument, "a rollout goes by user or by session");
  }
  const bool by_session = request.by() == v1::ROUTE_BY_SESSION;
  std::string flags = by_session ? " --by session" : "";
  if (!request.stages().empty()) flags += fmt::format(" --stages {}", fmt::join(stages, ","));
  ASSIGN_OR_RETURN(const auto versions, ReadVersions(draft, request.skills(), "rollout", flags));

  for (const store::Version& version : versions) {
    ASSIGN_OR_RETURN(const store::Route route, draft.TakeRoute(version.info().name()));
    RETURN_IF_ERROR(CheckNotLive(catalog, route));
    RETURN_IF_ERROR(CheckEnabled(catalog, route));
    if (route.stable().version() == version.info().version()) {
      return Error(Code::kFailedPrecondition,
                   "{} {} is already stable in {}\n  see its other versions: {}", route.name(),
                   route.stable().version(), catalog.environment(),
                   catalog.Command("history " + route.name()));
    }
  }
  const v1::RouteBy by = by_session ? v1::ROUTE_BY_SESSION : v1::ROUTE_BY_USER;
  Report(catalog, Start(draft, versions, stages, by, *reply.mutable_warnings()), reply);
  return absl::OkStatus();
}

absl::Status DecidePromote(Draft& draft, const v1::PromoteRequest& request,
                           v1::WriteResponse& reply) {
  Catalog& catalog = draft.catalog();
  const std::string& name = request.name();
  ASSIGN_OR_RETURN(
      const store::Route route,
      draft.TakeNamedRoute(name, "promote " + name + (request.full() ? " --full" : "")));
  std::optional<v1::Rollout> rollout = catalog.FindRollout(route.rollout_id());
  if (!IsLive(route) || !rollout) {
    return Error(Code::kFailedPrecondition,
                 "{} is not rolling out in {} (serving: {})\n  see what happened: {}", name,
                 catalog.environment(), Describe(ServingOf(route)),
                 catalog.Command("status " + name));
  }
  for (const v1::Rollout::Member& member : rollout->skills()) {
    ASSIGN_OR_RETURN(const store::Route member_route, draft.TakeRoute(member.name()));
    RETURN_IF_ERROR(CheckEnabled(catalog, member_route));
  }
  Advance(draft, *rollout,
          request.full() ? rollout->stages_size() : static_cast<int>(rollout->stage()) + 1);
  Report(catalog, *std::move(rollout), reply);
  return absl::OkStatus();
}

absl::StatusOr<bool> ReleaseVersion(Draft& draft, const store::Version& version,
                                    Warnings& warnings) {
  Catalog& catalog = draft.catalog();
  ASSIGN_OR_RETURN(const store::Route route, draft.TakeRoute(version.info().name()));
  if (route.stable().version() == version.info().version()) return false;
  RETURN_IF_ERROR(CheckNotLive(catalog, route));
  if (route.state() == store::Route::STATE_DISABLED) {
    warnings.Add(fmt::format("{} stays disabled until you run: {}", route.name(),
                             catalog.Command("enable " + route.name())));
  }
  Start(draft, {&version, 1}, {&kFull, 1}, v1::ROUTE_BY_USER, warnings);
  return true;
}

absl::Status DecideRelease(Draft& draft, const v1::ReleaseRequest& request,
                           v1::WriteResponse& reply) {
  ASSIGN_OR_RETURN(const auto versions, ReadVersions(draft, request.skills(), "release", ""));
  for (const store::Version& version : versions) {
    RETURN_IF_ERROR(ReleaseVersion(draft, version, *reply.mutable_warnings()).status());
    *reply.add_skills() = ServingOf(draft.catalog().GetRoute(version.info().name()));
  }
  return absl::OkStatus();
}

absl::Status DecideDisable(Draft& draft, const v1::SwitchRequest& request,
                           v1::WriteResponse& reply) {
  return Switch(draft, request.name(), store::Route::STATE_DISABLED, reply);
}

absl::Status DecideEnable(Draft& draft, const v1::SwitchRequest& request,
                          v1::WriteResponse& reply) {
  return Switch(draft, request.name(), store::Route::STATE_ACTIVE, reply);
}

}  // namespace skilld::registry
