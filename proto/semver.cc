#include "proto/semver.h"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <re2/re2.h>

namespace skilld {
namespace {

constexpr size_t kMaxLength = 128;

// A longer number is a greater one, so its length goes first.
std::string NumberKey(std::string_view digits) {
  return fmt::format("{:03}{}", digits.size(), digits);
}

}  // namespace

std::optional<SemVer> SemVer::Parse(std::string_view text) {
  static const RE2 kPattern(
      fmt::format(R"([vV]?({0})(?:\.({0})(?:\.({0})(?:-({1}(?:\.{1})*))?(?:\+[0-9A-Za-z.-]+)?)?)?)",
                  "0|[1-9][0-9]{0,17}", "(?:0|[1-9][0-9]*|[0-9]*[A-Za-z-][0-9A-Za-z-]*)"));
  SemVer version;
  std::string minor;
  std::string patch;
  if (text.size() > kMaxLength ||
      !RE2::FullMatch({text.data(), text.size()}, kPattern, &version.major, &minor, &patch,
                      &version.prerelease)) {
    return std::nullopt;
  }
  if (!minor.empty()) version.minor = std::stoull(minor);
  if (!patch.empty()) version.patch = std::stoull(patch);
  return version;
}

std::string SemVer::ToString() const {
  return fmt::format("{}.{}.{}{}{}", major, minor, patch, prerelease.empty() ? "" : "-",
                     prerelease);
}

std::string SemVer::SortKey() const {
  std::string key;
  for (const uint64_t number : {major, minor, patch}) key += NumberKey(std::to_string(number));
  if (prerelease.empty()) return key + '~';
  // "!" sorts below every character of an identifier, and "#" puts numbers before words.
  for (const absl::string_view piece : absl::StrSplit(prerelease, '.')) {
    const std::string identifier(piece);
    const bool numeric = std::ranges::all_of(identifier, absl::ascii_isdigit);
    key += numeric ? "!#" + NumberKey(identifier) : "!$" + identifier;
  }
  return key;
}

}  // namespace skilld
