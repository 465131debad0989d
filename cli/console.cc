#include "cli/console.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <iostream>

#include "authoring/text.h"
#include "cli/arguments.h"
#include "cli/text.h"
#include "proto/status.h"

namespace skilld::cli {
namespace {

using std::chrono::milliseconds;
using std::chrono::steady_clock;

constexpr milliseconds kFirstProgress(250);
constexpr milliseconds kProgressInterval(100);
constexpr std::string_view kEraseLine = "\r\x1b[K";

size_t TerminalWidth(int descriptor) {
  winsize size{};
  return ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string Colour(std::string_view text, Tone tone, bool enabled) {
  constexpr int kCodeOfTone[] = {0, 1, 2, 32, 33, 31};
  if (!enabled || tone == Tone::kPlain || text.empty()) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", kCodeOfTone[static_cast<int>(tone)], text);
}

void WriteError(std::string_view bytes) { std::fwrite(bytes.data(), 1, bytes.size(), stderr); }

}  // namespace

Console::Console() : next_progress_(steady_clock::now() + kFirstProgress) {
  const auto inspect = [](int descriptor) {
    const bool terminal = isatty(descriptor) == 1 && Variable("TERM") != "dumb";
    return Stream{terminal, terminal && Variable("NO_COLOR").empty()};
  };
  out_ = inspect(STDOUT_FILENO);
  err_ = inspect(STDERR_FILENO);
}

std::optional<size_t> Console::width() const {
  return out_.terminal ? std::optional(TerminalWidth(STDOUT_FILENO)) : std::nullopt;
}

void Console::Print(std::string_view line, Tone tone) {
  Write(Paint(EscapeLine(line), tone) + '\n');
}

void Console::PrintBlock(std::string_view text) {
  Write(Escape(text));
  if (!text.ends_with('\n')) Write("\n");
}

void Console::Write(std::string_view bytes) {
  ClearProgress();
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size()) write_errno_ = errno;
}

std::string Console::Paint(std::string_view escaped, Tone tone) const {
  return Colour(escaped, tone, out_.colour);
}

void Console::NewPage() { Write(out_.terminal ? "\x1b[H\x1b[J" : "\n"); }

absl::Status Console::Flush() {
  ClearProgress();
  if (std::fflush(stdout) != 0) write_errno_ = errno;
  if (write_errno_ == 0) return absl::OkStatus();
  return Error(write_errno_ == EPIPE ? Code::kCancelled : Code::kDataLoss,
               "cannot write to standard output: {}", std::strerror(write_errno_));
}

void Console::PrintError(std::string_view message) { Report("error:", Tone::kBad, message); }

void Console::PrintWarning(std::string_view message) { Report("warning:", Tone::kNotice, message); }

void Console::Report(std::string_view label, Tone tone, std::string_view message) {
  Flush().IgnoreError();  // Keeps the two streams in order. The last Flush reports any failure.
  WriteError(fmt::format("{} {}\n", Colour(label, tone, err_.colour), Escape(message)));
}

bool Console::is_interactive() const {
  return isatty(STDIN_FILENO) == 1 && isatty(STDERR_FILENO) == 1;
}

bool Console::Confirm(std::string_view question) {
  Flush().IgnoreError();
  WriteError(Escape(question) + " [y/N] ");
  std::string answer;
  std::getline(std::cin, answer);
  answer = authoring::Lower(authoring::Trim(answer));
  return answer == "y" || answer == "yes";
}

void Console::ShowProgress(std::string_view line) {
  if (!err_.terminal || steady_clock::now() < next_progress_) return;
  next_progress_ = steady_clock::now() + kProgressInterval;
  progress_shown_ = true;
  WriteError(kEraseLine);
  WriteError(Truncate(EscapeLine(line), TerminalWidth(STDERR_FILENO) - 1));
}

void Console::ClearProgress() {
  if (std::exchange(progress_shown_, false)) WriteError(kEraseLine);
}

}  // namespace skilld::cli
