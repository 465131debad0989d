#include "client/endpoint.h"

#include <arpa/inet.h>

#include <cstdlib>

#include <re2/re2.h>

#include "proto/names.h"
#include "proto/status.h"

namespace skilld::client {

std::filesystem::path DefaultDataDir() {
  const char* state = std::getenv("XDG_STATE_HOME");
  if (state != nullptr && *state == '/') return std::filesystem::path(state) / "skilld";
  const char* home = std::getenv("HOME");
  if (home != nullptr && *home == '/') return std::filesystem::path(home) / ".local/state/skilld";
  return {};
}

absl::StatusOr<Address> Address::Parse(std::string_view text) {
  static const RE2 kPattern(R"((\[[0-9A-Fa-f:.]+\]|[\w.-]+):([0-9]{1,5}))");
  Address address;
  if (!RE2::FullMatch({text.data(), text.size()}, kPattern, &address.host, &address.port) ||
      address.port > 65535) {
    return Error(Code::kInvalidArgument, "{} is not HOST:PORT, such as {}", Quote(text),
                 kDefaultAddress);
  }
  return address;
}

std::string Address::ToString() const { return fmt::format("{}:{}", host, port); }

bool Address::IsLoopback() const {
  in_addr v4{};
  if (inet_pton(AF_INET, host.c_str(), &v4) == 1) return ntohl(v4.s_addr) >> 24U == 127;
  return host == "localhost" || host == "[::1]";
}

}  // namespace skilld::client
