#include "registry/registry.h"

#include <mutex>
#include <utility>

#include <absl/container/flat_hash_set.h>

#include "proto/digest.h"
#include "proto/limits.h"
#include "proto/status.h"
#include "registry/advance.h"
#include "registry/decisions.h"
#include "registry/etag.h"
#include "registry/lookup.h"
#include "registry/publish.h"
#include "registry/purge.h"

namespace skilld::registry {
namespace {

using Package = v1::PublishResponse::Package;

// `content` stands for whatever the request sent besides its fields.
template <typename Request>
Intent IntentOf(std::string_view action, const Caller& caller, Request request,
                std::string_view content = "") {
  Intent intent = Intent::Of(action, caller.name, request);
  if (intent.request_id.empty()) return intent;
  request.clear_validate_only();
  request.clear_on_behalf_of();
  intent.request_digest = Digest(
      fmt::format("{}\n{}\n{}\n{}", action, caller.name, content, request.SerializeAsString()));
  return intent;
}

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

// A change to a skill that thousands depend on must still fit one message.
void Shorten(Warnings& warnings) {
  constexpr int kKept = limits::kNamesPerRequest;
  if (const int excess = warnings.size() - kKept; excess > 0) {
    warnings.DeleteSubrange(kKept, excess);
    warnings.Add(fmt::format("and {} more", excess));
  }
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

Registry::Registry(storage::Store& store, std::unique_ptr<Writer> writer)
    : store_(store), writer_(std::move(writer)) {}

absl::StatusOr<std::unique_ptr<Registry>> Registry::Open(storage::Store& store,
                                                         Writer::Options options) {
  ASSIGN_OR_RETURN(std::unique_ptr<Writer> writer, Writer::Open(store, std::move(options)));
  return std::unique_ptr<Registry>(new Registry(store, std::move(writer)));
}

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

template <typename Request>
Registry::Written Registry::Write(
    std::string_view action, const Caller& caller, const Request& request,
    absl::Status (*decide)(Draft&, const Request&, v1::WriteResponse&), storage::Urgency urgency) {
  Intent intent = IntentOf(action, caller, request);
  intent.urgency = urgency;
  v1::WriteResponse reply;
  const auto decide_and_sign = [&](Draft& draft) {
    absl::Status status = decide(draft, request, reply);
    Shorten(*reply.mutable_warnings());
    draft.Sign(reply);
    return status;
  };
  RETURN_IF_ERROR(writer_->Write(intent, decide_and_sign, reply).status());
  return reply;
}

Registry::Written Registry::StartRollout(const Caller& caller,
                                         const v1::StartRolloutRequest& request) {
  return Write("StartRollout", caller, request, DecideStartRollout);
}

Registry::Written Registry::Promote(const Caller& caller, const v1::PromoteRequest& request) {
  return Write("Promote", caller, request, DecidePromote);
}

Registry::Written Registry::Rollback(const Caller& caller, const v1::RollbackRequest& request) {
  return Write("Rollback", caller, request, DecideRollback, storage::Urgency::kUrgent);
}

Registry::Written Registry::Release(const Caller& caller, const v1::ReleaseRequest& request) {
  return Write("Release", caller, request, DecideRelease);
}

Registry::Written Registry::Disable(const Caller& caller, const v1::SwitchRequest& request) {
  return Write("Disable", caller, request, DecideDisable, storage::Urgency::kUrgent);
}

Registry::Written Registry::Deprecate(const Caller& caller, const v1::SwitchRequest& request) {
  return Write("Deprecate", caller, request, DecideDeprecate);
}

Registry::Written Registry::Enable(const Caller& caller, const v1::SwitchRequest& request) {
  return Write("Enable", caller, request, DecideEnable);
}

absl::StatusOr<v1::PurgeResponse> Registry::Purge(const Caller& caller,
                                                  const v1::PurgeRequest& request) {
  const std::scoped_lock lock(blobs_mutex_);
  Holdings holdings;
  RETURN_IF_ERROR(Read(request.namespace_(), "", [&](Source source) -> absl::Status {
    ASSIGN_OR_RETURN(const auto version,
                     RequireVersion(source.catalog, request.name(), request.version()));
    ASSIGN_OR_RETURN(holdings, FindHoldings(source.catalog, store_, version));
    return absl::OkStatus();
  }));
  v1::PurgeResponse reply;
  const auto decide = [&](Draft& draft) {
    absl::Status status = DecidePurge(draft, request, holdings, reply);
    draft.Sign(reply);
    return status;
  };
  RETURN_IF_ERROR(writer_->Write(IntentOf("Purge", caller, request), decide, reply).status());
  reply.MergeFrom(holdings.sharing);  // Only now, since paths are content and the reply is logged.
  if (request.validate_only()) return reply;
  if (const absl::Status erased = store_.FinishErasing(); !erased.ok()) {
    return Error(
        erased.code(),
        "{} {} is purged, but its bytes are still on the disk: {}\n  purge it again to finish",
        request.name(), reply.version().version(), Message(erased));
  }
  return reply;
}

absl::Status Registry::Read(std::string_view namespace_name, std::string_view environment,
                            const std::function<absl::Status(Source)>& answer) const {
  const std::shared_ptr<const storage::View> view = writer_->view();
  Catalog catalog(*view, namespace_name, environment);
  RETURN_IF_ERROR(CheckNames(catalog));
  absl::Status status = RequireEnvironment(catalog);
  if (status.ok()) status = answer({catalog, store_});
  return catalog.status().ok() ? status : catalog.status();
}

template <typename Reply, typename Request>
absl::StatusOr<Reply> Registry::Query(std::string_view namespace_name, std::string_view environment,
                                      const Request& request) const {
  Reply reply;
  RETURN_IF_ERROR(Read(namespace_name, environment, [&](Source source) {
    const storage::Head head = source.catalog.view().head();
    reply.set_revision(head.revision);
    reply.set_etag(Etag(head));
    return Answer(source, request, reply);
  }));
  return reply;
}

absl::StatusOr<v1::GetSkillResponse> Registry::GetSkill(const v1::GetSkillRequest& request) const {
  return Query<v1::GetSkillResponse>(request.namespace_(), request.environment(), request);
}

absl::StatusOr<v1::ListSkillsResponse> Registry::ListSkills(
    const v1::ListSkillsRequest& request) const {
  return Query<v1::ListSkillsResponse>(request.namespace_(), request.environment(), request);
}

absl::StatusOr<v1::ListVersionsResponse> Registry::ListVersions(
    const v1::ListVersionsRequest& request) const {
  return Query<v1::ListVersionsResponse>(request.namespace_(), request.environment(), request);
}

absl::StatusOr<v1::ListEnvironmentsResponse> Registry::ListEnvironments(
    const v1::ListEnvironmentsRequest& request) const {
  return Query<v1::ListEnvironmentsResponse>("", "", request);
}

absl::StatusOr<v1::GetRolloutResponse> Registry::GetRollout(
    const v1::GetRolloutRequest& request) const {
  return Query<v1::GetRolloutResponse>(request.namespace_(), request.environment(), request);
}

absl::StatusOr<v1::ListRolloutsResponse> Registry::ListRollouts(
    const v1::ListRolloutsRequest& request) const {
  return Query<v1::ListRolloutsResponse>(request.namespace_(), request.environment(), request);
}

absl::Status Registry::FetchFiles(const v1::FetchFilesRequest& request,
                                  const SendFiles& send) const {
  return Read(request.namespace_(), "",
              [&](Source source) { return StreamFiles(source, request, send); });
}

}  // namespace skilld::registry
