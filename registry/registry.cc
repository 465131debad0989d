#include "registry/registry.h"

#include <mutex>
#include <utility>

#include "proto/limits.h"
#include "proto/status.h"
#include "registry/advance.h"
#include "registry/decisions.h"
#include "registry/etag.h"
#include "registry/intent_of.h"
#include "registry/lookup.h"
#include "registry/purge.h"

namespace skilld::registry {
namespace {

// A change to a skill that thousands depend on must still fit one message.
void Shorten(Warnings& warnings) {
  constexpr int kKept = limits::kNamesPerRequest;
  if (const int excess = warnings.size() - kKept; excess > 0) {
    warnings.DeleteSubrange(kKept, excess);
    warnings.Add(fmt::format("and {} more", excess));
  }
}

}  // namespace

Registry::Registry(storage::Store& store, std::unique_ptr<Writer> writer)
    : store_(store), writer_(std::move(writer)) {}

absl::StatusOr<std::unique_ptr<Registry>> Registry::Open(storage::Store& store,
                                                         Writer::Options options) {
  ASSIGN_OR_RETURN(std::unique_ptr<Writer> writer, Writer::Open(store, std::move(options)));
  return std::unique_ptr<Registry>(new Registry(store, std::move(writer)));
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
