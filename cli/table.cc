#include "cli/table.h"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include "cli/text.h"

namespace skilld::cli {
namespace {

constexpr size_t kGap = 2;
constexpr size_t kNarrowestLastColumn = 8;

}  // namespace

Table::Table(std::initializer_list<std::string_view> headings) : widths_(headings.size()) {
  std::vector<Cell> row;
  for (const std::string_view heading : headings)
    row.push_back({std::string(heading), Tone::kFaint});
  Add(std::move(row));
}

void Table::Add(std::vector<Cell> row) {
  for (size_t column = 0; column < row.size(); ++column) {
    std::string& text = row[column].text;
    text = EscapeLine(text);
    absl::StripAsciiWhitespace(&text);
    if (text.empty()) row[column] = {"-", Tone::kFaint};
    if (column + 1 < row.size()) widths_[column] = std::max(widths_[column], Width(text) + kGap);
  }
  rows_.push_back(std::move(row));
}

void Table::Print(Console& console) const {
  const size_t screen = console.width().value_or(SIZE_MAX);
  for (const std::vector<Cell>& row : rows_) {
    std::string line;
    size_t used = 0;
    for (size_t column = 0; column + 1 < row.size(); ++column) {
      line += console.Paint(row[column].text, row[column].tone);
      line.append(widths_[column] - Width(row[column].text), ' ');
      used += widths_[column];
    }
    const size_t room = std::max(screen - std::min(screen, used), kNarrowestLastColumn);
    line += console.Paint(Truncate(row.back().text, room), row.back().tone);
    console.Write(line + '\n');
  }
}

void Fields::Add(std::string_view label, std::string_view value) {
  std::string escaped = Escape(value);
  absl::StripTrailingAsciiWhitespace(&escaped);
  if (escaped.empty()) return;
  fields_.emplace_back(EscapeLine(label), std::move(escaped));
  label_width_ = std::max(label_width_, Width(fields_.back().first) + kGap);
}

void Fields::Print(Console& console) const {
  const std::string next_line = '\n' + std::string(indent_ + label_width_, ' ');
  for (const auto& [label, value] : fields_) {
    console.Write(std::string(indent_, ' ') + console.Paint(label, Tone::kFaint) +
                  std::string(label_width_ - Width(label), ' ') +
                  absl::StrReplaceAll(value, {{"\n", next_line}}) + '\n');
  }
}

}  // namespace skilld::cli
