#pragma once

#include <string_view>

#include "authoring/field_map.h"
#include "authoring/findings.h"
#include "skilld/v1/skill.pb.h"

namespace skilld::authoring {

// Fills `skill` from the fields that stand on their own: all but dependencies, tests and the
// changelog. The name is left as written.
void ReadFields(FieldMap& fields, v1::Skill& skill, Warnings& warnings);

enum class FieldShape {
  kWord,        // One line, such as a name.
  kProse,       // Any text. Unknown fields are taken to be so.
  kCollection,  // A list or a map.
};

FieldShape ShapeOfField(std::string_view key);

bool IsKnownField(std::string_view key);

}  // namespace skilld::authoring
