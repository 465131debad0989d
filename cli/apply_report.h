#pragma once

#include <string>

#include "cli/session.h"
#include "skilld/v1/registry.pb.h"

namespace skilld::cli {

inline bool IsHeld(const v1::PublishResponse::Package& package) {
  return package.action() == v1::PublishResponse::Package::ACTION_HOLD;
}

// Prints what an apply of `folder` did to each skill, and what to run next. Long lists are summed
// up, but for the holds and refusals. The errors themselves are left to PrintRefusals.
void PrintPlan(Session& session, const std::string& folder, const v1::PublishResponse& response,
               bool dry_run);

}  // namespace skilld::cli
