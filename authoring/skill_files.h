#pragma once

#include <string>
#include <string_view>

#include <absl/status/statusor.h>

#include "authoring/findings.h"
#include "authoring/package.h"
#include "skilld/v1/skill.pb.h"

// The two forms in which a folder is one skill: SKILL.md and skill.yaml.
namespace skilld::authoring {

// Whether a file of this name makes its folder a package.
bool IsDefinitionFile(std::string_view name);

struct Definition {
  v1::Skill skill;
  std::string file;  // The one that gives the fields, as the author knows it.
};

// Reads the definition of a package whose files are within the limits and sorted by path.
//
// Where there are both forms, SKILL.md gives the instructions, and its front matter the fields. If
// it has none, skill.yaml gives them. A definition file that is not read draws a warning.
absl::StatusOr<Definition> ReadDefinition(const Package& package, Warnings& warnings);

}  // namespace skilld::authoring
