#include "cli/commands/commands.h"
#include "cli/json.h"
#include "cli/table.h"
#include "cli/version_name.h"
#include "cli/wording.h"
#include "cli/write.h"
#include "proto/names.h"

namespace skilld::cli {
namespace {

constexpr Flag kYesFlag{"--yes", "", "Do not ask first", "-y"};

absl::StatusOr<v1::PurgeResponse> Send(Session& session, const v1::PurgeRequest& request) {
  v1::PurgeResponse response;
  RETURN_IF_ERROR(RetryWrite(session, request,
                             [&] { return session.Call(&Registry::Purge, request, response); }));
  return response;
}

// A dry run comes first, so that nobody is asked about a purge that would be refused.
absl::Status Confirm(Session& session, const v1::PurgeRequest& request) {
  ASSIGN_OR_RETURN(const v1::PurgeResponse trial, Send(session, AsDryRun(request)));
  if (!trial.changed()) return absl::OkStatus();
  const std::string question = fmt::format("Erase {} from namespace {}? This cannot be undone.",
                                           Contents(trial.version()), trial.namespace_());
  if (session.console().Confirm(question)) return absl::OkStatus();
  return Error(Code::kAborted, "nothing was purged");
}

absl::StatusOr<std::string> CommandFor(const Session& session, Arguments arguments,
                                       const v1::PurgeResponse::Sharer& sharer) {
  if (sharer.namespace_() != NamespaceOrDefault(session.settings().namespace_name)) {
    arguments.flags[kNamespaceFlag.name] = {sharer.namespace_()};
  }
  ASSIGN_OR_RETURN(Settings settings, Settings::From(arguments, /*allow_sarif=*/false));
  return Session(std::move(settings), session.console())
      .Suggest("purge", sharer.name() + "@" + sharer.version());
}

absl::Status PrintSharers(Session& session, const Arguments& arguments,
                          const v1::PurgeResponse& response) {
  if (response.sharers().empty()) return absl::OkStatus();
  Console& console = session.console();
  console.Print(fmt::format("Some of its content stays on disk, in {}. To erase that too:",
                            Count(response.sharer_count(), "other version")),
                Tone::kNotice);
  Fields lines(2);
  for (const v1::PurgeResponse::Sharer& sharer : response.sharers()) {
    ASSIGN_OR_RETURN(const std::string command, CommandFor(session, arguments, sharer));
    lines.Add(command, EscapeLine(fmt::format("# has {}", fmt::join(sharer.paths(), ", "))));
  }
  lines.Print(console);
  if (std::cmp_greater(response.sharer_count(), response.sharers_size())) {
    console.Print(
        fmt::format("  and {} more, which a repeat of this command lists once these are purged",
                    response.sharer_count() - response.sharers_size()));
  }
  return absl::OkStatus();
}

absl::Status Purge(Session& session, const Arguments& arguments) {
  Console& console = session.console();
  ASSIGN_OR_RETURN(const auto target, RequireVersionName(session, arguments.operands.front()));
  auto request = NewWriteRequest<v1::PurgeRequest>(session, arguments);
  request.set_name(target.name());
  request.set_version(target.version());
  if (console.is_interactive() && !arguments.Has(kYesFlag) && !request.validate_only()) {
    RETURN_IF_ERROR(Confirm(session, request));
  }
  ASSIGN_OR_RETURN(const v1::PurgeResponse response, Send(session, request));
  if (session.settings().json) return PrintJson(console, response);
  const std::string what = Contents(response.version());
  Headline{.done = "Purged " + what,
           .would = "purge " + what,
           .namespace_name = response.namespace_(),
           .revision = response.revision(),
           .changed = response.changed(),
           .dry_run = request.validate_only()}
      .Print(console);
  if (!response.changed()) {
    console.Print("  it was purged " + Attribution(console, response.version().purged()));
  }
  RETURN_IF_ERROR(PrintSharers(session, arguments, response));
  console.Print("If it held a secret, revoke the secret: agents, backups and Git may have copies.");
  return absl::OkStatus();
}

}  // namespace

Command PurgeCommand() {
  return {
      .name = "purge",
      .operands = {"NAME@VERSION", 1, 1},
      .summary = "Erase a version from the server's disk, for good",
      .details =
          "No environment may be serving it. Its number stays in the history, and is never\n"
          "used again. On a terminal this asks first.",
      .examples = {"purge send-email@1.1.0 -m 'it held a password'",
                   "purge send-email@1.1.0 --dry-run"},
      .flags = WithWriteFlags({kYesFlag}),
      .run = Purge,
  };
}

}  // namespace skilld::cli
