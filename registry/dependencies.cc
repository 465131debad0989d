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

// Returns every skill that it looked at.
Names Unblock(Draft& draft, Names pending, Names& moved, Warnings& warnings) {
  Names seen;
  for (Gather(draft, moved, pending); !pending.empty(); Gather(draft, moved, pending)) {
    const std::string name = pending.extract(pending.begin()).value();
    seen.insert(name);
    if (draft.catalog().PeekRoute(name).blocked_by().empty()) continue;
    store::Route route = draft.catalog().GetRoute(name);
    if (StableBreach(draft.catalog(), route)) continue;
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
    store::Route route = catalog.PeekRoute(name);
    // What moved into a canary is new to its callers only, and they get none of the stable
    // versions.
    if (IsLive(route) && moved.contains(name)) route.clear_stable();
    const Names names = IsOff(route) ? Names() : DependenciesOf(route);
    return std::vector<std::string>(names.begin(), names.end());
  };
  std::vector<std::string> roots;
  for (const std::string& name : moved) {
    if (!needs(name).empty() && !catalog.Dependents(name).empty()) roots.push_back(name);
  }
  const std::vector<router::Cycle> cycles = router::FindCycles(roots, needs);
  if (cycles.empty()) return absl::OkStatus();
  return Error(Code::kFailedPrecondition, "{}", router::DescribeCycle(cycles.front()));
}

// Whether undoing the rollout of `standing` would bring back a skill that `name` replaced.
bool CameByRename(Catalog& catalog, const std::string& name, const store::Standing& standing) {
  const v1::Rollout rollout = catalog.FindRollout(standing.rollout_id()).value_or(v1::Rollout());
  return std::ranges::any_of(rollout.skills(), [&](const v1::Rollout::Member& member) {
    return member.replaced_by() == name &&
           catalog.PeekRoute(member.name()).stable().replaced_by() == name;
  });
}

// The latest earlier version that would not be in breach. Empty means the skill's former name.
std::optional<std::string> FindSoundFallback(Catalog& catalog, store::Route route) {
  route.clear_splits();
  store::Standing standing = catalog.GetStanding(route.name(), route.stable().version());
  for (int tried = 0; tried < kFallbacksTried; ++tried) {
    const auto earlier = catalog.FindFallback(route.name(), standing.stable_revision());
    if (!earlier || earlier->target().version().empty()) break;
    standing = *earlier;
    const std::optional<Breach> breach =
        FindBreach(catalog, route, Arm::kStable, standing.target());
    if (!breach || breach->by_canary) return standing.target().version();
  }
  return CameByRename(catalog, route.name(), standing) ? std::optional<std::string>("")
                                                       : std::nullopt;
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
  if (const std::optional<Breach> breach =
          FindBreach(catalog, route, Arm::kCandidate, CandidateOf(route))) {
    Explain(*breach, "its rollout was taken back", warnings);
    return UndoLatest(draft, name, Undoing::kWithdraw, warnings).status();
  }
  const std::optional<Breach> breach = StableBreach(catalog, route);
  if (!breach || !route.blocked_by().empty()) return absl::OkStatus();
  // A few callers' canary gives way before everyone's skill does.
  if (breach->by_canary) {
    Explain(*breach, "the rollout of " + breach->need.name() + " was taken back", warnings);
    return UndoLatest(draft, breach->need.name(), Undoing::kWithdraw, warnings).status();
  }
  if (const auto earlier = may_go_back ? FindSoundFallback(catalog, route) : std::nullopt) {
    Explain(*breach, "it was taken back to " + (earlier->empty() ? "its former name" : *earlier),
            warnings);
    return ReturnTo(draft, name, *earlier, Undoing::kWithdraw, warnings).status();
  }
  Explain(*breach, "it is not served until that is", warnings);
  route.set_blocked_by(breach->need.name());
  draft.PutRoute(route);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Names> CheckRanges(Draft& draft, Warnings& warnings, std::optional<Breach>* found) {
  Catalog& catalog = draft.catalog();
  Names moved;
  for (const std::string& name : Unblock(draft, {}, moved, warnings)) {
    const store::Route& route = catalog.PeekRoute(name);
    if (IsOff(route)) continue;
    const Names* only = moved.contains(name) ? nullptr : &moved;
    auto breach = FindBreach(catalog, route, Arm::kCandidate, CandidateOf(route), only);
    if (!breach && route.blocked_by().empty())
      breach = FindBreach(catalog, route, Arm::kStable, route.stable(), only);
    if (!breach) continue;
    if (found != nullptr) *found = breach;
    return Refuse(catalog, *breach, moved.contains(name));
  }
  return moved;
}

absl::Status CheckDependencies(Draft& draft, Warnings& warnings, std::optional<Breach>* found) {
  ASSIGN_OR_RETURN(const Names moved, CheckRanges(draft, warnings, found));
  return CheckForCycles(draft.catalog(), moved);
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
