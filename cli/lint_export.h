#pragma once

#include "authoring/lint/lint.h"
#include "cli/console.h"

// What lint found, for programs. Both print every issue, one a line.
namespace skilld::cli {

void PrintLintJson(Console& console, const authoring::lint::Report& report);

// SARIF 2.1.0.
void PrintLintSarif(Console& console, const authoring::lint::Report& report);

}  // namespace skilld::cli
