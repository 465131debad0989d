#pragma once

#include "authoring/node.h"

namespace skilld::authoring {

// The JSON Schema for any of the ways that authors describe arguments or results, or null if
// `spelling` is none of them:
//   - JSON Schema, which is kept as it is;
//   - Gemini's dialect, with upper-case type names and `nullable`;
//   - a map, or a list, of fields that each have their own `required: true`;
//   - `required` and `optional` lists of names, with defaults.
// Properties keep their order. The schema is not checked for validity.
NodePtr ToJsonSchema(const NodePtr& spelling);

}  // namespace skilld::authoring
