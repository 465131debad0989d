#include "router/snapshot.h"

#include <utility>

#include "proto/names.h"
#include "proto/status.h"

namespace skilld::router {
namespace {

using VersionPointer = std::shared_ptr<const ServedVersion>;

absl::StatusOr<VersionPointer> ReuseOrLoad(const store::Target& target, const Route* before,
                                           const LoadSkill& load) {
  if (target.version().empty()) return nullptr;
  if (before != nullptr) {
    if (before->stable && before->stable->version() == target.version()) return before->stable;
    for (const Route::Split& split : before->splits) {
      if (split.version && split.version->version() == target.version()) return split.version;
    }
  }
  ASSIGN_OR_RETURN(v1::Skill skill, load(target));
  return std::make_shared<const ServedVersion>(std::move(skill));
}

absl::StatusOr<std::shared_ptr<const Route>> Compile(const store::Route& stored,
                                                     const Route* before, const LoadSkill& load) {
  auto route = std::make_shared<Route>();
  route->name = stored.name();
  route->disabled = stored.state() == store::Route::STATE_DISABLED ||
                    stored.state() == store::Route::STATE_PRUNED;
  route->deprecated = stored.state() == store::Route::STATE_DEPRECATED;
  route->by_session = stored.by() == v1::ROUTE_BY_SESSION;
  route->salt = stored.salt();
  if (!stored.blocked_by().empty()) {
    route->why_no_stable = v1::Omitted::REASON_BLOCKED;
  } else if (!stored.stable().replaced_by().empty()) {
    route->why_no_stable = v1::Omitted::REASON_REPLACED;
  } else {
    ASSIGN_OR_RETURN(route->stable, ReuseOrLoad(stored.stable(), before, load));
  }
  for (const store::Route::Split& split : stored.splits()) {
    ASSIGN_OR_RETURN(VersionPointer version, ReuseOrLoad(split.target(), before, load));
    route->splits.push_back({split.begin(), split.end(), std::move(version)});
  }
  return route;
}

}  // namespace

Snapshot::Snapshot() { namespaces_.Edit(kDefaultNamespace).Edit(kDefaultEnvironment); }

absl::StatusOr<const Routes*> Snapshot::FindRoutes(std::string_view namespace_name,
                                                   std::string_view environment) const {
  namespace_name = NamespaceOrDefault(namespace_name);
  const auto* environments = namespaces_.Find(namespace_name);
  if (environments == nullptr) {
    return Error(Code::kNotFound, "there is no namespace {}; the first publish to it makes it",
                 Quote(namespace_name));
  }
  const Routes* routes = environments->Find(EnvironmentOrDefault(environment));
  if (routes == nullptr) {
    return Error(Code::kNotFound,
                 "namespace {} has no environment {}; the first release or rollout to it makes it",
                 namespace_name, Quote(environment));
  }
  return routes;
}

absl::StatusOr<Snapshot> Snapshot::Apply(const store::Change& change, const LoadSkill& load) const {
  Snapshot next = *this;
  next.revision_ = change.stamp().revision();
  for (const store::Record& record : change.puts()) {
    if (record.has_environment()) {
      next.namespaces_.Edit(record.environment().namespace_()).Edit(record.environment().name());
    } else if (record.has_route()) {
      const store::Route& stored = record.route();
      Routes& routes = next.namespaces_.Edit(stored.namespace_()).Edit(stored.environment());
      ASSIGN_OR_RETURN(auto route, Compile(stored, routes.Find(stored.name()), load));
      routes.Put(std::move(route));
    }
  }
  return next;
}

}  // namespace skilld::router
