#include "proto/version_range.h"

#include <algorithm>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <re2/re2.h>

namespace skilld {
namespace {

constexpr size_t kMaxLength = 1024;
constexpr const char* kAboveAll = "~";  // Sort keys start with a digit.

// A version that may stop short: "1.2" and "1.2.x" give two parts, and "*" none.
struct Partial {
  SemVer version;
  int parts = 0;
};

std::optional<Partial> ParsePartial(const std::string& text) {
  static const RE2 kWildcard(R"((?:([vV]?\d+(?:\.\d+)?)\.|[vV]?)[xX*](?:\.[xX*]){0,2})");
  std::string numbers = text;
  if (RE2::FullMatch(text, kWildcard, &numbers) && numbers.empty()) return Partial{};
  const std::optional<SemVer> version = SemVer::Parse(numbers);
  if (!version) return std::nullopt;
  return Partial{*version, std::min(3, 1 + static_cast<int>(std::ranges::count(numbers, '.')))};
}

// The first release that differs from `version` in its first `parts` numbers.
SemVer Next(const SemVer& version, int parts) {
  if (parts == 1) return {version.major + 1};
  return parts == 2 ? SemVer{version.major, version.minor + 1} : version.NextPatch();
}

// The upper bound that excludes `version`, and with a release its prereleases too.
std::string Below(SemVer version) {
  if (version.prerelease.empty()) version.prerelease = "0";
  return version.SortKey();
}

std::string JustAbove(const SemVer& version) { return version.SortKey() + '\0'; }

// How many leading numbers an operator holds fixed.
int FixedParts(std::string_view op, const Partial& bound) {
  if (op.starts_with('~')) return std::min(bound.parts, 2);
  if (op != "^") return bound.parts;
  return std::min(bound.parts, bound.version.major > 0 ? 1 : bound.version.minor > 0 ? 2 : 3);
}

std::string Low(std::string_view op, const Partial& bound) {
  if (op.starts_with('<')) return "";
  if (bound.parts == 0) return op == ">" ? kAboveAll : "";
  if (op != ">") return bound.version.SortKey();
  return bound.parts == 3 ? JustAbove(bound.version) : Next(bound.version, bound.parts).SortKey();
}

std::string High(std::string_view op, const Partial& bound) {
  if (op == "<") return Below(bound.version);
  if (op.starts_with('>') || bound.parts == 0) return kAboveAll;
  const int fixed = FixedParts(op, bound);
  return fixed == 3 && op != "^" ? JustAbove(bound.version) : Below(Next(bound.version, fixed));
}

// The sort keys that pass every comparator in `text`.
std::optional<std::pair<std::string, std::string>> ParseComparators(std::string text) {
  static const RE2 kHyphen(R"(^([^\s,]+)\s+-\s+([^\s,]+)$)");
  static const RE2 kComparator(R"((<=|>=|==|~>|[<>=~^]|)\s*([\w.*+-]+)(?:[\s,]+|$))");
  RE2::Replace(&text, kHyphen, R"(>=\1 <=\2)");
  std::pair<std::string, std::string> keys("", kAboveAll);
  re2::StringPiece rest(text);
  do {
    std::string op;
    std::string version;
    if (!RE2::Consume(&rest, kComparator, &op, &version)) return std::nullopt;
    const std::optional<Partial> bound = ParsePartial(version);
    if (!bound) return std::nullopt;
    keys.first = std::max(keys.first, Low(op, *bound));
    keys.second = std::min(keys.second, High(op, *bound));
  } while (!rest.empty());
  return keys;
}

}  // namespace

std::optional<VersionRange> VersionRange::Parse(std::string_view text) {
  if (text.size() > kMaxLength) return std::nullopt;
  VersionRange range;
  for (const absl::string_view alternative :
       absl::StrSplit(absl::string_view(text.data(), text.size()), "||")) {
    auto keys = ParseComparators(std::string(absl::StripAsciiWhitespace(alternative)));
    if (!keys) return std::nullopt;
    range.alternatives_.push_back({std::move(keys->first), std::move(keys->second)});
  }
  return range;
}

bool VersionRange::Contains(const SemVer& version) const {
  const std::string key = version.SortKey();
  return std::ranges::any_of(alternatives_, [&](const Interval& interval) {
    return interval.low <= key && key < interval.high;
  });
}

}  // namespace skilld
