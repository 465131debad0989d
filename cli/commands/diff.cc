#include <filesystem>

#include "cli/commands/commands.h"
#include "cli/comparer.h"
#include "cli/diff_report.h"
#include "cli/json.h"
#include "cli/tree_upload.h"
#include "cli/wording.h"
#include "proto/names.h"

namespace skilld::cli {
namespace {

constexpr Flag kExitCodeFlag{"--exit-code", "", "Exit with 1 if anything differs"};

bool HasSlash(const std::string& operand) { return operand.find('/') != std::string::npos; }

bool IsPath(const std::string& operand) {
  std::error_code ignored;
  return HasSlash(operand) || std::filesystem::exists(operand, ignored);
}

absl::StatusOr<diff::Report> Compare(Session& session, const std::vector<std::string>& operands) {
  if (operands.size() == 2) {
    if (std::ranges::any_of(operands, HasSlash)) {
      return UsageError("a path is compared with what is served, and so stands alone");
    }
    return CompareVersions(session, operands[0], operands[1]);
  }
  const std::string& operand = operands.front();
  if (IsPath(operand)) {
    return CompareTreeWithServed(session, FindPackagesAndWarn(session.console(), operands));
  }
  if (operand.find('@') != std::string::npos) return CompareVersionWithServed(session, operand);
  return Error(Code::kNotFound,
               "{} is neither a path here nor NAME@VERSION\n  a skill's versions: {}",
               Quote(operand), session.Suggest("history", operand));
}

absl::Status Diff(Session& session, const Arguments& arguments) {
  Console& console = session.console();
  ASSIGN_OR_RETURN(const diff::Report report, Compare(session, arguments.operands));
  if (session.settings().json) {
    RETURN_IF_ERROR(PrintJson(console, report));
  } else {
    PrintDiff(console, report);
  }
  for (const std::string& error : report.errors()) console.PrintError(error);
  if (!report.errors().empty()) {
    return Error(Code::kInvalidArgument, "{} could not be compared",
                 Count(report.errors_size(), "package"));
  }
  if (report.skills().empty() || !arguments.Has(kExitCodeFlag)) return absl::OkStatus();
  return Error(Code::kFailedPrecondition, "there are differences in {}",
               Count(report.skills_size(), "skill"));
}

}  // namespace

Command DiffCommand() {
  return {
      .name = "diff",
      .operands = {"NAME@A NAME@B | NAME@VERSION | PATH", 1, 2},
      .summary = "Compare two versions, or a folder with what is served",
      .details =
          "Shows each field and file that differs, and flags a breaking schema change under\n"
          "a minor or patch number. A version or a path alone is compared with the stable\n"
          "version. PATH is anything that publish takes.",
      .examples = {"diff skills/", "diff send-email@1.1.0",
                   "diff send-email@1.0.0 send-email@1.1.0"},
      .flags = {kExitCodeFlag},
      .run = Diff,
  };
}

}  // namespace skilld::cli
