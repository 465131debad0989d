#pragma once

#include <string_view>

#include "authoring/findings.h"
#include "authoring/node.h"
#include "skilld/v1/skill.pb.h"

namespace skilld::authoring {

// Fills `skill` from the fields of `root` and of its `metadata`. Fields that are unknown, that have
// an unexpected shape or that repeat one already filled go to `extra`. The name is left as written.
void ReadFields(const Node& root, std::string_view file, v1::Skill& skill, Warnings& warnings);

enum class FieldShape {
  kWord,        // One line, such as a name.
  kProse,       // Any text. Unknown fields are taken to be so.
  kCollection,  // A list or a map.
};

FieldShape ShapeOfField(std::string_view key);

}  // namespace skilld::authoring
