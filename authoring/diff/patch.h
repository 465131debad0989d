#pragma once

#include <string>
#include <string_view>

namespace skilld::authoring {

// The hunks of a unified diff, with three lines of context and no file names; empty if the texts
// are equal. Takes linear time: texts that are too costly to align get a longer patch, which
// replaces everything from the first difference to the last.
std::string UnifiedPatch(std::string_view before, std::string_view after);

}  // namespace skilld::authoring
