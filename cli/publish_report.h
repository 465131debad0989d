#pragma once

#include "cli/session.h"
#include "skilld/v1/registry.pb.h"

namespace skilld::cli {

inline bool IsRefused(const v1::PublishResponse::Package& package) {
  return package.outcome() == v1::PublishResponse::Package::OUTCOME_REFUSED;
}

// Prints what was published, with long lists summed up, and what to run next.
void PrintPublished(Session& session, const v1::PublishResponse& response, bool dry_run);

// Prints the first few warnings on standard error, and counts the rest.
void PrintPublishWarnings(Console& console, const v1::PublishResponse& response);

// Prints every refusal on standard error, and returns how many there are.
int PrintRefusals(Console& console, const v1::PublishResponse& response);

}  // namespace skilld::cli
