#pragma once

#include <vector>

#include "authoring/diff/changes.h"
#include "cli/console.h"
#include "cli/table.h"
#include "skilld/v1/skill.pb.h"

namespace skilld::cli {

// Every field that an author writes, set or not, except the name and version.
std::vector<authoring::FieldText> FieldTexts(const v1::Skill& skill);

// "When to use:" for when_to_use.
std::string FieldLabel(const std::string& name);

// Adds each field that `skill` has, except its name, version and instructions.
void AddDefinition(const v1::Skill& skill, Fields& fields);

// Prints the instructions under a heading, if there are any.
void PrintInstructions(Console& console, const v1::Skill& skill);

}  // namespace skilld::cli
