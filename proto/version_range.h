#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "proto/semver.h"

namespace skilld {

// A set of versions, in npm's notation: "1.2.3", "1.x", "^1.2", "~1.2.3", ">=1.0 <2", "1.0 - 1.4",
// "*", and alternatives joined by "||". A comma joins like a space, and "==" is "=".
//
// A prerelease is in a range if it sorts inside it, but never counts as below the release that an
// upper bound excludes: 2.0.0-rc.1 is not in "^1.2" or "<2".
class VersionRange {
 public:
  // Nothing if `text` is no range.
  static std::optional<VersionRange> Parse(std::string_view text);

  bool Contains(const SemVer& version) const;

 private:
  // SemVer::SortKey() is in [low, high).
  struct Interval {
    std::string low;
    std::string high;
  };

  std::vector<Interval> alternatives_;
};

}  // namespace skilld
