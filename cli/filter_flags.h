#pragma once

#include <absl/status/statusor.h>

#include "cli/arguments.h"
#include "skilld/v1/skill.pb.h"

// The flags that narrow a list of skills.
namespace skilld::cli {

inline constexpr Flag kGroupFlag{"--group", "GROUP", "Only skills in this group"};
inline constexpr Flag kTagFlag{"--tag", "TAG",
                               "Only skills with this tag; repeat it to ask for more"};
inline constexpr Flag kKindFlag{"--kind", "KIND", "tool, knowledge, cognitive or collaborative"};

absl::StatusOr<v1::Filter> ReadFilter(const Arguments& arguments);

// Leaves the request's filter unset if none of the flags is given.
template <typename Request>
absl::Status ReadFilterFlags(const Arguments& arguments, Request& request) {
  ASSIGN_OR_RETURN(const v1::Filter filter, ReadFilter(arguments));
  if (filter.ByteSizeLong() > 0) *request.mutable_filter() = filter;
  return absl::OkStatus();
}

}  // namespace skilld::cli
