#include "server/serve.h"

#include <sys/stat.h>

#include <csignal>
#include <set>

#include <absl/cleanup/cleanup.h>

#include "proto/status.h"
#include "registry/registry.h"
#include "server/calls.h"
#include "server/data_folder.h"
#include "server/dispatcher.h"
#include "server/grpc/server.h"
#include "server/log.h"
#include "storage/store.h"

namespace skilld::server {
namespace {

// Threads inherit the mask, so these signals reach only sigwait.
sigset_t HoldStopSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGTERM);
  sigaddset(&signals, SIGINT);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

// The first few skills that a change published or routed.
std::string NameSkills(const store::Change& change) {
  constexpr size_t kShown = 10;
  std::set<std::string_view> names;
  for (const store::Record& record : change.puts()) {
    if (record.has_route()) names.insert(record.route().name());
    if (record.has_skill()) names.insert(record.skill().name());
    if (names.size() > kShown) return fmt::format("{} ...", fmt::join(names, " "));
  }
  return fmt::format("{}", fmt::join(names, " "));
}

void LogChange(const store::Change& change) {
  Log(Level::kInfo, "changed",
      {{"revision", change.stamp().revision()},
       {"action", change.action()},
       {"namespace", change.namespace_()},
       {"environment", change.environment()},
       {"skills", NameSkills(change)},
       {"actor", change.stamp().actor()},
       {"on_behalf_of", change.stamp().on_behalf_of()},
       {"reason", change.stamp().reason()}});
}

absl::Status ExplainDamage(const absl::Status& status, const std::filesystem::path& path) {
  if (!absl::IsDataLoss(status)) return status;
  return Error(Code::kDataLoss,
               "the store in {} is damaged, and was not opened: {}\n"
               "  put a copy of the data folder in its place",
               path.string(), Message(status));
}

absl::Status ServeFrom(const DataFolder& folder, const client::Address& listen,
                       const sigset_t& stop_signals) {
  ASSIGN_OR_RETURN(const auto store, storage::Store::Open(folder.store_path()));
  ASSIGN_OR_RETURN(const auto registry, registry::Registry::Open(*store, {.on_commit = LogChange}));
  Dispatcher dispatcher(folder.admin_token());
  ASSIGN_OR_RETURN(const auto server, GrpcServer::Start(listen, ApiCalls(*registry), dispatcher));
  Log(Level::kInfo, "listening",
      {{"address", server->address().ToString()},
       {"revision", registry->snapshot()->revision()},
       {"token_file", folder.token_path().native()}});

  int signal = 0;
  sigwait(&stop_signals, &signal);
  Log(Level::kInfo, "stopping", {{"signal", signal == SIGINT ? "SIGINT" : "SIGTERM"}});
  return absl::OkStatus();
}

}  // namespace

absl::Status Serve(const Settings& settings) {
  if (!settings.listen.IsLoopback() && !settings.allow_plaintext) {
    return Error(Code::kFailedPrecondition,
                 "on {}, tokens and skills would cross the network unencrypted\n"
                 "  if that network is private or encrypted, add --allow-plaintext",
                 settings.listen.ToString());
  }
  const sigset_t stop_signals = HoldStopSignals();
  // A closed log pipe or a file size limit fails that write, and does not end the process.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  umask(S_IRWXG | S_IRWXO);
  StartLogging(settings.log_level);
  const absl::Cleanup flush_log = StopLogging;

  ASSIGN_OR_RETURN(const auto folder, DataFolder::Open(settings.data_dir));
  RETURN_IF_ERROR(
      ExplainDamage(ServeFrom(*folder, settings.listen, stop_signals), folder->store_path()));
  Log(Level::kInfo, "stopped");
  return absl::OkStatus();
}

}  // namespace skilld::server
