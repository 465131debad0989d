#pragma once

#include "authoring/diff/diff.pb.h"
#include "cli/console.h"

namespace skilld::cli {

// Prints each skill's breaking changes, fields and files, and then a count. Leaves out the errors.
void PrintDiff(Console& console, const diff::Report& report);

}  // namespace skilld::cli
