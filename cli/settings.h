#pragma once

#include <chrono>
#include <string>

#include <absl/status/statusor.h>

#include "cli/arguments.h"
#include "client/endpoint.h"

namespace skilld::cli {

inline constexpr Flag kNamespaceFlag{"--namespace", "NAME", "Default: default", "-n",
                                     "SKILLD_NAMESPACE"};
inline constexpr Flag kEnvironmentFlag{"--environment", "NAME", "Default: production", "-e,--env",
                                       "SKILLD_ENVIRONMENT"};
inline constexpr Flag kOutputFlag{"--output", "FORMAT", "text or json", "-o"};
inline constexpr Flag kAddressFlag{"--addr", "HOST:PORT", "Default: 127.0.0.1:7400", "",
                                   "SKILLD_ADDR"};
inline constexpr Flag kTokenFileFlag{"--token-file", "FILE", "Read the token from this file"};
inline constexpr Flag kPlaintextFlag{"--allow-plaintext", "", "Allow a server on another machine",
                                     "", "SKILLD_ALLOW_PLAINTEXT"};
inline constexpr Flag kTimeoutFlag{"--timeout", "DURATION",
                                   "For each call. Default: 30s; 10m for files"};

// These go before or after any command.
inline constexpr Flag kGlobalFlags[] = {kNamespaceFlag, kEnvironmentFlag, kOutputFlag, kAddressFlag,
                                        kTokenFileFlag, kPlaintextFlag,   kTimeoutFlag};

// The global flags and their variables, checked.
struct Settings {
  static absl::StatusOr<Settings> From(const Arguments& arguments, bool allow_sarif);

  // Empty unless the user named one, so that the server can refuse an ambiguous write.
  std::string namespace_name;
  std::string environment;

  bool json = false;
  bool sarif = false;
  client::Address address;
  std::string token_file;
  bool allow_plaintext = false;
  std::chrono::milliseconds call_timeout = std::chrono::seconds(30);
  std::chrono::milliseconds transfer_timeout = std::chrono::minutes(10);

  // What another command needs to act on the same place, each flag after a space.
  std::string flags_to_repeat;
};

}  // namespace skilld::cli
