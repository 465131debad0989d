#pragma once

#include <absl/status/status.h>

#include "authoring/field_map.h"
#include "authoring/findings.h"
#include "skilld/v1/skill.pb.h"

namespace skilld::authoring {

// Fills `dependencies` and `components` of a skill whose name is settled. What `requires` says
// about anything but skills, such as programs, is left for `extra`. Refuses a skill that needs or
// replaces itself.
absl::Status ReadDependencies(FieldMap& fields, v1::Skill& skill, Warnings& warnings);

}  // namespace skilld::authoring
