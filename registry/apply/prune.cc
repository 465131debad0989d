#include "registry/apply/prune.h"

#include <set>
#include <vector>

#include "proto/status.h"
#include "registry/dependencies.h"
#include "registry/lookup.h"
#include "registry/undo.h"

namespace skilld::registry {

Pruning::Pruning(Draft& draft, bool deleted_too, std::span<Item> items, const Links& links,
                 v1::PublishResponse& reply)
    : draft_(draft), reply_(reply) {
  Catalog& catalog = draft.catalog();
  std::set<std::string> replaced;  // These leave with their successors' rollouts.
  for (Item& item : items) {
    // A package that cannot be read might be any of the missing ones.
    if (item.name().empty()) deleted_too = false;
    if (item.submission.turned_off) continue;
    for (std::string& name : OtherNames(catalog, links, item)) replaced.insert(std::move(name));
  }
  for (Item& item : items) {
    if (item.submission.turned_off && item.refusal.ok() && !replaced.contains(item.name()) &&
        ServesAnything(catalog.GetRoute(item.name()))) {
      doomed_[item.name()] = &item.result;
    }
  }
  if (!deleted_too) return;
  catalog.Scan({catalog.EnvironmentKey(keys::kRoute, "")}, [&](std::string_view,
                                                               const store::Record& record) {
    const std::string& name = record.route().name();
    if (!links.Find(name) && !replaced.contains(name) && ServesAnything(record.route())) {
      doomed_[name] = nullptr;
    }
    return true;
  });
}

absl::Status Pruning::EndRollouts() {
  for (const auto& [name, result] : doomed_) {
    if (!IsLive(draft_.catalog().GetRoute(name))) continue;
    Warnings& warnings = *ResultOf(name).mutable_warnings();
    RETURN_IF_ERROR(UndoLatest(draft_, name, Undoing::kWithdraw, warnings).status());
    RETURN_IF_ERROR(TakeBackDependents(draft_, /*may_go_back=*/false, "", warnings).status());
  }
  return absl::OkStatus();
}

void Pruning::Disable() {
  Catalog& catalog = draft_.catalog();
  std::map<std::string, std::string> needed_by;
  std::vector<std::string> kept;
  const auto keep = [&](const std::string& name, const std::string& dependent) {
    if (doomed_.contains(name) && needed_by.emplace(name, dependent).second) kept.push_back(name);
  };
  for (const auto& [name, result] : doomed_) {
    for (const std::string& dependent : catalog.Dependents(name)) {
      if (!doomed_.contains(dependent) && !IsOff(catalog.GetRoute(dependent)))
        keep(name, dependent);
    }
  }
  while (!kept.empty()) {
    const std::string name = std::move(kept.back());
    kept.pop_back();
    for (const std::string& need : DependenciesOf(catalog.GetRoute(name))) keep(need, name);
  }

  for (const auto& [name, unused] : doomed_) {
    PackageResult& result = ResultOf(name);
    if (const auto dependent = needed_by.find(name); dependent != needed_by.end()) {
      result.set_action(PackageResult::ACTION_HOLD);
      result.set_note(
          fmt::format("not disabled while the served {} requires it", dependent->second));
      continue;
    }
    store::Route route = draft_.TakeRoute(name);
    route.set_state_before_pruning(route.state());
    route.set_state(store::Route::STATE_PRUNED);
    draft_.PutRoute(route);
    result.set_action(PackageResult::ACTION_DISABLE);
  }
}

PackageResult& Pruning::ResultOf(const std::string& name) {
  PackageResult*& result = doomed_[name];
  if (result == nullptr) {
    result = reply_.add_packages();
    result->set_name(name);
    result->set_outcome(PackageResult::OUTCOME_UNCHANGED);
  }
  return *result;
}

}  // namespace skilld::registry
