#include "cli/batch/line_reader.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "proto/status.h"

namespace skilld::cli {
namespace {

constexpr size_t kReadBytes = size_t{64} << 10U;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

}  // namespace

absl::Status LineReader::Fill() {
  buffer_.erase(0, std::exchange(consumed_, 0));
  if (buffer_.size() > kLongestLine) {
    overflowed_ = true;
    buffer_.clear();
  }
  const size_t kept = buffer_.size();
  buffer_.resize(kept + kReadBytes);
  // Some parents, such as Node, hand down a pipe on which read does not wait.
  pollfd input{.fd = descriptor_, .events = POLLIN};
  poll(&input, 1, -1);
  const ssize_t count = read(descriptor_, &buffer_[kept], kReadBytes);
  if (count < 0 && errno != EINTR && errno != EAGAIN) {
    return Error(Code::kDataLoss, "cannot read {}: {}", name_, std::strerror(errno));
  }
  buffer_.resize(kept + std::max<ssize_t>(count, 0));
  at_end_ = count == 0;
  if (at_end_) buffer_ += '\n';
  return absl::OkStatus();
}

absl::StatusOr<std::vector<LineReader::Line>> LineReader::Read() {
  RETURN_IF_ERROR(Fill());
  std::vector<Line> lines;
  for (size_t end = buffer_.find('\n'); end != std::string::npos;
       end = buffer_.find('\n', consumed_)) {
    std::string_view text = std::string_view(buffer_).substr(consumed_, end - consumed_);
    consumed_ = end + 1;
    ++line_number_;
    const bool too_long = std::exchange(overflowed_, false) || text.size() > kLongestLine;
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    if (too_long || text.find_first_not_of(" \t\r") != std::string_view::npos) {
      lines.push_back({line_number_, text, too_long});
    }
  }
  return lines;
}

}  // namespace skilld::cli
