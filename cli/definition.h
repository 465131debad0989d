#pragma once

#include "cli/console.h"
#include "cli/table.h"
#include "skilld/v1/skill.pb.h"

namespace skilld::cli {

// Adds each field that `skill` has, except its name, version and instructions.
void AddDefinition(const v1::Skill& skill, Fields& fields);

// Prints the instructions under a heading, if there are any.
void PrintInstructions(Console& console, const v1::Skill& skill);

}  // namespace skilld::cli
