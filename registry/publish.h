#pragma once

#include <span>
#include <vector>

#include <absl/status/statusor.h>

#include "registry/draft.h"
#include "registry/submission.h"
#include "skilld/v1/registry.pb.h"

namespace skilld::registry {

// Stores each submission as a version and, if asked, releases or applies it. The reply starts with
// an entry for each, in order, and the result has why each was refused, or OK. With `keep_going`, a
// refused one edits nothing; without it, the draft is then to be dropped.
absl::StatusOr<std::vector<absl::Status>> DecidePublish(Draft& draft,
                                                        const v1::PublishRequest& options,
                                                        std::span<const Submission> submissions,
                                                        v1::PublishResponse& reply);

}  // namespace skilld::registry
