#pragma once

#include <deque>
#include <vector>

#include "schema/rule.h"

namespace skilld::schema {

// The rules of `document`, its root first. They point into it.
std::deque<Rule> CompileRules(const Json& document, std::vector<Problem>& flaws);

}  // namespace skilld::schema
