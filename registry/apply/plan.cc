#include "registry/apply/plan.h"

#include <absl/container/flat_hash_map.h>

#include "proto/status.h"
#include "registry/breach.h"
#include "registry/lookup.h"

namespace skilld::registry {
namespace {

Plan Hold(std::string note) {
  return {.action = PackageResult::ACTION_HOLD, .note = std::move(note)};
}

Plan HoldDisabled(const Catalog& catalog, const std::string& name) {
  return Hold(fmt::format("{} was disabled by hand; to end that: {}", name,
                          catalog.Command("enable " + name)));
}

bool HasNoRoutes(Catalog& catalog) {
  bool none = true;
  catalog.Scan({catalog.EnvironmentKey(keys::kRoute, "")},
               [&](std::string_view, const store::Record&) { return none = false; });
  return none;
}

// The last version with this content to have been stable, and never rolled back, or empty.
std::string FindProven(Catalog& catalog, const std::string& name, const store::Target& target) {
  std::string found;
  catalog.Scan({.prefix = catalog.EnvironmentKey(keys::kFallback, name, ""), .reverse = true},
               [&](std::string_view, const store::Record& record) {
                 const store::Target& earlier = record.standing().target();
                 if (earlier.content_digest() == target.content_digest()) found = earlier.version();
                 return found.empty();
               });
  return found;
}

Plan Compare(Catalog& catalog, const v1::Apply& options, const store::Route& route,
             const store::Version& version) {
  const store::Target target = TargetOf(version);
  const store::Target& newest = IsLive(route) ? CandidateOf(route) : route.stable();
  if (target.content_digest() == newest.content_digest()) {
    if (target.version() != newest.version() &&
        !catalog.GetStanding(route.name(), target.version()).rolled_back()) {
      return {.action = PackageResult::ACTION_UPDATE,
              .note = "same content as " + newest.version()};
    }
    return {.action =
                IsLive(route) ? PackageResult::ACTION_IN_PROGRESS : PackageResult::ACTION_NONE};
  }
  if (target.content_digest() == route.stable().content_digest()) {
    return {.action = PackageResult::ACTION_REVERT, .return_to = route.stable().version()};
  }
  if (catalog.WasRolledBack(route.name(), target)) {
    if (options.retry_rolled_back()) return {.action = PackageResult::ACTION_CANARY};
    return Hold("this content was rolled back here; change it, or add --retry-rolled-back");
  }
  if (std::string proven = FindProven(catalog, route.name(), target); !proven.empty()) {
    return {.action = PackageResult::ACTION_REVERT, .return_to = std::move(proven)};
  }
  return {.action = PackageResult::ACTION_CANARY};
}

Plan PlanOne(Catalog& catalog, const v1::Apply& options, const Item& item) {
  const store::Route route = catalog.GetRoute(item.name());
  if (route.state() == store::Route::STATE_DISABLED) return HoldDisabled(catalog, item.name());
  Plan plan = Compare(catalog, options, route, item.version);
  if (plan.action == PackageResult::ACTION_HOLD) return plan;
  // A new name must not bring back what an operator stopped under the old one.
  const std::string& old_name = item.version.replaces();
  if (plan.action == PackageResult::ACTION_CANARY && !old_name.empty() && !HasStable(route) &&
      catalog.GetRoute(old_name).state() == store::Route::STATE_DISABLED) {
    return HoldDisabled(catalog, old_name);
  }
  plan.enables = route.state() == store::Route::STATE_PRUNED;
  if (plan.enables && !plan.Moves()) plan.action = PackageResult::ACTION_ENABLE;
  if (!route.blocked_by().empty() && plan.action == PackageResult::ACTION_NONE) {
    return Hold(fmt::format("it is not served until {} is", route.blocked_by()));
  }
  return plan;
}

// Links each item that moves, or was refused, to those that cannot be left out of its change.
class Linker {
 public:
  Linker(Catalog& catalog, std::span<Item> items, std::span<Plan> plans, Links& links)
      : catalog_(catalog), items_(items), plans_(plans), links_(links) {}

  void Run() {
    for (size_t i = 0; i < items_.size(); ++i) {
      if (IsActive(i) && !items_[i].name().empty()) pending_.push_back(i);
    }
    while (!pending_.empty()) {
      const size_t index = pending_.back();
      pending_.pop_back();
      Visit(index);
    }
  }

 private:
  bool IsActive(size_t i) const { return !items_[i].refusal.ok() || plans_[i].Moves(); }

  void Visit(size_t index) {
    const Item& item = items_[index];
    for (const std::string& name : RelativesOf(catalog_, item)) {
      const std::optional<size_t> other = links_.Find(name);
      if (other && IsActive(*other)) links_.Link(index, *other);
    }
    const PackageResult::Action action = plans_[index].action;
    if (action != PackageResult::ACTION_CANARY && action != PackageResult::ACTION_REVERT) return;
    Absorb(index, item.name());
    Absorb(index, item.version.replaces());
    for (const v1::Dependency& need : item.version.dependencies()) {
      if (!Satisfies(catalog_.GetRoute(need.name()).stable().version(), need))
        Absorb(index, need.name());
    }
  }

  // The live rollout of `name`, if any, will end, so its skills start again along with `index`.
  void Absorb(size_t index, const std::string& name) {
    const store::Route route = catalog_.GetRoute(name);
    if (!IsLive(route)) return;
    const auto [first, is_new] = absorbed_.emplace(route.rollout_id(), index);
    if (!is_new) return links_.Link(index, first->second);
    const v1::Rollout rollout = catalog_.FindRollout(route.rollout_id()).value_or(v1::Rollout());
    for (const v1::Rollout::Member& member : rollout.skills()) {
      const std::optional<size_t> other = links_.Find(member.name());
      if (!other) continue;
      Plan& plan = plans_[*other];
      if (plan.action == PackageResult::ACTION_IN_PROGRESS ||
          plan.action == PackageResult::ACTION_UPDATE) {
        plan = {PackageResult::ACTION_CANARY, plan.enables};
        pending_.push_back(*other);
      }
      if (IsActive(*other)) links_.Link(index, *other);
    }
  }

  Catalog& catalog_;
  const std::span<Item> items_;
  const std::span<Plan> plans_;
  Links& links_;
  std::vector<size_t> pending_;
  absl::flat_hash_map<uint64_t, size_t> absorbed_;  // By rollout, an item that ends it.
};

}  // namespace

bool Plan::Moves() const {
  return action != PackageResult::ACTION_NONE && action != PackageResult::ACTION_IN_PROGRESS &&
         action != PackageResult::ACTION_HOLD;
}

std::vector<Plan> PlanApply(Catalog& catalog, const v1::Apply& options, std::span<Item> items,
                            Links& links) {
  const bool empty = HasNoRoutes(catalog);
  std::vector<Plan> plans(items.size());
  for (size_t i = 0; i < items.size(); ++i) {
    Item& item = items[i];
    const std::optional<size_t> replaced = links.Find(item.version.replaces());
    if (replaced && !items[*replaced].submission.turned_off && !item.submission.turned_off) {
      item.Refuse(Error(Code::kFailedPrecondition,
                        "{}: {} replaces {}, which is still in the library",
                        item.submission.definition_file, item.name(), item.version.replaces()));
    }
    if (!item.refusal.ok() || item.submission.turned_off) continue;
    plans[i] =
        empty ? Plan{.action = PackageResult::ACTION_RELEASE} : PlanOne(catalog, options, item);
  }
  Linker(catalog, items, plans, links).Run();
  return plans;
}

}  // namespace skilld::registry
