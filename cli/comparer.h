#pragma once

#include <string>

#include <absl/status/statusor.h>

#include "authoring/diff/diff.pb.h"
#include "authoring/tree.h"
#include "cli/session.h"

// Fetches what a diff needs, which is only the files that differ, and compares it.
namespace skilld::cli {

// Each operand is as for GetSkill.
absl::StatusOr<diff::Report> CompareVersions(Session& session, const std::string& before,
                                             const std::string& after);

// From what is served to the version that `operand` names. What is served is the stable version,
// or else the candidate; with neither, the skill is new.
absl::StatusOr<diff::Report> CompareVersionWithServed(Session& session, const std::string& operand);

// From what is served to each package. One that cannot be read is listed under `errors`.
absl::StatusOr<diff::Report> CompareTreeWithServed(Session& session, const authoring::Tree& tree);

}  // namespace skilld::cli
