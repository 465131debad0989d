#include "router/resolve.h"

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
  routes.ForEach([&](const std::shared_ptr<const Route>& route) {
    const Resolution::Served served = Choose(*route, request);
    if (served.version != nullptr) resolution.skills.push_back(served);
    return true;
  });
}

void ResolveNamed(const Routes& routes, const v1::ResolveRequest& request, Resolution& resolution) {
  resolution.skills.reserve(request.skills().size());
  absl::flat_hash_set<absl::string_view> seen(request.skills().size());
  for (const std::string& name : request.skills()) {
    if (!seen.insert(name).second) continue;
    const std::shared_ptr<const Route>* route = routes.Find(name);
    if (route == nullptr) {
      resolution.omitted.push_back({name, v1::Omitted::REASON_NOT_FOUND});
    } else if (const Resolution::Served served = Choose(**route, request); served.version) {
      resolution.skills.push_back(served);
    } else {
      resolution.omitted.push_back({name, (*route)->disabled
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
