#include "registry/undo.h"

#include "proto/status.h"
#include "registry/lookup.h"

namespace skilld::registry {
namespace {

void FallBack(Catalog& catalog, store::Route& route, const store::Standing& from,
              const std::string& previous, Warnings& warnings) {
  route.clear_stable();
  route.clear_blocked_by();
  if (const auto fallback = catalog.FindFallback(route.name(), from.stable_revision())) {
    *route.mutable_stable() = fallback->target();
  }
  if (catalog.GetStanding(route.name(), previous).rolled_back()) {
    warnings.Add(fmt::format(
        "{} {} was stable before, but has itself been rolled back; to serve it anyway: {}",
        route.name(), previous,
        catalog.Command(fmt::format("release {}@{}", route.name(), previous))));
  }
}

void TakeBack(Draft& draft, const v1::Rollout& rollout, const v1::Rollout::Member& member,
              Undoing undoing, Warnings& warnings) {
  Catalog& catalog = draft.catalog();
  const std::string& name = member.name();
  store::Route route = draft.TakeRoute(name);
  const bool live = rollout.state() == v1::Rollout::STATE_LIVE;
  store::Standing standing =
      catalog.GetStanding(name, (live ? CandidateOf(route) : route.stable()).version());
  if (live) {
    route.clear_splits();
  } else if (!IsLive(route) && route.has_stable() && standing.rollout_id() == rollout.id()) {
    FallBack(catalog, route, standing, member.previous_version(), warnings);
  } else {
    if (!route.rolled_back() || route.rollout_id() != rollout.id()) {
      warnings.Add(
          fmt::format("{} went out in the same rollout, but has moved on and stays (serving: {})",
                      name, Describe(ServingOf(route))));
    }
    return;
  }
  // A skill that was being replaced has no version to blame.
  if (undoing == Undoing::kRollBack && !standing.target().version().empty()) {
    standing.set_rolled_back(true);
  } else {
    standing.set_withdrawn(true);
    if (!live) standing.clear_stable_revision();
  }
  *standing.mutable_updated() = draft.stamp();
  catalog.Put(name, standing);
  route.set_rolled_back(true);
  draft.PutRoute(route);
}

}  // namespace

absl::StatusOr<v1::Rollout> UndoLatest(Draft& draft, const std::string& name, Undoing undoing,
                                       Warnings& warnings) {
  Catalog& catalog = draft.catalog();
  const store::Route route = catalog.GetRoute(name);
  const uint64_t id = IsLive(route)
                          ? route.rollout_id()
                          : catalog.GetStanding(name, route.stable().version()).rollout_id();
  std::optional<v1::Rollout> rollout = catalog.FindRollout(id);
  RETURN_IF_ERROR(catalog.status());
  if (!rollout) return Error(Code::kDataLoss, "rollout {} of {} is missing", id, name);

  const bool alone = undoing == Undoing::kWithdrawAlone && !IsLive(route);
  for (const v1::Rollout::Member& member : rollout->skills()) {
    if (!alone || member.name() == name) TakeBack(draft, *rollout, member, undoing, warnings);
  }
  if (alone && rollout->skills_size() > 1) return *std::move(rollout);
  rollout->set_state(undoing == Undoing::kRollBack ? v1::Rollout::STATE_ROLLED_BACK
                                                   : v1::Rollout::STATE_WITHDRAWN);
  rollout->set_percent(0);
  *rollout->add_steps()->mutable_stamp() = draft.stamp();
  catalog.Put(*rollout);
  return *std::move(rollout);
}

absl::StatusOr<v1::Rollout> ReturnTo(Draft& draft, const std::string& name,
                                     const std::string& version, Undoing undoing,
                                     Warnings& warnings) {
  v1::Rollout first;
  for (store::Route route = draft.catalog().GetRoute(name);
       IsLive(route) || (route.has_stable() && route.stable().version() != version);
       route = draft.catalog().GetRoute(name)) {
    ASSIGN_OR_RETURN(v1::Rollout undone, UndoLatest(draft, name, undoing, warnings));
    if (first.id() == 0) first = std::move(undone);
  }
  return first;
}

}  // namespace skilld::registry
