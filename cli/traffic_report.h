#pragma once

#include <string>

#include <absl/status/status.h>

#include "cli/session.h"
#include "cli/table.h"
#include "skilld/v1/registry.pb.h"

namespace skilld::cli {

// How to tell of a write that moves traffic.
struct TrafficReport {
  std::string done;   // "Promoted".
  std::string would;  // "promote".
  // Adds the commands that may follow, about the skill `name`.
  void (*next_steps)(const Session& session, const std::string& name,
                     const v1::WriteResponse& response, Fields& steps);
  // The write is about one skill, and any others in the reply were only taken along.
  bool about_one = false;

  // Prints what changed where, and what is now served. `name` is the skill that the user named.
  absl::Status Print(Session& session, const std::string& name, const v1::WriteResponse& response,
                     bool dry_run) const;
};

// Adds the way back for a skill that is disabled or deprecated.
void AddEnableStep(const Session& session, const v1::Serving& serving, Fields& steps);

// Adds the ways forward and back from a live rollout of `name`.
void AddLiveRolloutSteps(const Session& session, const std::string& name,
                         const v1::Rollout& rollout, Fields& steps);

}  // namespace skilld::cli
