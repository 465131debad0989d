#pragma once

#include <string>
#include <vector>

#include <absl/status/status.h>

#include "cli/arguments.h"
#include "cli/command.h"

namespace skilld::cli {

inline constexpr Flag kHelpFlag{"--help", "", "Show this help", "-h"};
inline constexpr Flag kProgramVersionFlag{"--version", "", "Show the version of skillctl"};

struct Invocation {
  enum class Action { kRun, kShowHelp, kShowVersion };

  Action action = Action::kRun;
  const Command* command = nullptr;  // Never null for kRun.
  Arguments arguments;
};

// Reads the words after the program's name. Every failure is a usage error, and leaves in
// `invocation` the command, if it got that far.
absl::Status Parse(std::vector<std::string> words, Invocation& invocation);

}  // namespace skilld::cli
