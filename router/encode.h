#pragma once

#include <string>

#include <absl/status/statusor.h>

#include "router/resolve.h"
#include "router/snapshot.h"
#include "skilld/v1/router.pb.h"

// Writes replies in protobuf's wire format, copying each version's bytes as they are.
namespace skilld::router {

// The serialized v1::ResolveResponse. OUT_OF_RANGE, saying how to narrow the request, if a stock
// client could not receive it.
absl::StatusOr<std::string> EncodeResolve(const Snapshot& snapshot,
                                          const v1::ResolveRequest& request);

// The serialized v1::BatchResolveResponse.
absl::StatusOr<std::string> EncodeBatchResolve(const Snapshot& snapshot,
                                               const v1::BatchResolveRequest& batch);

}  // namespace skilld::router
