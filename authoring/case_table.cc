#include "authoring/case_table.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "authoring/csv.h"
#include "authoring/source.h"
#include "authoring/text.h"
#include "proto/status.h"

namespace skilld::authoring {
namespace {

constexpr int kMaxTitleLines = 20;
constexpr int kMaxLines = 200'000;

bool IsHeading(const std::vector<std::string>& cells) {
  const auto has = [&](CasePart part) { return std::ranges::count(cells, part, CasePartOf) > 0; };
  return has(CasePart::kInput) &&
         (has(CasePart::kSkill) || has(CasePart::kBehaviour) || has(CasePart::kShouldCall));
}

struct Layout {
  char separator = 0;
  std::vector<std::string> headings;
  std::string_view body;
  int body_line = 0;
};

// Each line is tried on its own, since a title need not be valid CSV.
std::optional<Layout> FindLayout(std::string_view text) {
  for (int number = 1; number <= kMaxTitleLines; ++number) {
    const std::string_view line = TakeLine(text);
    for (const char separator : {',', ';', '\t'}) {
      Layout layout{separator, {}, text, number + 1};
      const absl::Status status = ReadCsv(line, separator, {}, [&](CsvRow row) {
        layout.headings = std::move(row.cells);
        return absl::OkStatus();
      });
      if (status.ok() && IsHeading(layout.headings)) return layout;
    }
  }
  return std::nullopt;
}

absl::StatusOr<NodePtr> ToMap(const CsvRow& row, const Layout& layout, std::string_view file) {
  if (row.cells.size() > layout.headings.size()) {
    return Refusal({file, row.line},
                   fmt::format("the row has {} cells under {} headings; put a cell that has \"{}\" "
                               "in it in double quotes",
                               row.cells.size(), layout.headings.size(), layout.separator),
                   Cause::kSyntax);
  }
  Node map{.kind = Node::Kind::kMap, .line = row.line};
  for (size_t i = 0; i < row.cells.size(); ++i) {
    if (row.cells[i].empty()) continue;
    map.entries.push_back({layout.headings[i], Node::Text(row.cells[i]), row.line});
  }
  return std::make_shared<Node>(std::move(map));
}

}  // namespace

absl::StatusOr<std::vector<Case>> ReadCaseTable(std::string_view bytes, std::string_view file,
                                                std::string_view own_name, Warnings& warnings) {
  const std::string text = NormalizeText(bytes);
  RETURN_IF_ERROR(CheckText(text, {file, 1}));
  const std::optional<Layout> layout = FindLayout(text);
  if (!layout) {
    return Refusal({file},
                   "has no row of headings; start it with input, expected_skill, expected_params, "
                   "expected_behavior (or 用户输入, 期望技能, 期望参数, 期望行为)",
                   Cause::kMissingField);
  }
  if (LineAt(text, text.size()) > kMaxLines) {
    return Refusal({file}, fmt::format("has more than {} lines", kMaxLines));
  }
  std::vector<Case> cases;
  const auto add_row = [&](const CsvRow& row) -> absl::Status {
    if (row.cells == layout->headings) return absl::OkStatus();
    ASSIGN_OR_RETURN(const NodePtr map, ToMap(row, *layout, file));
    if (auto found = ReadCase(*map, file, own_name, warnings)) cases.push_back(*std::move(found));
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(ReadCsv(layout->body, layout->separator, {file, layout->body_line}, add_row));
  return cases;
}

bool LacksHeadings(const absl::Status& status) {
  return !status.ok() && FindingOf(status).cause == Cause::kMissingField;
}

}  // namespace skilld::authoring
