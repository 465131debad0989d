#pragma once

#include <string>

#include "authoring/package.h"

namespace skilld::authoring {

struct Starter {
  std::string name;
  std::string description;  // May be empty.
  std::string owner;
  bool with_parameters = false;  // A skill.yaml, in place of a SKILL.md.
};

// The definition of a new skill, with text for its author to replace. It draws no lint warning.
File StarterFile(const Starter& starter);

}  // namespace skilld::authoring
