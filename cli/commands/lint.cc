#include "authoring/lint/lint.h"

#include "cli/commands/commands.h"
#include "cli/lint_export.h"
#include "cli/lint_report.h"
#include "cli/session.h"

namespace skilld::cli {
namespace {

namespace lint = authoring::lint;

constexpr Flag kAllFlag{"--all", "", "Print every warning, however many there are"};
constexpr Flag kRuleFlag{"--rule", "RULE", "Print the warnings of this rule only"};
constexpr Flag kListRulesFlag{"--list-rules", "", "List the rules, and check nothing"};

absl::StatusOr<WarningFilter> ReadFilter(const Arguments& arguments) {
  WarningFilter filter{.all = arguments.Has(kAllFlag)};
  if (!arguments.Has(kRuleFlag)) return filter;
  const absl::StatusOr<lint::Rule> rule = lint::RuleNamed(arguments.Value(kRuleFlag));
  if (!rule.ok()) return AsUsageError(rule.status());
  filter.rule = *rule;
  return filter;
}

absl::Status Lint(Session& session, const Arguments& arguments) {
  Console& console = session.console();
  if (arguments.Has(kListRulesFlag)) {
    PrintLintRules(console);
    return absl::OkStatus();
  }
  if (arguments.operands.empty())
    return UsageError("lint needs PATH...; for this folder: skillctl lint .");
  ASSIGN_OR_RETURN(const WarningFilter filter, ReadFilter(arguments));
  const lint::Report report = lint::Lint(arguments.operands, [&](size_t done, size_t all) {
    console.ShowProgress(fmt::format("Checking {} of {}", done + 1, all));
  });
  if (session.settings().sarif) {
    PrintLintSarif(console, report);
  } else if (session.settings().json) {
    PrintLintJson(console, report);
  } else {
    PrintLintReport(console, report, filter);
  }
  if (report.Count(lint::Severity::kError) == 0) return absl::OkStatus();
  return Error(Code::kInvalidArgument, "found {}", LintTotals(report));
}

}  // namespace

Command LintCommand() {
  return {
      .name = "lint",
      .operands = {"PATH...", 0, Command::kMany},
      .summary = "Check skill files, with no server",
      .details =
          "Errors are what would break, and make the exit code 1. Warnings are what makes a\n"
          "model choose badly. -o json and -o sarif print every finding.\n"
          "\n"
          "To change a rule for a library, put a skill-lint.yaml in its folder:\n"
          "  rules:\n"
          "    no-owner: error\n"
          "    open-schema: off",
      .examples = {"lint skills/", "lint skills/ --rule no-owner", "lint . -o sarif > lint.sarif"},
      .flags = {kAllFlag, kRuleFlag, kListRulesFlag},
      .run = Lint,
      .prints_sarif = true,
  };
}

}  // namespace skilld::cli
