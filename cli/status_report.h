#pragma once

#include <string>

#include "cli/session.h"
#include "skilld/v1/registry.pb.h"

namespace skilld::cli {

// A report shows every live rollout, and this many finished ones.
inline constexpr int kFinishedRolloutsShown = 10;

// Prints the rollouts of the skill `name`, or of the whole environment if it is empty.
void PrintStatus(Session& session, const std::string& name,
                 const v1::ListRolloutsResponse& response);

}  // namespace skilld::cli
