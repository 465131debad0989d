#include "cli/commands/commands.h"
#include "cli/download.h"
#include "cli/json.h"
#include "cli/package_folder.h"
#include "cli/version_name.h"
#include "cli/wording.h"

namespace skilld::cli {
namespace {

constexpr Flag kToFlag{"--to", "DIR", "A new or empty folder, which becomes the package's root"};

absl::Status Pull(Session& session, const Arguments& arguments) {
  if (!arguments.Has(kToFlag)) return UsageError("pull needs --to DIR");
  const std::string folder = arguments.Value(kToFlag);
  ASSIGN_OR_RETURN(const auto skill, GetSkill(session, arguments.operands.front()));
  const v1::Version& version = skill.version();
  ASSIGN_OR_RETURN(const bool present, AlreadyHolds(folder, skill.files()));
  if (!present) {
    ASSIGN_OR_RETURN(const auto files, Download(session, version, skill.files()));
    RETURN_IF_ERROR(WritePackage(folder, files));
  }
  if (session.settings().json) return PrintJson(session.console(), skill);
  const std::string what = Contents(version);
  session.console().Print(present ? fmt::format("{} already holds {}", folder, what)
                                  : fmt::format("Pulled {} into {}", what, folder));
  return absl::OkStatus();
}

}  // namespace

Command PullCommand() {
  return {
      .name = "pull",
      .operands = {"NAME[@VERSION] --to DIR", 1, 1},
      .summary = "Download a version's files",
      .details = "With no version, pulls the stable one, or else the highest.",
      .examples = {"pull send-email --to send-email", "pull send-email@1.0.0 --to /tmp/old"},
      .flags = {kToFlag},
      .run = Pull,
  };
}

}  // namespace skilld::cli
