#include "proto/status.h"
#include "registry/decisions.h"
#include "registry/dependencies.h"
#include "registry/lookup.h"

namespace skilld::registry {
namespace {

void SetState(Draft& draft, store::Route route, store::Route::State state) {
  if (route.state() == state) return;
  route.set_state(state);
  draft.PutRoute(route);
}

}  // namespace

absl::Status DecideDisable(Draft& draft, const v1::SwitchRequest& request,
                           v1::WriteResponse& reply) {
  const std::string& name = request.name();
  ASSIGN_OR_RETURN(const store::Route route, draft.TakeNamedRoute(name, "disable " + name));
  SetState(draft, route, store::Route::STATE_DISABLED);
  // Its dependents wait for it, so that enabling it brings them back as they were.
  ASSIGN_OR_RETURN(const auto moved,
                   TakeBackDependents(draft, /*may_go_back=*/false, "", *reply.mutable_warnings()));
  ReportServing(draft.catalog(), name, moved, reply);
  return absl::OkStatus();
}

absl::Status DecideDeprecate(Draft& draft, const v1::SwitchRequest& request,
                             v1::WriteResponse& reply) {
  const std::string& name = request.name();
  ASSIGN_OR_RETURN(const store::Route route, draft.TakeNamedRoute(name, "deprecate " + name));
  RETURN_IF_ERROR(CheckEnabled(draft.catalog(), route));
  SetState(draft, route, store::Route::STATE_DEPRECATED);
  ReportServing(draft.catalog(), name, {}, reply);
  return absl::OkStatus();
}

absl::Status DecideEnable(Draft& draft, const v1::SwitchRequest& request,
                          v1::WriteResponse& reply) {
  const std::string& name = request.name();
  ASSIGN_OR_RETURN(const store::Route route, draft.TakeNamedRoute(name, "enable " + name));
  SetState(draft, route, store::Route::STATE_ACTIVE);
  ASSIGN_OR_RETURN(const auto moved, CheckRanges(draft, *reply.mutable_warnings()));
  ReportServing(draft.catalog(), name, moved, reply);
  return absl::OkStatus();
}

}  // namespace skilld::registry
