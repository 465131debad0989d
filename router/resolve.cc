#include "router/resolve.h"

#include <algorithm>

#include <absl/container/fixed_array.h>
#include <absl/container/flat_hash_set.h>

#include "proto/limits.h"
#include "proto/status.h"
#include "router/bucket.h"

namespace skilld::router {
namespace {

// The version is null if this caller gets none.
Resolution::Served Choose(const Route& route, const v1::ResolveRequest& request) {
  if (route.disabled) return {nullptr, v1::Skill::REASON_UNSPECIFIED};
  if (!route.splits.empty()) {
    const std::string& key =
        route.by_session || request.user_id().empty() ? request.session_id() : request.user_id();
    if (key.empty()) return {route.stable.get(), v1::Skill::REASON_NO_KEY};
    const uint32_t bucket = Bucket(key, route.salt);
    for (const Route::Split& split : route.splits) {
      if (split.begin <= bucket && bucket < split.end) {
        return {split.version.get(), v1::Skill::REASON_CANDIDATE};
      }
    }
  }
  return {route.stable.get(), v1::Skill::REASON_STABLE};
}

void ResolveAll(const Routes& routes, const v1::ResolveRequest& request, Resolution& resolution) {
  routes.ForEach([&](const Route& route) {
    const Resolution::Served served = Choose(route, request);
    if (served.version != nullptr) resolution.skills.push_back(served);
  });
}

void ResolveNamed(const Routes& routes, const v1::ResolveRequest& request, Resolution& resolution) {
  // Finding every route before using any lets their cache misses overlap.
  absl::FixedArray<const Route*> found(request.skills().size());
  std::ranges::transform(request.skills(), found.begin(),
                         [&](const std::string& name) { return routes.Find(name); });

  resolution.skills.reserve(found.size());
  absl::flat_hash_set<const Route*> seen(found.size());
  for (int i = 0; i < request.skills_size(); ++i) {
    const Route* route = found[i];
    if (route == nullptr) {
      resolution.omitted.push_back({request.skills(i), v1::Omitted::REASON_NOT_FOUND});
    } else if (!seen.insert(route).second) {
      continue;
    } else if (const Resolution::Served served = Choose(*route, request); served.version) {
      resolution.skills.push_back(served);
    } else {
      resolution.omitted.push_back({route->name, route->disabled
                                                     ? v1::Omitted::REASON_DISABLED
                                                     : v1::Omitted::REASON_NO_STABLE_VERSION});
    }
  }
}

}  // namespace

absl::StatusOr<Resolution> Resolve(const Snapshot& snapshot, const v1::ResolveRequest& request) {
  if (std::cmp_greater(request.skills().size(), limits::kNamesPerRequest)) {
    return Error(Code::kInvalidArgument, "the request names {} skills, and the limit is {}",
                 request.skills().size(), limits::kNamesPerRequest);
  }
  if (!v1::View_IsValid(request.view())) {
    return Error(Code::kInvalidArgument, "there is no view {}", static_cast<int>(request.view()));
  }
  ASSIGN_OR_RETURN(const Routes* routes,
                   snapshot.FindRoutes(request.namespace_(), request.environment()));
  Resolution resolution{.revision = snapshot.revision()};
  if (request.view() != v1::VIEW_UNSPECIFIED) resolution.view = request.view();
  if (request.skills().empty()) {
    ResolveAll(*routes, request, resolution);
  } else {
    ResolveNamed(*routes, request, resolution);
  }
  return resolution;
}

}  // namespace skilld::router
