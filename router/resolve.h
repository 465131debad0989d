#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "router/snapshot.h"
#include "skilld/v1/router.pb.h"

namespace skilld::router {

// What one caller gets. It points into the snapshot and the request, and must not outlive them.
struct Resolution {
  struct Served {
    const Route* route;
    const ServedVersion* version;
    v1::Skill::Reason reason;
    const Route* required_by = nullptr;  // Null unless it came along unasked.
  };
  struct Omitted {
    std::string_view name;
    v1::Omitted::Reason reason;
  };

  uint64_t revision = 0;
  v1::View view = v1::VIEW_DEFINITION;
  std::vector<Served> skills;
  std::vector<Omitted> omitted;
};

// Chooses a version of each skill, and adds what they depend on. A pure function.
absl::StatusOr<Resolution> Resolve(const Snapshot& snapshot, const v1::ResolveRequest& request);

}  // namespace skilld::router
