#pragma once

#include <functional>

#include <absl/status/status.h>

#include "registry/catalog.h"
#include "skilld/v1/registry.pb.h"
#include "storage/store.h"

// The Registry service's reads. Each adds to a reply that already has its revision and etag.
namespace skilld::registry {

struct Source {
  Catalog& catalog;
  const storage::Store& store;
};

absl::Status Answer(Source source, const v1::GetSkillRequest& request, v1::GetSkillResponse& reply);

absl::Status Answer(Source source, const v1::ListSkillsRequest& request,
                    v1::ListSkillsResponse& reply);

absl::Status Answer(Source source, const v1::ListVersionsRequest& request,
                    v1::ListVersionsResponse& reply);

absl::Status Answer(Source source, const v1::ListEnvironmentsRequest& request,
                    v1::ListEnvironmentsResponse& reply);

absl::Status Answer(Source source, const v1::GetRolloutRequest& request,
                    v1::GetRolloutResponse& reply);

absl::Status Answer(Source source, const v1::ListRolloutsRequest& request,
                    v1::ListRolloutsResponse& reply);

// Returns false once the caller has gone.
using SendFiles = std::function<bool(const v1::FetchFilesResponse&)>;

absl::Status StreamFiles(Source source, const v1::FetchFilesRequest& request,
                         const SendFiles& send);

}  // namespace skilld::registry
