#include "registry/carry.h"

#include "proto/status.h"
#include "registry/lookup.h"

namespace skilld::registry {
namespace {

bool ServesStable(const store::Route& route) {
  return HasStable(route) && !IsOff(route) && route.blocked_by().empty();
}

// Why a sweep leaves a version behind, or null. It never undoes what an operator did here.
const char* Obstacle(Catalog& here, const store::Route& route, const store::Target& target) {
  if (IsOff(route)) return "it is disabled here";
  if (IsLive(route)) return "it is rolling out here";
  return here.WasRolledBack(route.name(), target) ? "it was rolled back here" : nullptr;
}

std::vector<v1::VersionName> FindAll(Catalog& here, Catalog& there, Warnings& warnings) {
  std::vector<v1::VersionName> names;
  there.Scan(
      {there.EnvironmentKey(keys::kRoute, "")}, [&](std::string_view, const store::Record& record) {
        const store::Route& source = record.route();
        const std::string& version = source.stable().version();
        const store::Route route = here.GetRoute(source.name());
        if (!ServesStable(source) || route.stable().version() == version) return true;
        if (const char* obstacle = Obstacle(here, route, source.stable())) {
          warnings.Add(fmt::format("{} {} was left behind: {}", source.name(), version, obstacle));
          return true;
        }
        v1::VersionName& name = names.emplace_back();
        name.set_name(source.name());
        name.set_version(version);
        return true;
      });
  return names;
}

absl::StatusOr<std::vector<v1::VersionName>> FindNamed(Catalog& there,
                                                       const v1::StartRolloutRequest& request) {
  std::vector<v1::VersionName> names(request.skills().begin(), request.skills().end());
  for (v1::VersionName& name : names) {
    RETURN_IF_ERROR(RequireSkill(there, name.name()).status());
    if (!name.version().empty()) {
      return Error(Code::kInvalidArgument, "the version of {} comes from {}, so name none",
                   name.name(), there.environment());
    }
    const store::Route source = there.GetRoute(name.name());
    if (!ServesStable(source)) {
      return Error(Code::kFailedPrecondition, "{} serves no stable version of {} (serving: {})",
                   there.environment(), name.name(), Describe(ServingOf(source)));
    }
    name.set_version(source.stable().version());
  }
  return names;
}

}  // namespace

absl::StatusOr<std::vector<v1::VersionName>> VersionsToCarry(Catalog& here,
                                                             const v1::StartRolloutRequest& request,
                                                             Warnings& warnings) {
  if (request.from_environment().empty() || request.all() != request.skills().empty()) {
    return Error(Code::kInvalidArgument,
                 "name an environment to take from, and either skills or all");
  }
  Catalog there(here.view(), here.namespace_name(), request.from_environment());
  RETURN_IF_ERROR(CheckNames(there));
  RETURN_IF_ERROR(RequireEnvironment(there));
  auto names = request.all() ? FindAll(here, there, warnings) : FindNamed(there, request);
  RETURN_IF_ERROR(there.status());
  return names;
}

}  // namespace skilld::registry
