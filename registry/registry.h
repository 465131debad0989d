#pragma once

#include <memory>
#include <shared_mutex>
#include <string>

#include <absl/status/statusor.h>

#include "registry/queries.h"
#include "registry/upload.h"
#include "registry/writer.h"
#include "skilld/v1/registry.pb.h"
#include "storage/store.h"

namespace skilld::registry {

// Who is calling, as proven by their token.
struct Caller {
  std::string name;
};

// The Registry service with no transport; registry.proto describes each call. Thread-safe. Every
// call but snapshot() may wait for the disk.
class Registry {
 public:
  // The store must outlive the registry.
  static absl::StatusOr<std::unique_ptr<Registry>> Open(storage::Store& store,
                                                        Writer::Options options = {});

  // What Resolve reads.
  std::shared_ptr<const router::Snapshot> snapshot() const { return writer_->snapshot(); }

  // `upload` must be done. When packages are refused and nothing is stored, the result is an error
  // and `reply` lists them.
  absl::Status Publish(const Caller& caller, Upload upload, v1::PublishResponse& reply);

  using Written = absl::StatusOr<v1::WriteResponse>;
  Written StartRollout(const Caller& caller, const v1::StartRolloutRequest& request);
  Written Promote(const Caller& caller, const v1::PromoteRequest& request);
  Written Rollback(const Caller& caller, const v1::RollbackRequest& request);
  Written Release(const Caller& caller, const v1::ReleaseRequest& request);
  Written Disable(const Caller& caller, const v1::SwitchRequest& request);
  Written Deprecate(const Caller& caller, const v1::SwitchRequest& request);
  Written Enable(const Caller& caller, const v1::SwitchRequest& request);

  // Takes time in proportion to the whole store. Other writes go on meanwhile, but for publishes.
  absl::StatusOr<v1::PurgeResponse> Purge(const Caller& caller, const v1::PurgeRequest& request);

  absl::StatusOr<v1::GetSkillResponse> GetSkill(const v1::GetSkillRequest& request) const;
  absl::StatusOr<v1::ListSkillsResponse> ListSkills(const v1::ListSkillsRequest& request) const;
  absl::StatusOr<v1::ListVersionsResponse> ListVersions(
      const v1::ListVersionsRequest& request) const;
  absl::StatusOr<v1::ListEnvironmentsResponse> ListEnvironments(
      const v1::ListEnvironmentsRequest& request) const;
  absl::StatusOr<v1::GetRolloutResponse> GetRollout(const v1::GetRolloutRequest& request) const;
  absl::StatusOr<v1::ListRolloutsResponse> ListRollouts(
      const v1::ListRolloutsRequest& request) const;
  absl::Status FetchFiles(const v1::FetchFilesRequest& request, const SendFiles& send) const;

 private:
  Registry(storage::Store& store, std::unique_ptr<Writer> writer);

  template <typename Request>
  Written Write(std::string_view action, const Caller& caller, const Request& request,
                absl::Status (*decide)(Draft&, const Request&, v1::WriteResponse&),
                storage::Urgency urgency = storage::Urgency::kNormal);

  absl::Status Read(std::string_view namespace_name, std::string_view environment,
                    const std::function<absl::Status(Source)>& answer) const;

  template <typename Reply, typename Request>
  absl::StatusOr<Reply> Query(std::string_view namespace_name, std::string_view environment,
                              const Request& request) const;

  storage::Store& store_;
  const std::unique_ptr<Writer> writer_;

  // Shared by publishes, which add users of blobs, and held alone by a purge, which counts them.
  std::shared_mutex blobs_mutex_;
};

}  // namespace skilld::registry
