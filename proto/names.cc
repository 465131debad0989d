#include "proto/names.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <re2/re2.h>

#include "proto/limits.h"
#include "proto/utf8.h"

namespace skilld {
namespace {

bool IsPlainNameCharacter(char c) {
  return absl::ascii_isalnum(c) || c == '_' || c == '.' || c == '-';
}

// Edit distance, ignoring ASCII case.
size_t Distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char from : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 0; j < b.size(); ++j) {
      const size_t swap =
          diagonal + (absl::ascii_tolower(from) == absl::ascii_tolower(b[j]) ? 0 : 1);
      diagonal = std::exchange(row[j + 1], std::min({swap, row[j] + 1, row[j + 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

bool IsName(std::string_view text) {
  if (text.empty() || text == "." || text == "..") return false;
  if (std::cmp_greater(std::ranges::count_if(text, StartsCharacter), limits::kNameCharacters)) {
    return false;
  }
  // Compiling the Unicode classes takes milliseconds, which most processes need not spend.
  if (std::ranges::all_of(text, IsPlainNameCharacter)) return true;
  static const RE2 kName(R"([\pL\pM\pN_.-]+)");
  return RE2::FullMatch({text.data(), text.size()}, kName);
}

std::string ReplaceNonNameCharacters(std::string text) {
  if (IsName(text)) return text;
  static const RE2 kOthers(R"([^\pL\pM\pN_.-]+)");
  RE2::GlobalReplace(&text, kOthers, "-");
  return text;
}

std::string Quote(std::string_view text) {
  size_t end = std::min<size_t>(text.size(), 200);
  while (end > 0 && end < text.size() && !StartsCharacter(text[end])) --end;
  return '"' + absl::Utf8SafeCHexEscape(std::string(text.substr(0, end))) +
         (end < text.size() ? "...\"" : "\"");
}

std::string Nearest(std::string_view typed, std::span<const std::string> candidates) {
  std::string nearest;
  size_t bound = std::clamp<size_t>(typed.size() / 3, 1, 3) + 1;
  for (const std::string& candidate : candidates) {
    const auto [shorter, longer] = std::minmax({typed.size(), candidate.size()});
    if (longer - shorter >= bound) continue;
    if (const size_t distance = Distance(typed, candidate); distance < bound) {
      bound = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

}  // namespace skilld
