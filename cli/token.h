#pragma once

#include <string>

#include <absl/status/statusor.h>

#include "cli/settings.h"

namespace skilld::cli {

struct Token {
  std::string secret;
  std::string source;  // The file or variable that it came from, for messages.
};

// Looks in --token-file, then SKILLD_TOKEN, then the local server's data folder. The last is tried
// only for a loopback address, so that a mistyped host is never handed the admin token.
absl::StatusOr<Token> FindToken(const Settings& settings);

}  // namespace skilld::cli
