#pragma once

#include <string>
#include <vector>

#include "skilld/v1/skill.pb.h"

namespace skilld::authoring {

// What can break a caller written for `before`, a line each, such as "input.to is now required":
// arguments that `after` refuses or no longer knows, and results that it no longer promises.
//
// Follows `$ref` within a schema, `allOf`, `anyOf` and `oneOf`, and ignores `not` and `if`. The
// work is bounded, and schemas that differ and are too tangled to compare get a line that says so.
std::vector<std::string> BreakingChanges(const v1::Skill& before, const v1::Skill& after);

}  // namespace skilld::authoring
