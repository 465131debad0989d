#include "router/resolve.h"

#include <algorithm>
#include <bitset>
#include <span>

#include <absl/container/fixed_array.h>
#include <absl/container/flat_hash_set.h>

#include "proto/limits.h"
#include "proto/status.h"
#include "router/bucket.h"

namespace skilld::router {
namespace {

// The version is null if this caller gets none.
[[gnu::always_inline]] inline Resolution::Served Choose(const Route& route,
                                                        const v1::ResolveRequest& request) {
  if (route.disabled) return {&route, nullptr, v1::Skill::REASON_UNSPECIFIED};
  if (!route.splits.empty()) {
    const std::string& key =
        route.by_session || request.user_id().empty() ? request.session_id() : request.user_id();
    if (key.empty()) return {&route, route.stable.get(), v1::Skill::REASON_NO_KEY};
    const uint32_t bucket = Bucket(key, route.salt);
    for (const Route::Split& split : route.splits) {
      if (split.begin <= bucket && bucket < split.end) {
        return {&route, split.version.get(), v1::Skill::REASON_CANDIDATE};
      }
    }
  }
  return {&route, route.stable.get(), v1::Skill::REASON_STABLE};
}

bool IsWanted(const Resolution::Served& served, const v1::ResolveRequest& request) {
  return served.version != nullptr &&
         (!request.has_filter() || served.version->labels().Match(request.filter()));
}

v1::Omitted::Reason WhyOmitted(const Resolution::Served& served) {
  if (served.version != nullptr) return v1::Omitted::REASON_FILTERED;
  if (served.route->disabled) return v1::Omitted::REASON_DISABLED;
  return served.reason == v1::Skill::REASON_CANDIDATE ? v1::Omitted::REASON_REPLACED
                                                      : served.route->why_no_stable;
}

void ResolveAll(const Routes& routes, const v1::ResolveRequest& request, Resolution& resolution) {
  routes.ForEach([&](const Route& route) {
    const Resolution::Served served = Choose(route, request);
    if (!route.deprecated && IsWanted(served, request)) resolution.skills.push_back(served);
  });
}

// Tells whether a route has come before in `routes`. A bit for each rules out nearly every search,
// with none of a hash set's allocation.
class Repeats {
 public:
  explicit Repeats(std::span<const Route* const> routes) : routes_(routes) {}

  // Call for each index in turn.
  bool At(size_t index) {
    const Route* route = routes_[index];
    const size_t bit = reinterpret_cast<uintptr_t>(route) / alignof(std::max_align_t) % kBits;
    const bool maybe = seen_[bit];
    seen_[bit] = true;
    return maybe && std::ranges::count(routes_.first(index), route) > 0;
  }

 private:
  static constexpr size_t kBits = 2039;  // A prime, since routes lie at even strides.

  const std::span<const Route* const> routes_;
  std::bitset<kBits> seen_;
};

void ResolveNamed(const Routes& routes, const v1::ResolveRequest& request, Resolution& resolution) {
  // Finding every route before using any lets their cache misses overlap.
  absl::FixedArray<const Route*, 64> found(request.skills().size());
  std::ranges::transform(request.skills(), found.begin(),
                         [&](const std::string& name) { return routes.Find(name); });

  resolution.skills.reserve(found.size());
  Repeats repeats(found);
  for (int i = 0; i < request.skills_size(); ++i) {
    if (found[i] == nullptr) {
      resolution.omitted.push_back({request.skills(i), v1::Omitted::REASON_NOT_FOUND});
    } else if (!repeats.At(i)) {
      const Resolution::Served& served = resolution.skills.emplace_back(Choose(*found[i], request));
      if (IsWanted(served, request)) continue;
      resolution.omitted.push_back({served.route->name, WhyOmitted(served)});
      resolution.skills.pop_back();
    }
  }
}

// No change is committed that would leave a dependency unserved or out of range for any caller, so
// there is nothing to check here.
void AddDependencies(const Routes& routes, const v1::ResolveRequest& request,
                     Resolution& resolution) {
  std::vector<Resolution::Served>& skills = resolution.skills;
  const auto has_none = [](const auto& served) { return served.version->dependencies().empty(); };
  if (std::ranges::all_of(skills, has_none)) return;
  absl::flat_hash_set<const Route*> present;
  for (const Resolution::Served& served : skills) present.insert(served.route);
  for (size_t i = 0; i < skills.size(); ++i) {
    for (const std::string& name : skills[i].version->dependencies()) {
      const Route* route = routes.Find(name);
      if (route == nullptr || !present.insert(route).second) continue;
      Resolution::Served served = Choose(*route, request);
      served.required_by = skills[i].route;
      if (served.version != nullptr) skills.push_back(served);
    }
  }
  std::erase_if(resolution.omitted, [&](const Resolution::Omitted& omitted) {
    return omitted.reason == v1::Omitted::REASON_FILTERED &&
           present.contains(routes.Find(omitted.name));
  });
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
  RETURN_IF_ERROR(CheckFilter(request.filter()));
  ASSIGN_OR_RETURN(const Routes* routes,
                   snapshot.FindRoutes(request.namespace_(), request.environment()));
  Resolution resolution{.revision = snapshot.revision()};
  if (request.view() != v1::VIEW_UNSPECIFIED) resolution.view = request.view();
  if (request.skills().empty()) {
    ResolveAll(*routes, request, resolution);
  } else {
    ResolveNamed(*routes, request, resolution);
  }
  AddDependencies(*routes, request, resolution);
  return resolution;
}

}  // namespace skilld::router
