#pragma once

#include <vector>

#include <absl/status/statusor.h>

#include "cli/arguments.h"
#include "skilld/v1/rollout.pb.h"

// The flags that shape a new canary.
namespace skilld::cli {

inline constexpr Flag kStagesFlag{"--stages", "LIST", "Rising percentages. Default: 5,30,100"};
inline constexpr Flag kByFlag{"--by", "ID", "Split callers by user or by session. Default: user"};

absl::StatusOr<std::vector<double>> ReadStages(const Arguments& arguments);
absl::StatusOr<v1::RouteBy> ReadRouteBy(const Arguments& arguments);

template <typename Request>
absl::Status ReadRolloutFlags(const Arguments& arguments, Request& request) {
  ASSIGN_OR_RETURN(const v1::RouteBy by, ReadRouteBy(arguments));
  ASSIGN_OR_RETURN(const std::vector<double> stages, ReadStages(arguments));
  request.set_by(by);
  request.mutable_stages()->Add(stages.begin(), stages.end());
  return absl::OkStatus();
}

}  // namespace skilld::cli
