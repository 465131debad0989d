#pragma once

#include <string>

#include "authoring/node.h"

namespace skilld::authoring {

// Compact JSON, with keys in the author's order and numbers in the author's spelling where JSON
// allows it.
std::string ToJson(const Node& node);

}  // namespace skilld::authoring
