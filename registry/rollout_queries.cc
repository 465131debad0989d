#include "proto/names.h"
#include "proto/status.h"
#include "registry/etag.h"
#include "registry/lookup.h"
#include "registry/page.h"
#include "registry/queries.h"

namespace skilld::registry {

absl::Status Answer(Source source, const v1::ListEnvironmentsRequest& request,
                    v1::ListEnvironmentsResponse& reply) {
  const auto add = [&](const store::Record& record) {
    v1::ListEnvironmentsResponse::Entry& entry = *reply.add_environments();
    entry.set_namespace_(record.environment().namespace_());
    entry.set_environment(record.environment().name());
    return entry.ByteSizeLong();
  };
  return FillPage(source.catalog, {keys::Join(keys::kEnvironment, "")}, request, reply, add);
}

absl::Status Answer(Source source, const v1::GetRolloutRequest& request,
                    v1::GetRolloutResponse& reply) {
  std::optional<v1::Rollout> rollout = source.catalog.FindRollout(request.id());
  if (!rollout) {
    return Error(Code::kNotFound, "{} has no rollout {}\n  see its rollouts: {}",
                 source.catalog.environment(), request.id(), source.catalog.Command("status"));
  }
  *reply.mutable_rollout() = *std::move(rollout);
  return absl::OkStatus();
}

absl::Status Answer(Source source, const v1::ListRolloutsRequest& request,
                    v1::ListRolloutsResponse& reply) {
  Catalog& catalog = source.catalog;
  const std::string& name = request.name();
  if (!name.empty()) RETURN_IF_ERROR(RequireSkill(catalog, name).status());
  const std::optional<store::Environment> environment =
      catalog.FindEnvironment(catalog.environment());
  reply.set_etag(environment ? environment->etag() : Etag({}));
  if (request.if_none_match() == reply.etag()) {
    reply.set_not_modified(true);
    return absl::OkStatus();
  }

  std::string prefix = request.live_only() ? catalog.EnvironmentKey(keys::kStatus, keys::kLive, "")
                                           : catalog.EnvironmentKey(keys::kStatus, "");
  if (!name.empty()) {
    const store::Route route = catalog.GetRoute(name);
    *reply.mutable_serving() = ServingOf(route);
    // A skill has at most one live rollout, and its whole key is a prefix of no other.
    prefix = request.live_only() ? prefix + keys::Number(route.rollout_id())
                                 : catalog.EnvironmentKey(keys::kMember, name, "");
  }
  const auto add = [&](const store::Record& record) {
    *reply.add_rollouts() = record.rollout();
    return record.ByteSizeLong();
  };
  return FillPage(catalog, {.prefix = prefix, .reverse = true}, request, reply, add);
}

}  // namespace skilld::registry
