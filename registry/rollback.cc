#include <string>

#include "proto/status.h"
#include "registry/decisions.h"
#include "registry/dependencies.h"
#include "registry/lookup.h"
#include "registry/undo.h"

namespace skilld::registry {
namespace {

absl::Status CheckCanReturn(Catalog& catalog, const store::Route& route,
                            const std::string& version) {
  if (route.stable().version() == version) return absl::OkStatus();
  const store::Standing standing = catalog.GetStanding(route.name(), version);
  const char* obstacle = nullptr;
  if (standing.stable_revision() == 0)
    obstacle = standing.withdrawn() ? "was withdrawn" : "has never been stable";
  if (CandidateOf(route).version() == version) obstacle = "is the candidate";
  if (standing.rolled_back()) obstacle = "was rolled back";
  if (obstacle == nullptr) return absl::OkStatus();
  return Error(Code::kFailedPrecondition,
               "{} {} {} in {}, so a rollback cannot go to it\n"
               "  see which versions were stable: {}\n  or serve it anyway:             {}",
               route.name(), version, obstacle, catalog.environment(),
               catalog.Command("history " + route.name()),
               catalog.Command(fmt::format("release {}@{}", route.name(), version)));
}

std::string EarlierVersion(Catalog& catalog, const std::string& name) {
  const std::string stable = catalog.GetRoute(name).stable().version();
  const auto earlier =
      catalog.FindFallback(name, catalog.GetStanding(name, stable).stable_revision());
  return earlier ? earlier->target().version() : "";
}

}  // namespace

absl::Status DecideRollback(Draft& draft, const v1::RollbackRequest& request,
                            v1::WriteResponse& reply) {
  Catalog& catalog = draft.catalog();
  Warnings& warnings = *reply.mutable_warnings();
  const std::string& name = request.name();
  std::string to;
  if (!request.to_version().empty()) {
    ASSIGN_OR_RETURN(const auto version, RequireContent(catalog, name, request.to_version()));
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

  v1::Rollout undone;
  if (!to.empty()) {
    RETURN_IF_ERROR(CheckCanReturn(catalog, route, to));
    ASSIGN_OR_RETURN(undone, ReturnTo(draft, name, to, Undoing::kRollBack, warnings));
  } else if (!route.rolled_back()) {
    ASSIGN_OR_RETURN(undone, UndoLatest(draft, name, Undoing::kRollBack, warnings));
  } else if (catalog.FindRollout(route.rollout_id()).value_or(undone).state() ==
             v1::Rollout::STATE_WITHDRAWN) {
    warnings.Add(fmt::format(
        "the latest rollout of {} was already taken back, by an apply or for a dependency", name));
  }
  if (undone.id() != 0) *reply.mutable_rollout() = std::move(undone);
  ASSIGN_OR_RETURN(const auto moved, TakeBackDependents(draft, /*may_go_back=*/true,
                                                        to.empty() ? "" : name, warnings));
  ReportServing(catalog, name, moved, reply);
  reply.set_earlier_version(EarlierVersion(catalog, name));
  return absl::OkStatus();
}

}  // namespace skilld::registry
