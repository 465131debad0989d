#pragma once

#include <string_view>

#include <absl/status/statusor.h>

#include "authoring/findings.h"
#include "authoring/node.h"

namespace skilld::authoring {

// ParseYaml for front matter, where people write sentences without the quotes that YAML asks for.
// Such a field is read as text, with a warning.
//
// Valid YAML keeps its meaning, except for an unquoted description that YAML would cut at " #" or
// take for a list or a map.
absl::StatusOr<NodePtr> ParseFrontMatter(std::string_view text, Place start, Warnings& warnings);

}  // namespace skilld::authoring
