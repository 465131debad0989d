#include "cli/lint_report.h"

#include <algorithm>
#include <map>
#include <vector>

#include <fmt/format.h>

#include "cli/table.h"
#include "cli/text.h"
#include "cli/wording.h"

namespace skilld::cli {
namespace {

using authoring::lint::Issue;
using authoring::lint::Report;
using authoring::lint::Rule;
using authoring::lint::Severity;

constexpr size_t kWarningsShown = 20;

Tone ToneOf(Severity severity) { return severity == Severity::kError ? Tone::kBad : Tone::kNotice; }

// In the form that editors and CI logs turn into links.
void PrintIssue(Console& console, const Issue& issue) {
  console.Write(fmt::format(
      "{}{}: {}: {} {}\n  fix: {}\n", EscapeLine(issue.file),
      issue.line == 0 ? "" : fmt::format(":{}", issue.line),
      console.Paint(NameOf(issue.severity), ToneOf(issue.severity)), EscapeLine(issue.message),
      console.Paint(fmt::format("[{}]", InfoOf(issue.rule).name), Tone::kFaint),
      EscapeLine(issue.fix)));
}

void PrintSummary(Console& console, const Report& report) {
  std::map<Rule, size_t> counts;
  for (const Issue& issue : report.issues) {
    if (issue.severity == Severity::kWarning) ++counts[issue.rule];
  }
  std::vector<std::pair<Rule, size_t>> rows(counts.begin(), counts.end());
  std::ranges::stable_sort(rows, std::greater(), &std::pair<Rule, size_t>::second);
  Table table({"WARNINGS", "RULE", "MEANING"});
  for (const auto& [rule, count] : rows) {
    table.Add({{std::to_string(count)},
               {std::string(InfoOf(rule).name), Tone::kNotice},
               {std::string(InfoOf(rule).summary)}});
  }
  table.Print(console);
  console.Print(fmt::format("To see where they are and how to fix them, add --rule {} or --all.",
                            InfoOf(rows.back().first).name));
}

}  // namespace

void PrintLintReport(Console& console, const Report& report, WarningFilter filter) {
  const bool summed =
      !filter.all && !filter.rule && report.Count(Severity::kWarning) > kWarningsShown;
  if (summed) PrintSummary(console, report);
  for (const Issue& issue : report.issues) {
    const bool wanted = !summed && issue.rule == filter.rule.value_or(issue.rule);
    if (issue.severity == Severity::kWarning && wanted) PrintIssue(console, issue);
  }
  // Errors come last, where the eye is when the command ends.
  if (report.Count(Severity::kWarning) > 0) console.Print();
  for (const Issue& issue : report.issues) {
    if (issue.severity == Severity::kError) PrintIssue(console, issue);
  }
  if (report.Count(Severity::kError) > 0) return;
  console.Print(report.issues.empty()
                    ? fmt::format("No problems in {}.", Count(report.skills, "skill"))
                    : fmt::format("{}. Warnings do not block a publish.", LintTotals(report)),
                Tone::kGood);
}

std::string LintTotals(const Report& report) {
  return fmt::format("{} and {} in {}", Count(report.Count(Severity::kError), "error"),
                     Count(report.Count(Severity::kWarning), "warning"),
                     Count(report.skills, "skill"));
}

void PrintLintRules(Console& console) {
  Table table({"RULE", "DEFAULT", "MEANING"});
  for (const authoring::lint::RuleInfo& info : authoring::lint::Rules()) {
    table.Add({{std::string(info.name)},
               {std::string(NameOf(info.severity)), ToneOf(info.severity)},
               {std::string(info.summary)}});
  }
  table.Print(console);
}

}  // namespace skilld::cli
