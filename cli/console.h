#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <absl/status/status.h>

namespace skilld::cli {

enum class Tone { kPlain, kStrong, kFaint, kGood, kNotice, kBad };

// Standard output and standard error. Everything but Write escapes the text that it is given.
class Console {
 public:
  Console();

  bool is_terminal() const { return out_.terminal; }

  // The columns of the terminal; nothing if the output goes elsewhere.
  std::optional<size_t> width() const;

  // Prints one line.
  void Print(std::string_view line = "", Tone tone = Tone::kPlain);

  // Prints text that may have many lines.
  void PrintBlock(std::string_view text);

  // Prints JSON, or text that is already escaped.
  void Write(std::string_view bytes);

  // Escaped text in a colour, if standard output takes colours.
  std::string Paint(std::string_view escaped, Tone tone) const;

  // Clears the terminal, or else leaves a blank line.
  void NewPage();

  // Fails if any output so far was lost: CANCELLED if its reader left, as `head` does.
  absl::Status Flush();

  // These go to standard error.
  void PrintError(std::string_view message);
  void PrintWarning(std::string_view message);

  // Whether someone is at the keyboard, and can see a question.
  bool is_interactive() const;

  // Asks on standard error, and returns whether the answer is "y" or "yes".
  bool Confirm(std::string_view question);

  // A line on standard error that the next output replaces. Shown on a terminal only, and only once
  // the command has taken long enough for someone to wonder.
  void ShowProgress(std::string_view line);

 private:
  struct Stream {
    bool terminal = false;
    bool colour = false;
  };

  void Report(std::string_view label, Tone tone, std::string_view message);
  void ClearProgress();

  Stream out_;
  Stream err_;
  int write_errno_ = 0;
  bool progress_shown_ = false;
  std::chrono::steady_clock::time_point next_progress_;
};

}  // namespace skilld::cli
