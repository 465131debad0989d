#include "router/labels.h"

#include <algorithm>
#include <utility>

#include "proto/limits.h"
#include "proto/status.h"

namespace skilld::router {

Labels::Labels(const v1::Skill& skill)
    : group_(skill.group()), tags_(skill.tags().begin(), skill.tags().end()), kind_(skill.kind()) {
  std::ranges::sort(tags_);
}

bool Labels::Match(const v1::Filter& filter) const {
  const auto has = [&](const std::string& tag) { return std::ranges::binary_search(tags_, tag); };
  return (filter.group().empty() || filter.group() == group_) &&
         (filter.kind() == v1::Skill::KIND_UNSPECIFIED || filter.kind() == kind_) &&
         std::ranges::all_of(filter.tags(), has);
}

absl::Status CheckFilter(const v1::Filter& filter) {
  if (std::cmp_less_equal(filter.tags_size(), limits::kFilterTags)) return absl::OkStatus();
  return Error(Code::kInvalidArgument, "the filter has {} tags, and the limit is {}",
               filter.tags_size(), limits::kFilterTags);
}

}  // namespace skilld::router
