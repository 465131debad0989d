#pragma once

#include "cli/command.h"
#include "cli/console.h"

namespace skilld::cli {

// Prints the help of `command`, or of the whole program if it is null.
void PrintHelp(Console& console, const Command* command);

}  // namespace skilld::cli
