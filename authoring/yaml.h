#pragma once

#include <string_view>

#include <absl/status/statusor.h>

#include "authoring/findings.h"
#include "authoring/node.h"

namespace skilld::authoring {

// Parses one YAML document from UTF-8 `text` with LF line ends, which begins at `start`. Aliases
// and `<<` are resolved. Refuses duplicate keys, alias cycles, a second document, and nesting or
// expansion past the limits.
absl::StatusOr<NodePtr> ParseYaml(std::string_view text, Place start);

// Whether ParseYaml failed because the text is not YAML, rather than for what the YAML says.
bool IsSyntaxError(const absl::Status& status);

}  // namespace skilld::authoring
