#include <csignal>

#include "cli/console.h"
#include "cli/help.h"
#include "cli/parser.h"
#include "cli/session.h"
#include "cli/settings.h"

namespace skilld::cli {
namespace {

constexpr int kExitFailed = 1;
constexpr int kExitUsage = 2;

absl::Status Execute(const Invocation& invocation, Console& console) {
  if (invocation.action == Invocation::Action::kShowHelp) {
    PrintHelp(console, invocation.command);
    return absl::OkStatus();
  }
  if (invocation.action == Invocation::Action::kShowVersion) {
    console.Print("skillctl " SKILLD_VERSION);
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(Settings settings,
                   Settings::From(invocation.arguments, invocation.command->prints_sarif));
  Session session(std::move(settings), console);
  return invocation.command->run(session, invocation.arguments);
}

int Main(std::vector<std::string> words) {
  std::signal(SIGPIPE, SIG_IGN);
  Console console;
  Invocation invocation;
  absl::Status status = Parse(std::move(words), invocation);
  if (status.ok()) status = Execute(invocation, console);
  const absl::Status written = console.Flush();
  status.Update(written);
  if (status.ok()) return 0;
  if (IsUsageError(status)) {
    const Command* command = invocation.command;
    console.PrintError(fmt::format("{}\n  see: skillctl {}--help", Message(status),
                                   command == nullptr ? "" : fmt::format("{} ", command->name)));
    return kExitUsage;
  }
  const bool reader_left = status == written && absl::IsCancelled(written);
  if (!reader_left) console.PrintError(Message(status));
  return kExitFailed;
}

}  // namespace
}  // namespace skilld::cli

int main(int argc, char** argv) { return skilld::cli::Main({argv + 1, argv + argc}); }
