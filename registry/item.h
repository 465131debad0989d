#pragma once

#include <span>
#include <string>
#include <vector>

#include <absl/status/status.h>

#include "registry/draft.h"
#include "registry/submission.h"
#include "skilld/v1/registry.pb.h"

namespace skilld::registry {

using PackageResult = v1::PublishResponse::Package;

// A submission in the course of one decision.
struct Item {
  const std::string& name() const { return submission.name(); }

  // Puts a new version in the draft.
  void Store(Draft& draft) const;

  // Keeps the first reason. The version must not be in the draft.
  void Refuse(const absl::Status& why);

  const Submission& submission;
  PackageResult& result;
  absl::Status refusal;
  store::Version version;  // The one that has, or will have, its files.
};

// Finds or numbers the version of each submission, and adds its result to `reply`. Edits nothing.
//
// The reply is logged, so it holds nothing that the reader said about the files.
std::vector<Item> AssignVersions(Draft& draft, const v1::PublishRequest& options,
                                 std::span<const Submission> submissions,
                                 v1::PublishResponse& reply);

}  // namespace skilld::registry
