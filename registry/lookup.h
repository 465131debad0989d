#pragma once

#include <set>
#include <string>
#include <string_view>

#include <absl/status/statusor.h>

#include "registry/catalog.h"
#include "skilld/v1/registry.pb.h"
#include "storage/store.h"

// Finds what a request names, or says why not and what to do next.
namespace skilld::registry {

// INVALID_ARGUMENT unless the catalog's namespace and environment are names.
absl::Status CheckNames(const Catalog& catalog);

// NOT_FOUND unless they exist.
absl::Status RequireNamespace(Catalog& catalog);
absl::Status RequireEnvironment(Catalog& catalog);

absl::StatusOr<store::Skill> RequireSkill(Catalog& catalog, std::string_view name);

// `version` is a version as people write it, or a digest.
absl::StatusOr<store::Version> RequireVersion(Catalog& catalog, std::string_view name,
                                              std::string_view version);

// The same, but FAILED_PRECONDITION for one that was purged.
absl::StatusOr<store::Version> RequireContent(Catalog& catalog, std::string_view name,
                                              std::string_view version);

store::Target TargetOf(const store::Version& version);

// The definition of a version, with its version and digest set.
absl::StatusOr<v1::Skill> LoadSkill(const storage::Store& store, const store::Target& target);

inline bool IsLive(const store::Route& route) { return !route.splits().empty(); }

inline bool IsOff(const store::Route& route) {
  return route.state() == store::Route::STATE_DISABLED ||
         route.state() == store::Route::STATE_PRUNED;
}

inline bool HasStable(const store::Route& route) { return !route.stable().version().empty(); }

// The live rollout's target; a blank one if none is live.
inline const store::Target& CandidateOf(const store::Route& route) {
  return IsLive(route) ? route.splits(0).target() : store::Target::default_instance();
}

inline bool ServesAnything(const store::Route& route) {
  return !IsOff(route) && (HasStable(route) || !CandidateOf(route).version().empty());
}

v1::Serving ServingOf(const store::Route& route);

// Adds to `reply` what is served of `name`, then of the first thousand `others`.
void ReportServing(Catalog& catalog, const std::string& name, const std::set<std::string>& others,
                   v1::WriteResponse& reply);

// Such as "1.0.0, and 1.1.0 to 30%".
std::string Describe(const v1::Serving& serving);

}  // namespace skilld::registry
