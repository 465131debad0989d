#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <absl/status/status.h>

#include "cli/arguments.h"

namespace skilld::cli {

class Session;

// All that the parser and the help know about a command. To add one, write a function that returns
// it in commands/, and list that function in command.cc.
struct Command {
  static constexpr size_t kMany = SIZE_MAX;

  struct Operands {
    std::string_view usage;  // As in "NAME@VERSION...".
    size_t least = 0;
    size_t most = 0;
  };

  std::string_view name;
  Operands operands;
  std::string_view summary;
  std::string_view details;
  std::vector<std::string_view> examples;  // Each without the leading "skillctl".
  std::vector<Flag> flags;
  absl::Status (*run)(Session& session, const Arguments& arguments) = nullptr;
  bool prints_sarif = false;  // Takes -o sarif too.
};

// In the order that help lists them.
std::span<const Command> Commands();

}  // namespace skilld::cli
