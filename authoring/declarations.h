#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "authoring/findings.h"
#include "authoring/likeness.h"
#include "authoring/node.h"

// Function declarations in JSON: one, an array or JSON Lines; bare, in OpenAI's `function`, or
// listed under `tools`, `functions` or `functionDeclarations`.
namespace skilld::authoring {

struct Declaration {
  std::string_view bytes;  // From its "{" to its "}".
  int line = 0;
  std::string name;
  Likeness likeness = Likeness::kNone;
};

// The objects that stand where declarations would, whatever is in them.
absl::StatusOr<std::vector<Declaration>> SplitDeclarations(std::string_view text, Place start);

// The fields of the one declaration in `text`, out of their wrapper.
absl::StatusOr<NodePtr> ParseDeclaration(std::string_view text, Place start);

}  // namespace skilld::authoring
