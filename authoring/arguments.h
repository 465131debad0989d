#pragma once

#include <string_view>

#include "authoring/node.h"

namespace skilld::authoring {

// Reads arguments as people write them in a cell or a call: a JSON object, or
// `state=open, keyword="a, b", ids=[1, 2]`. Returns a map, or null for any other text, or over 64
// KiB.
NodePtr ParseArguments(std::string_view text);

}  // namespace skilld::authoring
