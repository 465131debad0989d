#pragma once

#include <span>
#include <string>

#include <absl/status/statusor.h>

#include "registry/draft.h"
#include "registry/schedule.h"
#include "skilld/v1/registry.pb.h"

// The moves that send traffic to new versions. None looks at dependencies: see dependencies.h.
namespace skilld::registry {

using Warnings = google::protobuf::RepeatedPtrField<std::string>;

// A canary that nobody is served would prove nothing, so a disabled skill can have none.
absl::Status CheckEnabled(const Catalog& catalog, const store::Route& route);

// Starts a rollout of versions that are not stable. A skill that one of them replaces joins it.
// A failure edits nothing.
absl::StatusOr<v1::Rollout> Start(Draft& draft, std::span<const store::Version> versions,
                                  const Schedule& schedule, Warnings& warnings);

// Makes one version stable, and returns false if it already was. A failure edits nothing.
absl::StatusOr<bool> Release(Draft& draft, const store::Version& version, Warnings& warnings);

// Moves every skill of a live rollout to `stage`, counting from 1.
void Advance(Draft& draft, v1::Rollout& rollout, int stage);

// Puts `version` in the place of the candidate, or if there is none of the stable version, whose
// content it has. It takes over that one's history, so a rollback still leaves the content behind.
void Substitute(Draft& draft, const store::Version& version);

}  // namespace skilld::registry
