#include "registry/dependencies.h"

#include <vector>

#include "proto/status.h"
#include "registry/lookup.h"
#include "registry/undo.h"
#include "router/cycles.h"

namespace skilld::registry {
namespace {

using Names = std::set<std::string>;

// An incident must not wait for a search through a skill's whole history.
constexpr int kFallbacksTried = 100;

// Adds to `moved` the skills that have moved, and to `pending` those and their dependents.
void Gather(Draft& draft, Names& moved, Names& pending) {
  for (const std::string& name : draft.TakeMoved()) {
    moved.insert(name);
    pending.insert(name);
    for (std::string& dependent : draft.catalog().Dependents(name))
      pending.insert(std::move(dependent));
  }
}

std::optional<Breach> StableBreach(Catalog& catalog, const store::Route& route) {
  return FindBreach(catalog, route, Arm::kStable, route.stable());
}

std::optional<Breach> CandidateBreach(Catalog& catalog, const store::Route& route) {
  return FindBreach(catalog, route, Arm::kCandidate, CandidateOf(route));
}

// Returns every skill that it looked at.
Names Unblock(Draft& draft, Names pending, Names& moved, Warnings& warnings) {
  Names seen;
  for (Gather(draft, moved, pending); !pending.empty(); Gather(draft, moved, pending)) {
    const std::string name = pending.extract(pending.begin()).value();
    seen.insert(name);
    store::Route route = draft.catalog().GetRoute(name);
    if (route.blocked_by().empty() || StableBreach(draft.catalog(), route)) continue;
    if (!IsOff(route)) {
      warnings.Add(fmt::format("{} {} is served again, now that {} is back", name,
                               route.stable().version(), route.blocked_by()));
    }
    route.clear_blocked_by();
    draft.PutRoute(route);
  }
  return seen;
}

absl::Status CheckForCycles(Catalog& catalog, const Names& moved) {
  const auto needs = [&](const std::string& name) {
    const store::Route route = catalog.GetRoute(name);
    const Names names = IsOff(route) ? Names() : DependenciesOf(route);
    return std::vector<std::string>(names.begin(), names.end());
  };
  const auto cycles =
      router::FindCycles(std::vector<std::string>(moved.begin(), moved.end()), needs);
  if (cycles.empty()) return absl::OkStatus();
  return Error(Code::kFailedPrecondition, "{}", router::DescribeCycle(cycles.front()));
}

// The latest earlier version that would not be in breach.
std::optional<std::string> FindSoundFallback(Catalog& catalog, store::Route route) {
  route.clear_splits();
  std::optional<store::Standing> standing =
      catalog.GetStanding(route.name(), route.stable().version());
  for (int tried = 0; tried < kFallbacksTried; ++tried) {
    standing = catalog.FindFallback(route.name(), standing->stable_revision());
    if (!standing || standing->target().version().empty()) break;
    if (!FindBreach(catalog, route, Arm::kStable, standing->target()))
      return standing->target().version();
  }
  return std::nullopt;
}

void Explain(const Breach& breach, std::string_view outcome, Warnings& warnings) {
  warnings.Add(fmt::format("{} {} requires {} {}, so {}", breach.name, breach.version,
                           breach.need.name(), breach.need.range(), outcome));
}

// Makes at most one move. The skill is looked at again if it does.
absl::Status Mend(Draft& draft, const std::string& name, bool may_go_back, Warnings& warnings) {
  Catalog& catalog = draft.catalog();
  store::Route route = catalog.GetRoute(name);
  if (IsOff(route)) return absl::OkStatus();
  if (const std::optional<Breach> breach = CandidateBreach(catalog, route)) {
    Explain(*breach, "its rollout was taken back", warnings);
    return UndoLatest(draft, name, Undoing::kWithdraw, warnings).status();
  }
  const std::optional<Breach> breach = StableBreach(catalog, route);
  if (!breach || !route.blocked_by().empty()) return absl::OkStatus();
  if (const auto earlier = may_go_back ? FindSoundFallback(catalog, route) : std::nullopt) {
    Explain(*breach, "it was taken back to " + *earlier, warnings);
    return ReturnTo(draft, name, *earlier, Undoing::kWithdraw, warnings).status();
  }
  Explain(*breach, "it is not served until that is", warnings);
  route.set_blocked_by(breach->need.name());
  draft.PutRoute(route);
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckDependencies(Draft& draft, Warnings& warnings, std::optional<Breach>* found) {
  Catalog& catalog = draft.catalog();
  Names moved;
  for (const std::string& name : Unblock(draft, {}, moved, warnings)) {
    const store::Route route = catalog.GetRoute(name);
    if (IsOff(route)) continue;
    std::optional<Breach> breach = CandidateBreach(catalog, route);
    if (!breach && route.blocked_by().empty()) breach = StableBreach(catalog, route);
    if (!breach) continue;
    if (found != nullptr) *found = breach;
    return Refuse(catalog, *breach, moved.contains(name));
  }
  return CheckForCycles(catalog, moved);
}

absl::StatusOr<Names> TakeBackDependents(Draft& draft, bool may_go_back, const std::string& pinned,
                                         Warnings& warnings) {
  Names moved;
  Names pending;
  Names seen;
  for (Gather(draft, moved, pending); !pending.empty(); Gather(draft, moved, pending)) {
    const std::string name = pending.extract(pending.begin()).value();
    seen.insert(name);
    RETURN_IF_ERROR(Mend(draft, name, may_go_back && name != pinned, warnings));
  }
  Unblock(draft, std::move(seen), moved, warnings);
  return moved;
}

}  // namespace skilld::registry
