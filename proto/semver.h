#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace skilld {

// A semantic version. Build metadata ("+abc") is no part of it.
struct SemVer {
  // Reads a version as people write it: "1.10" is 1.10.0, "2" is 2.0.0 and "v1.2.3" is 1.2.3.
  // Returns nothing for any other text, such as a date.
  static std::optional<SemVer> Parse(std::string_view text);

  std::string ToString() const;

  // Text whose byte order is the versions' order of precedence.
  std::string SortKey() const;

  SemVer NextPatch() const { return {major, minor, patch + 1}; }

  static constexpr uint64_t kLargestPart = 999'999'999'999'999'999;

  uint64_t major = 0;
  uint64_t minor = 0;
  uint64_t patch = 0;
  std::string prerelease;
};

}  // namespace skilld
