#pragma once

#include <span>
#include <string>
#include <vector>

#include <absl/status/statusor.h>

#include "skilld/v1/skill.pb.h"
#include "storage/store.h"

// A version's file list. Its digest is the version's digest, so this format never changes: a line
// for each file, in the byte order of the paths, with "x" for an executable and "-" for the rest.
//
//   sha256:2c26b4...e7ae 1204 - SKILL.md
namespace skilld::registry {

std::string WriteManifest(std::span<const v1::FileInfo> files);

absl::StatusOr<std::vector<v1::FileInfo>> LoadManifest(const storage::Store& store,
                                                       const std::string& digest);

}  // namespace skilld::registry
