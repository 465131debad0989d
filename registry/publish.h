#pragma once

#include <span>
#include <vector>

#include <absl/status/statusor.h>

#include "registry/draft.h"
#include "registry/upload.h"
#include "skilld/v1/registry.pb.h"

namespace skilld::registry {

// Gives each submission a version and, if asked, releases it. The reply gets one entry for each,
// in order, and so does the result: why it was refused, or OK. A refused one edits nothing.
//
// The reply is logged, so it holds nothing that the reader said about the files.
absl::StatusOr<std::vector<absl::Status>> DecidePublish(Draft& draft,
                                                        const v1::PublishRequest& options,
                                                        std::span<const Submission> submissions,
                                                        v1::PublishResponse& reply);

}  // namespace skilld::registry
