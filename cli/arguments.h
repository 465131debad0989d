#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <absl/status/status.h>

#include "proto/status.h"

namespace skilld::cli {

// A flag, declared as a constant beside the command that reads it.
struct Flag {
  std::string_view name;   // As in "--reason".
  std::string_view value;  // What help calls its value; empty for a switch.
  std::string_view help;
  std::string_view aliases;   // As in "-e,--env".
  std::string_view variable;  // The environment variable that stands in for it.
  // An empty value is most often an unset shell variable, and is refused unless this is set.
  bool may_be_empty = false;
};

// What the user typed, all of it valid UTF-8.
struct Arguments {
  // The flag's last value, else its variable's, else empty.
  std::string Value(const Flag& flag) const;

  // Every value that the flag has on the command line.
  std::vector<std::string> Values(const Flag& flag) const;

  // Whether the flag is on the command line.
  bool Has(const Flag& flag) const { return flags.contains(flag.name); }

  std::vector<std::string> operands;
  std::map<std::string_view, std::vector<std::string>> flags;
};

// An environment variable; empty if it is not set.
std::string Variable(std::string_view name);

// Marks a failure as a mistake in the command line, which has an exit code of its own.
absl::Status AsUsageError(absl::Status status);
bool IsUsageError(const absl::Status& status);

template <typename... Args>
absl::Status UsageError(fmt::format_string<Args...> format, Args&&... args) {
  return AsUsageError(Error(Code::kInvalidArgument, format, std::forward<Args>(args)...));
}

}  // namespace skilld::cli
