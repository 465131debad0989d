#include "cli/rollout_flags.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include "proto/names.h"

namespace skilld::cli {

absl::StatusOr<std::vector<double>> ReadStages(const Arguments& arguments) {
  std::vector<double> stages;
  if (!arguments.Has(kStagesFlag)) return stages;
  const std::string list = arguments.Value(kStagesFlag);
  for (const absl::string_view stage : absl::StrSplit(list, ',')) {
    if (!absl::SimpleAtod(absl::StripSuffix(stage, "%"), &stages.emplace_back())) {
      return UsageError("--stages is {}, which is not a list such as 5,30,100", Quote(list));
    }
  }
  return stages;
}

absl::StatusOr<v1::RouteBy> ReadRouteBy(const Arguments& arguments) {
  if (!arguments.Has(kByFlag)) return v1::ROUTE_BY_UNSPECIFIED;
  const std::string by = arguments.Value(kByFlag);
  if (by != "user" && by != "session") return UsageError("--by takes user or session");
  return by == "user" ? v1::ROUTE_BY_USER : v1::ROUTE_BY_SESSION;
}

}  // namespace skilld::cli
