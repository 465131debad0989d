#pragma once

#include <absl/status/status.h>

#include "authoring/findings.h"
#include "authoring/package.h"
#include "authoring/skill_files.h"

namespace skilld::authoring {

// Adds the test cases, changelog and examples, from the definition's fields and the files beside
// it: tests/*.yaml, tests/*.csv, eval/cases.csv, CHANGELOG.md and, beside skill.yaml, examples.md.
// The skill's name and version must be settled.
//
// Files in tests/ may be fixtures of any kind. One that plainly holds cases and cannot be read is
// refused, since its cases would quietly stop guarding the skill.
absl::Status ReadCompanions(const Package& package, Definition& definition, Warnings& warnings);

}  // namespace skilld::authoring
