#include <algorithm>
#include <shared_mutex>

#include <absl/container/flat_hash_set.h>

#include "proto/status.h"
#include "registry/intent_of.h"
#include "registry/publish.h"
#include "registry/registry.h"

namespace skilld::registry {
namespace {

using Package = v1::PublishResponse::Package;

std::string Fingerprint(std::span<const Submission> submissions) {
  std::string all;
  for (const Submission& submission : submissions) {
    const v1::Version& info = submission.version.info();
    all += fmt::format("{} {}\n", info.name(), info.digest());
  }
  return all;
}

// The content of the packages that a trial run found to be new, each blob once.
std::vector<storage::Blob> NewBlobs(std::span<const Submission> submissions,
                                    const v1::PublishResponse& trial) {
  std::vector<storage::Blob> blobs;
  absl::flat_hash_set<std::string_view> seen;
  for (int i = 0; i < trial.packages_size(); ++i) {
    if (trial.packages(i).outcome() != Package::OUTCOME_CREATED) continue;
    for (const auto& [digest, content] : submissions[i].blobs) {
      if (seen.insert(digest).second) blobs.push_back({digest, content});
    }
  }
  return blobs;
}

void AddReaderFindings(std::span<const Submission> submissions, v1::PublishResponse& reply) {
  for (int i = 0; i < reply.packages_size() && i < std::ssize(submissions); ++i) {
    Package& package = *reply.mutable_packages(i);
    const Submission& submission = submissions[i];
    package.set_package(submission.location);
    if (!submission.refusal.ok()) package.set_error(Message(submission.refusal));
    package.mutable_warnings()->Add(submission.warnings.begin(), submission.warnings.end());
  }
}

absl::Status AllOrNothing(std::span<const absl::Status> refusals) {
  const auto refused = [](const absl::Status& status) { return !status.ok(); };
  const auto first = std::ranges::find_if(refusals, refused);
  if (first == refusals.end()) return absl::OkStatus();
  if (refusals.size() == 1) return *first;
  return Error(first->code(),
               "nothing was published: {} of {} packages refused, the first for this:\n  {}",
               std::ranges::count_if(refusals, refused), refusals.size(), Message(*first));
}

void KeepOnlyRefused(v1::PublishResponse& reply) {
  auto& packages = *reply.mutable_packages();
  packages.erase(std::remove_if(packages.begin(), packages.end(),
                                [](const Package& package) {
                                  return package.outcome() != Package::OUTCOME_REFUSED;
                                }),
                 packages.end());
  reply.set_changed(false);
}

}  // namespace

// A trial run finds what is new, so that its content is stored before the writer's lock is taken
// and a refused publish stores none.
absl::Status Registry::Publish(const Caller& caller, Upload upload, v1::PublishResponse& reply) {
  const v1::PublishRequest& options = upload.options();
  const std::span<Submission> submissions = upload.submissions();
  Intent intent = IntentOf("Publish", caller, options, Fingerprint(submissions));
  std::vector<absl::Status> refusals;
  const auto decide = [&](Draft& draft) -> absl::Status {
    ASSIGN_OR_RETURN(refusals, DecidePublish(draft, options, submissions, reply));
    draft.Sign(reply);
    return options.keep_going() ? absl::OkStatus() : AllOrNothing(refusals);
  };

  std::shared_lock lock(blobs_mutex_);
  intent.validate_only = true;
  absl::StatusOr<Writer::Outcome> outcome = writer_->Write(intent, decide, reply);
  if (outcome.ok() && *outcome == Writer::Outcome::kDecided && reply.changed() &&
      !options.validate_only()) {
    // What the trial refused has no content stored, so it stays refused whatever happens meanwhile.
    for (size_t i = 0; i < refusals.size(); ++i) submissions[i].verdict = refusals[i];
    intent.validate_only = false;
    const absl::Status stored = store_.PutBlobs(NewBlobs(submissions, reply));
    outcome = stored.ok() ? writer_->Write(intent, decide, reply) : stored;
  }
  lock.unlock();
  AddReaderFindings(submissions, reply);
  if (!outcome.ok()) {
    KeepOnlyRefused(reply);
    reply.set_revision(writer_->view()->head().revision);
    reply.clear_etag();
  }
  return outcome.status();
}

}  // namespace skilld::registry
