#pragma once

#include <optional>
#include <string>

#include "authoring/lint/lint.h"
#include "cli/console.h"

// What lint found, for people.
namespace skilld::cli {

// Which warnings to print one by one. Errors always are.
struct WarningFilter {
  bool all = false;
  std::optional<authoring::lint::Rule> rule;
};

// With no filter, more warnings than fit on a screen are summed up by rule.
void PrintLintReport(Console& console, const authoring::lint::Report& report, WarningFilter filter);

// "2 errors and 1 warning in 5 skills".
std::string LintTotals(const authoring::lint::Report& report);

void PrintLintRules(Console& console);

}  // namespace skilld::cli
