#include "registry/advance.h"

#include <cmath>
#include <map>

#include "proto/limits.h"
#include "proto/names.h"
#include "proto/status.h"
#include "registry/lookup.h"
#include "registry/renames.h"

namespace skilld::registry {
namespace {

using Targets = std::vector<std::pair<std::string, store::Target>>;  // By skill.

absl::Status CheckNotLive(const Catalog& catalog, const store::Route& route) {
  if (!IsLive(route)) return absl::OkStatus();
  const v1::Serving serving = ServingOf(route);
  const std::string what = serving.replaced_by().empty()
                               ? route.name() + " " + serving.candidate_version()
                               : serving.replaced_by() + " in place of " + route.name();
  return Error(Code::kFailedPrecondition,
               "{} is already rolling out in {} ({}%)\n  finish it:  {}\n  or undo it: {}", what,
               catalog.environment(), serving.candidate_percent(),
               catalog.Command("promote " + route.name() + " --full"),
               catalog.Command("rollback " + route.name()));
}

// The versions, then for each skill that they replace a target that serves nothing.
absl::StatusOr<Targets> TargetsOf(Draft& draft, std::span<const store::Version> versions) {
  RETURN_IF_ERROR(CheckNoneReplacesAnother(draft.catalog(), versions));
  Targets targets;
  std::map<std::string, std::string> replaced;
  for (const store::Version& version : versions) {
    targets.emplace_back(version.info().name(), TargetOf(version));
    for (const std::string& old_name : Predecessors(draft.catalog(), version)) {
      replaced.emplace(old_name, version.info().name());
    }
  }
  for (const auto& [old_name, new_name] : replaced) {
    const store::Route route = draft.TakeRoute(old_name);
    if (!ServesAnything(route)) continue;
    targets.emplace_back(old_name, store::Target()).second.set_replaced_by(new_name);
  }
  return targets;
}

void WarnOfSurprises(Catalog& catalog, const Targets& targets, Warnings& warnings) {
  if (catalog.environment() != kDefaultEnvironment &&
      !catalog.FindEnvironment(catalog.environment())) {
    warnings.Add(
        fmt::format("{} is a new environment; every write to namespace {} must now name one",
                    catalog.environment(), catalog.namespace_name()));
  }
  for (const auto& [name, target] : targets) {
    if (!catalog.GetStanding(name, target.version()).rolled_back()) continue;
    warnings.Add(fmt::format(
        "{} {} was rolled back here before, so no later rollback will return to it; if it is good, "
        "publish it under a new version",
        name, target.version()));
  }
}

store::Standing StandingOf(Draft& draft, const std::string& name, const store::Target& target) {
  store::Standing standing = draft.catalog().GetStanding(name, target.version());
  *standing.mutable_target() = target;
  *standing.mutable_updated() = draft.stamp();
  standing.set_withdrawn(false);
  return standing;
}

// Moves a route whose one split is the rollout's to the rollout's weight.
void Follow(Draft& draft, const v1::Rollout& rollout, store::Route& route) {
  const bool full = rollout.percent() == kFull;
  if (full || rollout.stage() == 1) {
    store::Standing standing = StandingOf(draft, route.name(), CandidateOf(route));
    if (full) {
      standing.set_stable_revision(draft.stamp().revision());
      standing.set_rollout_id(rollout.id());
    }
    draft.catalog().Put(route.name(), standing);
  }
  if (full) {
    *route.mutable_stable() = CandidateOf(route);
    route.clear_splits();
    route.clear_blocked_by();
  } else {
    // The range grows at one end only, so whoever has the candidate keeps it.
    route.mutable_splits(0)->set_end(std::lround(rollout.percent() * kBucketsPerPercent));
  }
  draft.PutRoute(route);
}

void SetStage(Draft& draft, v1::Rollout& rollout, int stage) {
  const double percent = rollout.stages(stage - 1);
  rollout.set_stage(stage);
  rollout.set_percent(percent);
  rollout.set_state(percent == kFull ? v1::Rollout::STATE_COMPLETED : v1::Rollout::STATE_LIVE);
  v1::Rollout::Step& step = *rollout.add_steps();
  step.set_percent(percent);
  *step.mutable_stamp() = draft.stamp();
  draft.catalog().Put(rollout);
}

}  // namespace

absl::Status CheckEnabled(const Catalog& catalog, const store::Route& route) {
  if (!IsOff(route)) return absl::OkStatus();
  return Error(Code::kFailedPrecondition, "{} is disabled in {}\n  enable it first: {}",
               route.name(), catalog.environment(), catalog.Command("enable " + route.name()));
}

absl::StatusOr<v1::Rollout> Start(Draft& draft, std::span<const store::Version> versions,
                                  const Schedule& schedule, Warnings& warnings) {
  ASSIGN_OR_RETURN(const Targets targets, TargetsOf(draft, versions));
  v1::Rollout rollout;
  std::vector<store::Route> routes;
  for (const auto& [name, target] : targets) {
    const store::Route& route = routes.emplace_back(draft.TakeRoute(name));
    RETURN_IF_ERROR(CheckNotLive(draft.catalog(), route));
    v1::Rollout::Member& member = *rollout.add_skills();
    member.set_name(name);
    member.set_version(target.version());
    member.set_replaced_by(target.replaced_by());
    member.set_previous_version(route.stable().version());
  }
  if (rollout.ByteSizeLong() > limits::kChunkBytes) {
    return Error(Code::kInvalidArgument,
                 "{} skills would roll out together, and their names and versions pass {} MiB",
                 targets.size(), limits::kChunkBytes / limits::kMiB);
  }
  WarnOfSurprises(draft.catalog(), targets, warnings);

  rollout.set_id(draft.NewRolloutId());
  rollout.set_salt(draft.NewSalt());
  rollout.set_by(schedule.by);
  rollout.mutable_stages()->Add(schedule.stages.begin(), schedule.stages.end());
  SetStage(draft, rollout, 1);
  for (size_t i = 0; i < routes.size(); ++i) {
    store::Route& route = routes[i];
    *route.add_splits()->mutable_target() = targets[i].second;
    route.set_salt(rollout.salt());
    route.set_by(rollout.by());
    route.set_rollout_id(rollout.id());
    route.set_rolled_back(false);
    Follow(draft, rollout, route);
  }
  return rollout;
}

absl::StatusOr<bool> Release(Draft& draft, const store::Version& version, Warnings& warnings) {
  const store::Route route = draft.TakeRoute(version.info().name());
  if (route.stable().version() == version.info().version()) return false;
  RETURN_IF_ERROR(Start(draft, {&version, 1}, {.stages = {kFull}}, warnings).status());
  if (IsOff(route)) {
    warnings.Add(fmt::format("{} stays disabled until you run: {}", route.name(),
                             draft.catalog().Command("enable " + route.name())));
  }
  return true;
}

void Advance(Draft& draft, v1::Rollout& rollout, int stage) {
  SetStage(draft, rollout, stage);
  for (const v1::Rollout::Member& member : rollout.skills()) {
    store::Route route = draft.TakeRoute(member.name());
    if (IsLive(route)) Follow(draft, rollout, route);
  }
}

void Substitute(Draft& draft, const store::Version& version) {
  Catalog& catalog = draft.catalog();
  const std::string& name = version.info().name();
  store::Route route = draft.TakeRoute(name);
  store::Target& place =
      IsLive(route) ? *route.mutable_splits(0)->mutable_target() : *route.mutable_stable();
  store::Standing leaving = StandingOf(draft, name, place);
  store::Standing coming = StandingOf(draft, name, TargetOf(version));
  leaving.set_withdrawn(true);
  if (IsLive(route)) {
    v1::Rollout rollout = catalog.FindRollout(route.rollout_id()).value_or(v1::Rollout());
    for (v1::Rollout::Member& member : *rollout.mutable_skills()) {
      if (member.name() != name) continue;
      member.set_version(version.info().version());
      catalog.Put(rollout);
    }
  } else {
    coming.set_stable_revision(leaving.stable_revision());
    coming.set_rollout_id(leaving.rollout_id());
    leaving.clear_stable_revision();
  }
  catalog.Put(name, leaving);
  catalog.Put(name, coming);
  place = coming.target();
  draft.PutRoute(route);
}

}  // namespace skilld::registry
