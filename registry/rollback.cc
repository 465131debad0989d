#include "registry/rollback.h"

#include <set>
#include <string>

#include "proto/status.h"
#include "registry/lookup.h"

namespace skilld::registry {
namespace {

// One rollback: the rollouts that it undoes, and the skills that go back with the named one.
class Undoing {
 public:
  Undoing(Draft& draft, v1::WriteResponse& reply)
      : draft_(draft), catalog_(draft.catalog()), reply_(reply) {}

  absl::Status Undo(uint64_t rollout_id) {
    std::optional<v1::Rollout> rollout = catalog_.FindRollout(rollout_id);
    if (!rollout) return Error(Code::kDataLoss, "rollout {} is missing", rollout_id);
    for (const v1::Rollout::Member& member : rollout->skills()) {
      RETURN_IF_ERROR(TakeBack(*rollout, member));
    }
    rollout->set_state(v1::Rollout::STATE_ROLLED_BACK);
    rollout->set_percent(0);
    *rollout->add_steps()->mutable_stamp() = draft_.stamp();
    catalog_.Put(*rollout);
    if (!reply_.has_rollout()) *reply_.mutable_rollout() = *std::move(rollout);
    return absl::OkStatus();
  }

  // Undoes rollouts of `name` until `version` is all that it serves.
  absl::Status ReturnTo(const std::string& name, const std::string& version) {
    store::Route route = catalog_.GetRoute(name);
    if (route.stable().version() != version) RETURN_IF_ERROR(CheckCanReturn(route, version));
    if (IsLive(route)) RETURN_IF_ERROR(Undo(route.rollout_id()));
    while (route.stable().version() != version) {
      RETURN_IF_ERROR(Undo(catalog_.GetStanding(name, route.stable().version()).rollout_id()));
      RETURN_IF_ERROR(catalog_.status());
      route = catalog_.GetRoute(name);
    }
    return absl::OkStatus();
  }

  // Says what is now served, `name` first.
  void Report(const std::string& name) {
    const store::Route route = catalog_.GetRoute(name);
    *reply_.add_skills() = ServingOf(route);
    taken_back_.erase(name);
    for (const std::string& other : taken_back_) {
      *reply_.add_skills() = ServingOf(catalog_.GetRoute(other));
    }
    const store::Standing stable = catalog_.GetStanding(name, route.stable().version());
    if (const auto earlier = catalog_.FindFallback(name, stable.stable_revision())) {
      reply_.set_earlier_version(earlier->target().version());
    }
  }

 private:
  absl::Status TakeBack(const v1::Rollout& rollout, const v1::Rollout::Member& member) {
    ASSIGN_OR_RETURN(store::Route route, draft_.TakeRoute(member.name()));
    store::Standing standing = catalog_.GetStanding(member.name(), member.version());
    if (rollout.state() == v1::Rollout::STATE_LIVE) {
      route.clear_splits();
    } else if (!IsLive(route) && route.stable().version() == member.version() &&
               standing.rollout_id() == rollout.id()) {
      FallBack(route, standing, member.previous_version());
    } else {
      if (!standing.rolled_back()) {
        reply_.add_warnings(
            fmt::format("{} went out in the same rollout, but has moved on and stays (serving: {})",
                        member.name(), Describe(ServingOf(route))));
      }
      return absl::OkStatus();
    }
    standing.set_rolled_back(true);
    *standing.mutable_updated() = draft_.stamp();
    catalog_.Put(member.name(), standing);
    route.set_rolled_back(true);
    draft_.PutRoute(route);
    taken_back_.insert(member.name());
    return absl::OkStatus();
  }

  void FallBack(store::Route& route, const store::Standing& from, const std::string& previous) {
    route.clear_stable();
    if (const auto fallback = catalog_.FindFallback(route.name(), from.stable_revision())) {
      *route.mutable_stable() = fallback->target();
    }
    if (!previous.empty() && route.stable().version() != previous) {
      reply_.add_warnings(fmt::format(
          "{} {} was stable before, but has itself been rolled back; to serve it anyway: {}",
          route.name(), previous,
          catalog_.Command(fmt::format("release {}@{}", route.name(), previous))));
    }
  }

  absl::Status CheckCanReturn(const store::Route& route, const std::string& version) {
    const store::Standing standing = catalog_.GetStanding(route.name(), version);
    const char* obstacle = nullptr;
    if (standing.stable_revision() == 0) obstacle = "has never been stable";
    if (ServingOf(route).candidate_version() == version) obstacle = "is the candidate";
    if (standing.rolled_back()) obstacle = "was rolled back";
    if (obstacle == nullptr) return absl::OkStatus();
    return Error(Code::kFailedPrecondition,
                 "{} {} {} in {}, so a rollback cannot go to it\n"
                 "  see which versions were stable: {}\n  or serve it anyway:             {}",
                 route.name(), version, obstacle, catalog_.environment(),
                 catalog_.Command("history " + route.name()),
                 catalog_.Command(fmt::format("release {}@{}", route.name(), version)));
  }

  Draft& draft_;
  Catalog& catalog_;
  v1::WriteResponse& reply_;
  std::set<std::string> taken_back_;
};

}  // namespace

absl::Status DecideRollback(Draft& draft, const v1::RollbackRequest& request,
                            v1::WriteResponse& reply) {
  Catalog& catalog = draft.catalog();
  const std::string& name = request.name();
  std::string to;
  if (!request.to_version().empty()) {
    ASSIGN_OR_RETURN(const auto version, RequireVersion(catalog, name, request.to_version()));
    to = version.info().version();
  }
  ASSIGN_OR_RETURN(
      const store::Route route,
      draft.TakeNamedRoute(name, "rollback " + name + (to.empty() ? "" : " --to " + to)));
  if (route.rollout_id() == 0) {
    return Error(Code::kFailedPrecondition,
                 "{} has never been released or rolled out in {}, so there is nothing to undo",
                 name, catalog.environment());
  }

  Undoing undoing(draft, reply);
  if (!to.empty()) {
    RETURN_IF_ERROR(undoing.ReturnTo(name, to));
  } else if (!route.rolled_back()) {
    RETURN_IF_ERROR(undoing.Undo(route.rollout_id()));
  }
  undoing.Report(name);
  return absl::OkStatus();
}

}  // namespace skilld::registry
