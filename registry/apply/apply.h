#pragma once

#include <span>

#include <absl/status/status.h>

#include "registry/draft.h"
#include "registry/item.h"
#include "skilld/v1/registry.pb.h"

namespace skilld::registry {

// Stores the items and moves the environment towards them. Trouble with one refuses it and those
// linked to it, and the rest go ahead; an error is trouble with the request itself.
absl::Status DecideApply(Draft& draft, const v1::Apply& options, std::span<Item> items,
                         v1::PublishResponse& reply);

}  // namespace skilld::registry
