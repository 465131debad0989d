#pragma once

#include <vector>

#include <absl/status/statusor.h>

#include "authoring/package.h"
#include "cli/package_folder.h"
#include "cli/session.h"

namespace skilld::cli {

// Fetches some or all of a version's files, and checks each against its digest. `wanted` is in
// order of path, as GetSkill lists them.
absl::StatusOr<std::vector<authoring::File>> Download(Session& session, const v1::Version& version,
                                                      const FileList& wanted);

}  // namespace skilld::cli
