#pragma once

#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "authoring/findings.h"
#include "authoring/package.h"
#include "authoring/skill_files.h"
#include "skilld/v1/skill.pb.h"

namespace skilld::authoring {

struct ParsedPackage {
  // The files to store, sorted by path: those given, less any that are left out.
  Package package;
  // `version` is the declared one in normal form, or empty; `digest` is empty.
  v1::Skill skill;
  // Each is one line, "FILE:LINE: what" or "FILE: what". There are at most 20.
  std::vector<std::string> warnings;
  // The file that defines the skill, as messages name it.
  std::string definition_file;
  // The files that matter to agents only through `skill`, or not at all: the definition files,
  // tests and the changelog. Two versions behave alike if their other files are equal, and their
  // definitions are but for version, test cases and changelog.
  std::vector<std::string> parsed_paths;
};

// Checks a package from any source and reads its definition. Touches no disk. Thread-safe.
//
// INVALID_ARGUMENT names the file, the line where there is one, and the cause, in at most 2 KiB of
// UTF-8, and never quotes a credential.
absl::StatusOr<ParsedPackage> ReadPackage(Package package);

// The same for a caller that wants to know where things are written. Leaves in `package` the files
// to store.
absl::StatusOr<Definition> InspectPackage(Package& package, Warnings& warnings);

}  // namespace skilld::authoring
