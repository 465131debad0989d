#pragma once

#include <absl/status/status.h>

#include "registry/draft.h"
#include "skilld/v1/registry.pb.h"

namespace skilld::registry {

// Undoes the skill's latest rollout, or with `to_version` every rollout since that version was
// stable. Each version taken away is marked, and no rollback ever lands on a marked one.
absl::Status DecideRollback(Draft& draft, const v1::RollbackRequest& request,
                            v1::WriteResponse& reply);

}  // namespace skilld::registry
