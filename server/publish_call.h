#pragma once

#include "registry/registry.h"
#include "server/call.h"

namespace skilld::server {

// Registry.Publish: gathers the upload, within a memory budget that all publishes share, and
// spreads the results over messages that a stock client can take.
Call PublishCall(registry::Registry& registry);

}  // namespace skilld::server
