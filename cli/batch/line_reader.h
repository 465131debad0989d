#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

namespace skilld::cli {

// Reads lines as they arrive, in bounded memory. Leaves out blank lines and byte order marks.
class LineReader {
 public:
  static constexpr size_t kLongestLine = size_t{1} << 20U;

  struct Line {
    size_t number = 0;
    std::string_view text;  // Valid until the next Read.
    bool too_long = false;  // If so, `text` is not the whole line.
  };

  // Does not own `descriptor`. `name` is for messages.
  LineReader(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}

  bool at_end() const { return at_end_; }

  // Waits for more input, and returns the lines that it completes, which may be none.
  absl::StatusOr<std::vector<Line>> Read();

 private:
  absl::Status Fill();

  int descriptor_;
  std::string name_;
  std::string buffer_;
  size_t consumed_ = 0;
  size_t line_number_ = 0;
  bool overflowed_ = false;  // The start of the current line was dropped.
  bool at_end_ = false;
};

}  // namespace skilld::cli
