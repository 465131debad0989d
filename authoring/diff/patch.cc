#include "authoring/diff/patch.h"

#include <algorithm>
#include <cstdint>
#include <dtl/dtl.hpp>
#include <span>
#include <utility>
#include <vector>

#include <fmt/format.h>

namespace skilld::authoring {
namespace {

constexpr size_t kContext = 3;

// dtl keeps a point for each mismatch, and is unreliable once it has two million.
constexpr int64_t kMismatchCost = 64;
constexpr int64_t kAlignmentBudget = 1'000'000 * kMismatchCost;

using Lines = std::vector<std::string_view>;

struct Edit {
  char mark;  // ' ', '-' or '+'.
  std::string_view line;
};

// dtl cannot be interrupted. Once the budget is spent this calls all lines equal, which ends the
// search at once.
struct MeteredEquality {
  bool impl(std::string_view a, std::string_view b) const {
    if (*budget < 0) return true;
    const bool equal = a == b;
    *budget -= equal ? 1 : kMismatchCost;
    return equal;
  }

  int64_t* budget = nullptr;
};

// Each line keeps its end, so that a last line without one differs from the same line with one.
Lines SplitLines(std::string_view text) {
  Lines lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

void Append(char mark, std::span<const std::string_view> lines, std::vector<Edit>& edits) {
  for (const std::string_view line : lines) edits.push_back({mark, line});
}

void Align(const Lines& before, const Lines& after, std::vector<Edit>& edits) {
  int64_t budget = kAlignmentBudget;
  dtl::Diff<std::string_view, Lines, MeteredEquality> diff(before, after, MeteredEquality{&budget});
  diff.compose();
  if (budget < 0) {
    Append('-', before, edits);
    Append('+', after, edits);
    return;
  }
  // dtl mixes removals and additions, where readers expect the removals first.
  Lines added;
  for (const auto& [line, info] : diff.getSes().getSequence()) {
    if (info.type == dtl::SES_ADD) {
      added.push_back(line);
      continue;
    }
    if (info.type == dtl::SES_COMMON) Append('+', std::exchange(added, {}), edits);
    edits.push_back({info.type == dtl::SES_COMMON ? ' ' : '-', line});
  }
  Append('+', added, edits);
}

std::vector<Edit> EditScript(const Lines& before, const Lines& after) {
  const auto [old_start, new_start] = std::ranges::mismatch(before, after);
  const auto [old_end, new_end] = std::mismatch(before.rbegin(), std::reverse_iterator(old_start),
                                                after.rbegin(), std::reverse_iterator(new_start));
  std::vector<Edit> edits;
  Append(' ', {before.begin(), old_start}, edits);
  Align({old_start, old_end.base()}, {new_start, new_end.base()}, edits);
  Append(' ', {old_end.base(), before.end()}, edits);
  return edits;
}

// Just past the hunk whose first change is at `first`.
size_t HunkEnd(const std::vector<Edit>& edits, size_t first) {
  size_t end = first + 1;
  for (size_t i = end; i < edits.size() && i <= end + 2 * kContext; ++i) {
    if (edits[i].mark != ' ') end = i + 1;
  }
  return std::min(end + kContext, edits.size());
}

// Steps one side's count of lines over a hunk, and returns its "START,LENGTH".
std::string Advance(std::span<const Edit> hunk, char other_side, size_t& lines) {
  const size_t length = hunk.size() - std::ranges::count(hunk, other_side, &Edit::mark);
  const size_t start = length == 0 ? lines : lines + 1;
  lines += length;
  return fmt::format("{},{}", start, length);
}

}  // namespace

std::string UnifiedPatch(std::string_view before, std::string_view after) {
  const std::vector<Edit> edits = EditScript(SplitLines(before), SplitLines(after));
  std::string patch;
  size_t done = 0;
  size_t old_lines = 0;
  size_t new_lines = 0;
  for (size_t i = 0; i < edits.size(); i = std::max(i + 1, done)) {
    if (edits[i].mark == ' ') continue;
    const size_t start = i - std::min(i, kContext);
    old_lines += start - done;
    new_lines += start - done;
    done = HunkEnd(edits, i);
    const auto hunk = std::span(edits).subspan(start, done - start);
    patch += fmt::format("@@ -{} +{} @@\n", Advance(hunk, '+', old_lines),
                         Advance(hunk, '-', new_lines));
    for (const Edit& edit : hunk) {
      patch.append(1, edit.mark).append(edit.line);
      if (!edit.line.ends_with('\n')) patch += "\n\\ No newline at end of file\n";
    }
  }
  return patch;
}

}  // namespace skilld::authoring
