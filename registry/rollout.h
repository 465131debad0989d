#pragma once

#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "registry/draft.h"
#include "skilld/v1/registry.pb.h"

// The decisions that move traffic forward, and the switch that stops it.
namespace skilld::registry {

absl::Status DecideStartRollout(Draft& draft, const v1::StartRolloutRequest& request,
                                v1::WriteResponse& reply);

absl::Status DecidePromote(Draft& draft, const v1::PromoteRequest& request,
                           v1::WriteResponse& reply);

absl::Status DecideRelease(Draft& draft, const v1::ReleaseRequest& request,
                           v1::WriteResponse& reply);

absl::Status DecideDisable(Draft& draft, const v1::SwitchRequest& request,
                           v1::WriteResponse& reply);

absl::Status DecideEnable(Draft& draft, const v1::SwitchRequest& request, v1::WriteResponse& reply);

using Warnings = google::protobuf::RepeatedPtrField<std::string>;

// Makes one version stable, and returns false if it already was. A failure edits nothing.
absl::StatusOr<bool> ReleaseVersion(Draft& draft, const store::Version& version,
                                    Warnings& warnings);

}  // namespace skilld::registry
