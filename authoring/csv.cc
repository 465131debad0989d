#include "authoring/csv.h"

#include <csv.h>

#include <utility>

#include <fmt/format.h>

#include "authoring/text.h"
#include "proto/status.h"

namespace skilld::authoring {
namespace {

constexpr size_t kMaxColumns = 1024;

class Parser {
 public:
  explicit Parser(char separator) {
    csv_init(&parser_, kStrict);
    csv_set_delim(&parser_, separator);
    csv_set_blk_size(&parser_, 1U << 16U);
  }
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  ~Parser() { csv_free(&parser_); }

  // False for a misplaced quote.
  bool Feed(std::string_view text) {
    while (true) {
      text.remove_prefix(Parse(text));
      if (text.empty()) return true;
      // A quote within a bare cell is plain text. After a quoted one it would swallow rows.
      if (parser_.quoted != 0 || text.front() != '"') return false;
      csv_set_opts(&parser_, 0);
      text.remove_prefix(Parse(text.substr(0, 1)));
      csv_set_opts(&parser_, kStrict);
    }
  }

  bool in_row() const { return parser_.quoted != 0; }
  bool too_wide() const { return cells_.size() > kMaxColumns; }

  std::vector<std::string> TakeCells() {
    while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
    return std::exchange(cells_, {});
  }

 private:
  static constexpr unsigned char kStrict = CSV_STRICT;

  size_t Parse(std::string_view text) {
    return csv_parse(&parser_, text.data(), text.size(), AddCell, nullptr, this);
  }

  static void AddCell(void* bytes, size_t size, void* context) {
    Parser& self = *static_cast<Parser*>(context);
    if (!self.too_wide()) self.cells_.emplace_back(Trim({static_cast<const char*>(bytes), size}));
  }

  csv_parser parser_{};
  std::vector<std::string> cells_;
};

}  // namespace

absl::Status ReadCsv(std::string_view text, char separator, Place start,
                     const std::function<absl::Status(CsvRow)>& visit) {
  Parser parser(separator);
  bool sound = true;
  for (int next_line = start.line + 1; sound && !text.empty(); ++next_line) {
    sound = parser.Feed(TakeLine(text)) && parser.Feed("\n");
    if (parser.too_wide()) return Refusal(start, fmt::format("has over {} columns", kMaxColumns));
    if (!sound || parser.in_row()) continue;
    CsvRow row{std::exchange(start.line, next_line), parser.TakeCells()};
    if (!row.cells.empty()) RETURN_IF_ERROR(visit(std::move(row)));
  }
  if (sound && !parser.in_row()) return absl::OkStatus();
  return Refusal(start,
                 "a cell that starts with a quote does not end with one; put the whole cell in "
                 "double quotes, and write each quote inside it twice",
                 Cause::kSyntax);
}

}  // namespace skilld::authoring
