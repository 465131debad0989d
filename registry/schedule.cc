#include "registry/schedule.h"

#include <cmath>
#include <utility>

#include "proto/limits.h"
#include "proto/status.h"

namespace skilld::registry {

absl::StatusOr<Schedule> Schedule::Read(const google::protobuf::RepeatedField<double>& stages,
                                        v1::RouteBy by) {
  Schedule schedule;
  if (!v1::RouteBy_IsValid(by)) {
    return Error(Code::kInvalidArgument, "a rollout goes by user or by session");
  }
  if (by != v1::ROUTE_BY_UNSPECIFIED) schedule.by = by;
  if (stages.empty()) return schedule;
  if (std::cmp_greater(stages.size(), limits::kStages)) {
    return Error(Code::kInvalidArgument, "there are {} stages, and the limit is {}", stages.size(),
                 limits::kStages);
  }
  schedule.stages.clear();
  for (const double percent : stages) {
    const double buckets = std::round(percent * kBucketsPerPercent);
    const bool whole = std::abs((percent * kBucketsPerPercent) - buckets) < 1e-6;  // Never a NaN.
    if (!whole || buckets < 1 || buckets > router::kBuckets) {
      return Error(Code::kInvalidArgument,
                   "a stage is a percentage from 0.01 to 100 in steps of 0.01, and {} is not",
                   percent);
    }
    if (!schedule.stages.empty() && buckets / kBucketsPerPercent <= schedule.stages.back()) {
      return Error(Code::kInvalidArgument, "stages must rise, but {} follows {}", percent,
                   schedule.stages.back());
    }
    schedule.stages.push_back(buckets / kBucketsPerPercent);
  }
  if (schedule.stages.back() < kFull) schedule.stages.push_back(kFull);
  return schedule;
}

std::string Schedule::Flags() const {
  std::string flags = by == v1::ROUTE_BY_SESSION ? " --by session" : "";
  if (stages != Schedule().stages) flags += fmt::format(" --stages {}", fmt::join(stages, ","));
  return flags;
}

}  // namespace skilld::registry
