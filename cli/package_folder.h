#pragma once

#include <filesystem>
#include <span>

#include <absl/status/statusor.h>

#include "authoring/package.h"
#include "skilld/v1/skill.pb.h"

// The folder that a package is pulled into.
namespace skilld::cli {

using FileList = google::protobuf::RepeatedPtrField<v1::FileInfo>;

// True if `folder` holds exactly `files`, and false if it is missing or empty. Anything else in it
// is the user's, and an error.
absl::StatusOr<bool> AlreadyHolds(const std::filesystem::path& folder, const FileList& files);

// Makes `folder`, which is missing or empty, hold `files`. It writes all or none, replaces nothing,
// and refuses a path that leads outside.
absl::Status WritePackage(const std::filesystem::path& folder,
                          std::span<const authoring::File> files);

}  // namespace skilld::cli
