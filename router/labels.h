#pragma once

#include <string>
#include <vector>

#include <absl/status/status.h>

#include "skilld/v1/skill.pb.h"

namespace skilld::router {

// What a filter looks at in a skill.
class Labels {
 public:
  explicit Labels(const v1::Skill& skill);

  bool Match(const v1::Filter& filter) const;

 private:
  std::string group_;
  std::vector<std::string> tags_;  // Sorted.
  v1::Skill::Kind kind_;
};

absl::Status CheckFilter(const v1::Filter& filter);

}  // namespace skilld::router
