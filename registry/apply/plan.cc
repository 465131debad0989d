#include "registry/apply/plan.h"

#include <absl/container/flat_hash_map.h>

#include "proto/status.h"
#include "registry/breach.h"
#include "registry/lookup.h"
#include "registry/renames.h"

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

// Whether the stable version is older than `version`, and took its place with no canary. Age alone
// does not tell, since an apply also rolls out versions that were published long before.
bool WasLeftByHand(Catalog& catalog, const store::Route& route, const std::string& version) {
  const auto published = [&](const std::string& number) {
    const auto found = RequireVersion(catalog, route.name(), number);
    return found.ok() ? found->info().published().revision() : 0;
  };
  const std::string& stable = route.stable().version();
  if (!HasStable(route) || published(stable) >= published(version)) return false;
  const auto rollout = catalog.FindRollout(catalog.GetStanding(route.name(), stable).rollout_id());
  return rollout && rollout->stages_size() == 1;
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
    if (!WasLeftByHand(catalog, route, proven)) {
      return {.action = PackageResult::ACTION_REVERT, .return_to = std::move(proven)};
    }
    if (!options.retry_rolled_back()) {
      return Hold(fmt::format(
          "the older {} was released in its place; change it, or add --retry-rolled-back",
          route.stable().version()));
    }
  }
  return {.action = PackageResult::ACTION_CANARY};
}

// What a rename adds to `plan`: an obstacle, or a note.
Plan WithOtherNames(Catalog& catalog, const store::Route& route, std::span<const std::string> names,
                    Plan plan) {
  for (const std::string& name : names) {
    const store::Route& other = catalog.PeekRoute(name);
    // A new name must not bring back what an operator stopped under the old one.
    if (plan.action == PackageResult::ACTION_CANARY && !HasStable(route) &&
        other.state() == store::Route::STATE_DISABLED) {
      return HoldDisabled(catalog, name);
    }
    if (plan.action == PackageResult::ACTION_CANARY && !HasStable(route) &&
        !catalog.FindSkill(name)) {
      plan.note = fmt::format("it replaces nothing: {} was never published here", name);
    }
    if (!ServesAnything(other)) continue;
    if (plan.action == PackageResult::ACTION_NONE) {
      return Hold(fmt::format("it replaces {}, which is served again; drop `replaces`, or run: {}",
                              name, catalog.Command("disable " + name)));
    }
    if (plan.action != PackageResult::ACTION_UPDATE) plan.note = "in place of " + name;
  }
  return plan;
}

Plan PlanOne(Catalog& catalog, const v1::Apply& options, const Links& links, const Item& item) {
  const store::Route route = catalog.GetRoute(item.name());
  if (route.state() == store::Route::STATE_DISABLED) return HoldDisabled(catalog, item.name());
  Plan plan = Compare(catalog, options, route, item.version);
  if (plan.action == PackageResult::ACTION_HOLD) return plan;
  plan = WithOtherNames(catalog, route, OtherNames(catalog, links, item), std::move(plan));
  if (plan.action == PackageResult::ACTION_HOLD) return plan;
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

  void LinkIfActive(size_t index, const std::string& name) {
    const std::optional<size_t> other = links_.Find(name);
    if (other && IsActive(*other)) links_.Link(index, *other);
  }

  void Visit(size_t index) {
    const Item& item = items_[index];
    for (const std::string& name : RelativesOf(catalog_, item)) LinkIfActive(index, name);
    const PackageResult::Action action = plans_[index].action;
    if (action != PackageResult::ACTION_CANARY && action != PackageResult::ACTION_REVERT) return;
    Absorb(index, item.name());
    for (const std::string& name : OtherNames(catalog_, links_, item)) {
      Absorb(index, name);
      // Whatever needs the old name must let go of it for the same callers.
      for (const std::string& dependent : catalog_.Dependents(name)) {
        Absorb(index, dependent);
        LinkIfActive(index, dependent);
      }
    }
    for (const v1::Dependency& need : item.version.dependencies()) {
      if (!Satisfies(catalog_.PeekRoute(need.name()).stable().version(), need))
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
    const bool goes_out = item.refusal.ok() && !item.submission.turned_off;
    for (const std::string& name :
         goes_out ? Predecessors(catalog, item.version) : std::vector<std::string>()) {
      const std::optional<size_t> old = links.Find(name);
      if (old && !items[*old].submission.turned_off) item.Refuse(StillThere(item.submission, name));
    }
    if (!item.refusal.ok() || item.submission.turned_off) continue;
    plans[i] = empty ? Plan{.action = PackageResult::ACTION_RELEASE}
                     : PlanOne(catalog, options, links, item);
  }
  Linker(catalog, items, plans, links).Run();
  return plans;
}

}  // namespace skilld::registry
