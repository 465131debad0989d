#pragma once

#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "authoring/field_map.h"
#include "authoring/findings.h"
#include "authoring/package.h"
#include "authoring/source.h"
#include "skilld/v1/skill.pb.h"

// The forms of one skill: a folder with SKILL.md or skill.yaml, or a single YAML or JSON file.
namespace skilld::authoring {

struct Definition {
  // The file that gives the fields, with the line if other skills are in it too.
  std::string Where() const;

  v1::Skill skill;
  FieldMap fields;
  int line = 1;                      // Where it starts in fields.file().
  int line_count = 0;                // Of the longest definition file.
  std::vector<Origin> case_origins;  // Of the first test cases: those in the package's own files.
  std::vector<std::string> parsed_paths;  // As in ParsedPackage.
};

// Reads the definition of a package whose files are within the limits.
//
// Where there are both forms, SKILL.md gives the instructions, and its front matter the fields. If
// it has none, skill.yaml gives them. A definition file that is not read draws a warning.
absl::StatusOr<Definition> ReadDefinition(const Package& package, Warnings& warnings);

}  // namespace skilld::authoring
