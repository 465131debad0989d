#pragma once

#include <absl/status/status.h>

#include "registry/draft.h"
#include "skilld/v1/registry.pb.h"

// What each write to routes does to a draft; registry.proto says what that means for a caller.
namespace skilld::registry {

// rollout.cc
absl::Status DecideStartRollout(Draft& draft, const v1::StartRolloutRequest& request,
                                v1::WriteResponse& reply);
absl::Status DecidePromote(Draft& draft, const v1::PromoteRequest& request,
                           v1::WriteResponse& reply);
absl::Status DecideRelease(Draft& draft, const v1::ReleaseRequest& request,
                           v1::WriteResponse& reply);

// rollback.cc
absl::Status DecideRollback(Draft& draft, const v1::RollbackRequest& request,
                            v1::WriteResponse& reply);

// switches.cc
absl::Status DecideDisable(Draft& draft, const v1::SwitchRequest& request,
                           v1::WriteResponse& reply);
absl::Status DecideDeprecate(Draft& draft, const v1::SwitchRequest& request,
                             v1::WriteResponse& reply);
absl::Status DecideEnable(Draft& draft, const v1::SwitchRequest& request, v1::WriteResponse& reply);

}  // namespace skilld::registry
