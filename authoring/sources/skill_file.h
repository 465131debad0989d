#pragma once

#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "authoring/likeness.h"
#include "authoring/sources/volume.h"

// A YAML or JSON file that is in no package, and may be a skill or several.
namespace skilld::authoring {

struct SkillFile {
  // One declaration of several.
  struct Part {
    std::string location;
    std::string bytes;
  };

  Likeness likeness = Likeness::kNone;  // That of its likeliest definition.
  std::vector<std::string> names;       // Of the definitions that are at all like a skill.
  std::vector<Part> parts;              // Empty if the file is one skill.
  absl::Status problem;                 // Why it cannot be published, if it is meant to be.
};

// Reads no more of a file than it needs to: of one that is not `wanted` anyway, perhaps only the
// start.
absl::StatusOr<SkillFile> ExamineFile(const Site& file, bool wanted);

}  // namespace skilld::authoring
