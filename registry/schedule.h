#pragma once

#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "router/bucket.h"
#include "skilld/v1/rollout.pb.h"

namespace skilld::registry {

inline constexpr double kFull = 100;
inline constexpr double kBucketsPerPercent = router::kBuckets / kFull;

// How a rollout goes.
struct Schedule {
  // Checks what a request asks for, and fills in the defaults.
  static absl::StatusOr<Schedule> Read(const google::protobuf::RepeatedField<double>& stages,
                                       v1::RouteBy by);

  // The flags that ask skillctl for it, each after a space.
  std::string Flags() const;

  std::vector<double> stages = {5, 30, 100};
  v1::RouteBy by = v1::ROUTE_BY_USER;
};

}  // namespace skilld::registry
