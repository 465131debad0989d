#pragma once

#include <string_view>

#include <absl/status/status.h>

#include "skilld/v1/router.pb.h"

namespace skilld::cli {

// Reads protobuf JSON into `request`, which must be empty.
absl::Status ParseRequest(std::string_view json, v1::ResolveRequest& request);

}  // namespace skilld::cli
