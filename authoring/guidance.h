#pragma once

#include "skilld/v1/skill.pb.h"

namespace skilld::authoring {

// Copies the text after labels in the description, such as "Use when:" or "不适合：", to
// `when_to_use`, `when_not_to_use` and `confirm_first`, below what those already hold. A label
// starts a line or a sentence. Its text runs to the next label or the end of the line, and on
// through a list or a wrapped line below.
void ReadGuidance(v1::Skill& skill);

}  // namespace skilld::authoring
