#include <filesystem>

#include "cli/commands/commands.h"
#include "cli/comparer.h"
#include "cli/diff_report.h"
#include "cli/json.h"
#include "cli/tree_upload.h"
#include "cli/wording.h"

namespace skilld::cli {
namespace {

constexpr Flag kExitCodeFlag{"--exit-code", "", "Exit with 1 if anything differs"};

// A path may have an "@" too, as in node_modules/@team/skills.
bool NamesVersion(const std::string& operand) {
  std::error_code ignored;
  return operand.find('@') != std::string::npos && operand.find('/') == std::string::npos &&
         !std::filesystem::exists(operand, ignored);
}

absl::StatusOr<diff::Report> Compare(Session& session, const std::vector<std::string>& operands) {
  const auto has_slash = [](const std::string& word) {
    return word.find('/') != std::string::npos;
  };
  if (operands.size() == 2) {
    if (std::ranges::any_of(operands, has_slash)) {
      return UsageError("a path is compared with what is served, and so stands alone");
    }
    return CompareVersions(session, operands[0], operands[1]);
  }
  if (NamesVersion(operands[0])) return CompareVersionWithServed(session, operands[0]);
  return CompareTreeWithServed(session, FindPackagesAndWarn(session.console(), operands));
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
