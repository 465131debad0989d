#pragma once

#include <string>

#include <absl/status/statusor.h>

#include "cli/session.h"
#include "skilld/v1/registry.pb.h"

namespace skilld::cli {

// Reads NAME or NAME@VERSION.
absl::StatusOr<v1::VersionName> ParseVersionName(const std::string& operand);

// Reads NAME@VERSION. The error for NAME alone says how to find its versions.
absl::StatusOr<v1::VersionName> RequireVersionName(const Session& session,
                                                   const std::string& operand);

// Looks up NAME@VERSION; for NAME alone, the stable version or else the highest.
absl::StatusOr<v1::GetSkillResponse> GetSkill(Session& session, const std::string& operand);

}  // namespace skilld::cli
