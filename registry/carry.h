#pragma once

#include <vector>

#include <absl/status/statusor.h>

#include "registry/advance.h"
#include "registry/catalog.h"
#include "skilld/v1/registry.pb.h"

namespace skilld::registry {

// The versions that a rollout with `from_environment` takes from there. With `all`, perhaps none.
absl::StatusOr<std::vector<v1::VersionName>> VersionsToCarry(Catalog& here,
                                                             const v1::StartRolloutRequest& request,
                                                             Warnings& warnings);

}  // namespace skilld::registry
