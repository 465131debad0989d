#pragma once

#include <vector>

#include "registry/registry.h"
#include "server/call.h"

namespace skilld::server {

// The call table: every method of skilld.v1.Router and skilld.v1.Registry. The registry must
// outlive it.
std::vector<Call> ApiCalls(registry::Registry& registry);

}  // namespace skilld::server
