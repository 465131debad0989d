#include <iostream>
#include <map>
#include <string>

#include <CLI/CLI.hpp>

#include "client/endpoint.h"
#include "proto/status.h"
#include "server/log.h"
#include "server/serve.h"

namespace {

using skilld::server::Level;

constexpr int kFailed = 1;
constexpr int kUsage = 2;

int Usage(const std::string& problem) {
  std::cerr << "error: " << problem << "\n  see: skilld --help\n";
  return kUsage;
}

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string, Level> levels = {{"debug", Level::kDebug},
                                               {"info", Level::kInfo},
                                               {"warning", Level::kWarning},
                                               {"error", Level::kError}};
  std::string data_dir = skilld::client::DefaultDataDir();
  std::string listen(skilld::client::kDefaultAddress);
  std::string level = "info";
  bool allow_plaintext = false;

  CLI::App app("The registry for the skills of LLM agents.", "skilld");
  app.footer(
      "The first start writes admin.token into the data folder. Every call needs that token.\n"
      "Logs go to stderr, one JSON object a line. SIGTERM or Ctrl-C stops the server.");
  app.set_version_flag("--version", "skilld " SKILLD_VERSION);
  app.add_option("--data-dir", data_dir, "Where the store and the admin token are kept")
      ->envname("SKILLD_DATA_DIR")
      ->type_name("DIR")
      ->capture_default_str();
  app.add_option("--listen", listen, "Where to serve gRPC; port 0 picks a free one")
      ->envname("SKILLD_LISTEN")
      ->type_name("HOST:PORT")
      ->capture_default_str();
  app.add_flag("--allow-plaintext", allow_plaintext, "Listen unencrypted beyond loopback")
      ->envname("SKILLD_ALLOW_PLAINTEXT");
  app.add_option("--log-level", level, "debug, info, warning or error")
      ->envname("SKILLD_LOG_LEVEL")
      ->type_name("LEVEL")
      ->capture_default_str();
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& done) {
    return app.exit(done);
  } catch (const CLI::ParseError& error) {
    return Usage(error.what());
  }

  const auto address = skilld::client::Address::Parse(listen);
  if (!address.ok()) return Usage("--listen: " + skilld::Message(address.status()));
  if (!levels.contains(level)) return Usage("--log-level is debug, info, warning or error");
  if (data_dir.empty()) return Usage("name a folder for the data with --data-dir");

  const absl::Status status =
      skilld::server::Serve({data_dir, *address, allow_plaintext, levels.at(level)});
  if (status.ok()) return 0;
  // For whoever started the server, so in plain words and not as a log line.
  std::cerr << "error: " << status.message() << '\n';
  return kFailed;
}
