#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <absl/status/statusor.h>

// Where a server is found by default. The server and its clients share these.
namespace skilld::client {

inline constexpr std::string_view kDefaultAddress = "127.0.0.1:7400";
inline constexpr std::string_view kAdminTokenFile = "admin.token";

// $XDG_STATE_HOME/skilld, else ~/.local/state/skilld; empty if the user has no home.
std::filesystem::path DefaultDataDir();

struct Address {
  // Reads HOST:PORT, with an IPv6 host in brackets.
  static absl::StatusOr<Address> Parse(std::string_view text);

  std::string ToString() const;

  // Whether traffic to it stays on this machine.
  bool IsLoopback() const;

  std::string host;  // As written, with any brackets.
  int port = 0;
};

}  // namespace skilld::client
