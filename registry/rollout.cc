#include <vector>

#include <absl/container/flat_hash_set.h>

#include "proto/limits.h"
#include "proto/status.h"
#include "registry/advance.h"
#include "registry/carry.h"
#include "registry/decisions.h"
#include "registry/dependencies.h"
#include "registry/lookup.h"
#include "registry/renames.h"

namespace skilld::registry {
namespace {

using VersionNames = std::vector<v1::VersionName>;

absl::Status CheckCount(int count) {
  if (count > 0 && std::cmp_less_equal(count, limits::kNamesPerRequest)) return absl::OkStatus();
  return Error(Code::kInvalidArgument, "the request takes 1 to {} skills, and this one has {}",
               limits::kNamesPerRequest, count);
}

// Finds the versions, and settles the environment for `skillctl VERB NAME@V... FLAGS`.
absl::StatusOr<std::vector<store::Version>> ReadVersions(Draft& draft, const VersionNames& names,
                                                         std::string_view verb,
                                                         std::string_view flags) {
  std::vector<store::Version> versions;
  std::vector<std::string> skills;
  absl::flat_hash_set<std::string_view> seen;
  std::string arguments;
  for (const v1::VersionName& name : names) {
    ASSIGN_OR_RETURN(store::Version version,
                     RequireContent(draft.catalog(), name.name(), name.version()));
    if (!seen.insert(name.name()).second) {
      return Error(Code::kInvalidArgument, "{} is named twice", name.name());
    }
    arguments += fmt::format(" {}@{}", name.name(), version.info().version());
    skills.push_back(name.name());
    versions.push_back(std::move(version));
  }
  if (arguments.size() > 300) arguments = " NAME@VERSION...";
  RETURN_IF_ERROR(draft.UseEnvironment(fmt::format("{}{}{}", verb, arguments, flags), skills));
  return versions;
}

absl::Status CheckCanRollOut(Draft& draft, const v1::Version& version) {
  const Catalog& catalog = draft.catalog();
  const store::Route route = draft.TakeRoute(version.name());
  if (route.stable().version() != version.version()) return CheckEnabled(catalog, route);
  return Error(Code::kFailedPrecondition,
               "{} {} is already stable in {}\n  see its other versions: {}", route.name(),
               version.version(), catalog.environment(),
               catalog.Command("history " + route.name()));
}

absl::Status CheckAndReport(Draft& draft, v1::Rollout rollout, v1::WriteResponse& reply) {
  RETURN_IF_ERROR(CheckDependencies(draft, *reply.mutable_warnings()));
  for (const v1::Rollout::Member& member : rollout.skills()) {
    if (std::cmp_equal(reply.skills_size(), limits::kNamesPerRequest)) break;
    *reply.add_skills() = ServingOf(draft.catalog().GetRoute(member.name()));
  }
  *reply.mutable_rollout() = std::move(rollout);
  return absl::OkStatus();
}

}  // namespace

absl::Status DecideStartRollout(Draft& draft, const v1::StartRolloutRequest& request,
                                v1::WriteResponse& reply) {
  Warnings& warnings = *reply.mutable_warnings();
  ASSIGN_OR_RETURN(const Schedule schedule, Schedule::Read(request.stages(), request.by()));
  if (!request.all()) RETURN_IF_ERROR(CheckCount(request.skills_size()));
  VersionNames names(request.skills().begin(), request.skills().end());
  if (request.all() || !request.from_environment().empty()) {
    ASSIGN_OR_RETURN(names, VersionsToCarry(draft.catalog(), request, warnings));
  }
  if (request.all()) {
    RETURN_IF_ERROR(draft.UseEnvironment(
        fmt::format("rollout --from {} --all{}", request.from_environment(), schedule.Flags()),
        {}));
    if (names.empty()) return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const auto versions, ReadVersions(draft, names, "rollout", schedule.Flags()));
  for (const store::Version& version : versions)
    RETURN_IF_ERROR(CheckCanRollOut(draft, version.info()));
  ASSIGN_OR_RETURN(v1::Rollout rollout, Start(draft, versions, schedule, warnings));
  return CheckAndReport(draft, std::move(rollout), reply);
}

absl::Status DecidePromote(Draft& draft, const v1::PromoteRequest& request,
                           v1::WriteResponse& reply) {
  Catalog& catalog = draft.catalog();
  const std::string& name = request.name();
  ASSIGN_OR_RETURN(
      const store::Route route,
      draft.TakeNamedRoute(name, "promote " + name + (request.full() ? " --full" : "")));
  std::optional<v1::Rollout> rollout = catalog.FindRollout(route.rollout_id());
  if (!IsLive(route) || !rollout) {
    return Error(Code::kFailedPrecondition,
                 "{} is not rolling out in {} (serving: {})\n  see what happened: {}", name,
                 catalog.environment(), Describe(ServingOf(route)),
                 catalog.Command("status " + name));
  }
  for (const v1::Rollout::Member& member : rollout->skills()) {
    RETURN_IF_ERROR(CheckEnabled(catalog, catalog.GetRoute(member.name())));
  }
  Advance(draft, *rollout,
          request.full() ? rollout->stages_size() : static_cast<int>(rollout->stage()) + 1);
  // Short of 100%, callers get the same mixes of versions as before.
  if (rollout->state() == v1::Rollout::STATE_LIVE) draft.TakeMoved();
  return CheckAndReport(draft, *std::move(rollout), reply);
}

absl::Status DecideRelease(Draft& draft, const v1::ReleaseRequest& request,
                           v1::WriteResponse& reply) {
  RETURN_IF_ERROR(CheckCount(request.skills_size()));
  ASSIGN_OR_RETURN(
      const auto versions,
      ReadVersions(draft, {request.skills().begin(), request.skills().end()}, "release", ""));
  RETURN_IF_ERROR(CheckNoneReplacesAnother(draft.catalog(), versions));
  for (const store::Version& version : versions) {
    RETURN_IF_ERROR(Release(draft, version, *reply.mutable_warnings()).status());
  }
  RETURN_IF_ERROR(CheckDependencies(draft, *reply.mutable_warnings()));
  for (const store::Version& version : versions) {
    *reply.add_skills() = ServingOf(draft.catalog().GetRoute(version.info().name()));
  }
  return absl::OkStatus();
}

}  // namespace skilld::registry
