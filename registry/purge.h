#pragma once

#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "registry/draft.h"
#include "skilld/v1/registry.pb.h"
#include "storage/store.h"

namespace skilld::registry {

// What purging a version would erase, and who else has the rest.
struct Holdings {
  std::vector<std::string> sole_blobs;
  v1::PurgeResponse sharing;  // Only the sharers are set.
};

// Reads the file list of every version in the store, so call it outside the writer's lock. The
// result holds for as long as nothing is published or purged.
absl::StatusOr<Holdings> FindHoldings(Catalog& catalog, const storage::Store& store,
                                      const store::Version& version);

// Leaves a tombstone, and takes the version out of every environment's history.
absl::Status DecidePurge(Draft& draft, const v1::PurgeRequest& request, const Holdings& holdings,
                         v1::PurgeResponse& reply);

}  // namespace skilld::registry
