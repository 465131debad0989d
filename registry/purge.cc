#include "registry/purge.h"

#include <map>
#include <set>

#include "proto/status.h"
#include "registry/lookup.h"
#include "registry/manifest.h"
#include "registry/undo.h"

namespace skilld::registry {
namespace {

constexpr int kSharersShown = 200;
constexpr int kPathsShown = 10;

// For each blob of a version, the path to tell of it by; empty for the file list and the
// definition.
using Blobs = std::map<std::string, std::string>;

absl::StatusOr<Blobs> BlobsOf(const storage::Store& store, const store::Version& version) {
  ASSIGN_OR_RETURN(const auto files, LoadManifest(store, version.info().digest()));
  Blobs blobs = {{version.info().digest(), ""}, {version.definition(), ""}};
  for (const v1::FileInfo& file : files) {
    blobs[file.digest()] = file.size_bytes() == 0 ? "" : file.path();
  }
  return blobs;
}

// Looks through other versions for the blobs of one.
class Search {
 public:
  Search(const storage::Store& store, const store::Version& version, Blobs own)
      : store_(store), version_(version), own_(std::move(own)) {}

  absl::Status Visit(std::string_view namespace_name, const store::Version& other) {
    if (other.info().has_purged()) return absl::OkStatus();
    ASSIGN_OR_RETURN(const Blobs blobs, BlobsOf(store_, other));
    v1::PurgeResponse::Sharer sharer;
    for (const auto& [digest, unused] : blobs) {
      const auto own = own_.find(digest);
      if (own == own_.end()) continue;
      shared_.insert(digest);
      if (!own->second.empty() && sharer.paths_size() < kPathsShown) sharer.add_paths(own->second);
    }
    if (sharer.paths().empty() && other.definition() != version_.definition())
      return absl::OkStatus();
    sharing_.set_sharer_count(sharing_.sharer_count() + 1);
    if (sharing_.sharers_size() == kSharersShown) return absl::OkStatus();
    sharer.set_namespace_(std::string(namespace_name));
    sharer.set_name(other.info().name());
    sharer.set_version(other.info().version());
    *sharing_.add_sharers() = std::move(sharer);
    return absl::OkStatus();
  }

  Holdings Result() && {
    Holdings holdings{.sharing = std::move(sharing_)};
    for (const auto& [digest, path] : own_) {
      if (!shared_.contains(digest)) holdings.sole_blobs.push_back(digest);
    }
    return holdings;
  }

 private:
  const storage::Store& store_;
  const store::Version& version_;
  const Blobs own_;
  std::set<std::string> shared_;
  v1::PurgeResponse sharing_;
};

absl::Status TakeOutOfEnvironment(Draft& draft, const v1::Version& version) {
  Catalog& catalog = draft.catalog();
  const std::string& name = version.name();
  const store::Route route = draft.TakeRoute(name);
  const bool stable = route.stable().version() == version.version();
  const bool routed = stable || CandidateOf(route).version() == version.version();
  if (routed && !IsOff(route)) {
    return Error(
        Code::kFailedPrecondition,
        "{} {} is served in {}, so it cannot be purged\n  roll it back: {}\n  or stop it:   {}",
        name, version.version(), catalog.environment(), catalog.Command("rollback " + name),
        catalog.Command("disable " + name));
  }
  Warnings unused;
  if (routed && IsLive(route))
    RETURN_IF_ERROR(UndoLatest(draft, name, Undoing::kWithdraw, unused).status());
  if (stable) RETURN_IF_ERROR(UndoLatest(draft, name, Undoing::kWithdrawAlone, unused).status());
  store::Standing standing = catalog.GetStanding(name, version.version());
  if (standing.stable_revision() == 0) return absl::OkStatus();
  standing.clear_stable_revision();
  standing.set_withdrawn(true);
  catalog.Put(name, standing);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Holdings> FindHoldings(Catalog& catalog, const storage::Store& store,
                                      const store::Version& version) {
  if (version.info().has_purged()) return Holdings();
  ASSIGN_OR_RETURN(Blobs own, BlobsOf(store, version));
  Search search(store, version, std::move(own));
  const std::string all = keys::Join(keys::kVersion, "");
  const std::string same_skill = catalog.NamespaceKey(keys::kVersion, version.info().name(), "");
  absl::Status status;
  for (const std::string& prefix : {same_skill, all}) {
    RETURN_IF_ERROR(catalog.view().Scan({prefix}, [&](const store::Record& record) {
      const std::string_view key = record.key();
      const bool seen =
          key.starts_with(same_skill) &&
          (prefix == all || record.version().info().version() == version.info().version());
      const std::string_view rest = key.substr(all.size());
      if (!seen) status = search.Visit(rest.substr(0, rest.find('/')), record.version());
      return status.ok();
    }));
    RETURN_IF_ERROR(status);
  }
  return std::move(search).Result();
}

absl::Status DecidePurge(Draft& draft, const v1::PurgeRequest& request, const Holdings& holdings,
                         v1::PurgeResponse& reply) {
  Catalog& catalog = draft.catalog();
  ASSIGN_OR_RETURN(store::Version version,
                   RequireVersion(catalog, request.name(), request.version()));
  if (!version.info().has_purged()) {
    for (const std::string& environment : catalog.Environments()) {
      catalog.Enter(environment);
      RETURN_IF_ERROR(TakeOutOfEnvironment(draft, version.info()));
    }
    *version.mutable_info()->mutable_purged() = draft.stamp();
    catalog.Put(version);
    for (const std::string& digest : holdings.sole_blobs) draft.EraseBlob(digest);
  }
  *reply.mutable_version() = version.info();
  return absl::OkStatus();
}

}  // namespace skilld::registry
