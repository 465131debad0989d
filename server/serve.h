#pragma once

#include <filesystem>

#include <absl/status/status.h>

#include "client/endpoint.h"
#include "server/log.h"

namespace skilld::server {

struct Settings {
  std::filesystem::path data_dir;
  client::Address listen;
  bool allow_plaintext = false;
  Level log_level = Level::kInfo;
};

// Runs a server until SIGTERM or SIGINT. Call it before the process has other threads.
absl::Status Serve(const Settings& settings);

}  // namespace skilld::server
