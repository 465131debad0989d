#pragma once

#include <string>
#include <vector>

#include "server/call.h"

namespace skilld::server {

// Server reflection, v1 and v1alpha, listing `services`. gRPC's own cannot ask for a token.
std::vector<Call> ReflectionCalls(const std::vector<std::string>& services);

}  // namespace skilld::server
