#include "registry/breach.h"

#include <functional>

#include "proto/status.h"
#include "proto/version_range.h"
#include "registry/lookup.h"

namespace skilld::registry {
namespace {

// A suggestion is not worth holding the writer for longer than this takes.
constexpr int kVersionsSearched = 200;

// "NAME@VERSION" for the highest version that `fits`, or empty.
std::string FindVersion(Catalog& catalog, const std::string& name,
                        const std::function<bool(const store::Version&)>& fits) {
  std::string found;
  int searched = 0;
  catalog.Scan({.prefix = catalog.NamespaceKey(keys::kVersion, name, ""), .reverse = true},
               [&](std::string_view, const store::Record& record) {
                 const store::Version& version = record.version();
                 if (!version.info().has_purged() && fits(version)) {
                   found = name + "@" + version.info().version();
                 }
                 return found.empty() && ++searched < kVersionsSearched;
               });
  return found;
}

std::string Together(Catalog& catalog, const std::string& one, const std::string& other) {
  return "roll them out together: " + catalog.Command(fmt::format("rollout {} {}", one, other));
}

// The way out when the dependent is what changes.
std::string AdviseOnDependency(Catalog& catalog, const Breach& breach) {
  const std::string& name = breach.need.name();
  // As committed, since the refused change may have touched it.
  const store::Route route =
      Catalog(catalog.view(), catalog.namespace_name(), catalog.environment()).GetRoute(name);
  if (IsOff(route)) return "enable it first: " + catalog.Command("enable " + name);
  if (IsLive(route)) {
    return fmt::format(
        "{} is rolling out: finish that first, or undo it and roll both out together", name);
  }
  if (Satisfies(route.stable().version(), breach.need) && !route.blocked_by().empty()) {
    return fmt::format("{} is waiting for {}; bring that back first", name, route.blocked_by());
  }
  const std::string fitting = FindVersion(catalog, name, [&](const store::Version& version) {
    return Satisfies(version.info().version(), breach.need);
  });
  if (fitting.empty())
    return fmt::format("publish a version of {} in that range, and roll both out together", name);
  return Together(catalog, breach.name + "@" + breach.version, fitting);
}

// The way out when the dependency is what changes.
std::string AdviseOnDependent(Catalog& catalog, const Breach& breach) {
  const auto accepts = [&](const store::Version& version) {
    return std::ranges::none_of(version.dependencies(), [&](const v1::Dependency& need) {
      return need.name() == breach.need.name() && !Satisfies(breach.got, need);
    });
  };
  const std::string fitting = FindVersion(catalog, breach.name, accepts);
  if (fitting.empty() || breach.got.empty()) {
    return fmt::format("roll it out together with a version of {} that allows that", breach.name);
  }
  return Together(catalog, breach.need.name() + "@" + breach.got, fitting);
}

}  // namespace

bool Satisfies(const std::string& version, const v1::Dependency& need) {
  const std::optional<SemVer> number = SemVer::Parse(version);
  const std::optional<VersionRange> range = VersionRange::Parse(need.range());
  return number && range && range->Contains(*number);
}

std::optional<Breach> FindBreach(Catalog& catalog, const store::Route& route, Arm arm,
                                 const store::Target& target, const std::set<std::string>* only) {
  for (const v1::Dependency& need : target.dependencies()) {
    if (only != nullptr && !only->contains(need.name())) continue;
    const store::Route& other = catalog.PeekRoute(need.name());
    const bool together =
        IsLive(route) && IsLive(other) && route.rollout_id() == other.rollout_id();
    for (const Arm other_arm : {Arm::kStable, Arm::kCandidate}) {
      if (together ? other_arm != arm : other_arm == Arm::kCandidate && !IsLive(other)) continue;
      const bool stable = other_arm == Arm::kStable;
      std::string got = (stable ? other.stable() : CandidateOf(other)).version();
      if (IsOff(other) || (stable && !other.blocked_by().empty())) got.clear();
      if (!Satisfies(got, need))
        return Breach{route.name(), target.version(), need, got, !stable && !together};
    }
  }
  return std::nullopt;
}

absl::Status Refuse(Catalog& catalog, const Breach& breach, bool dependent_moved) {
  const std::string& name = breach.need.name();
  return Error(
      Code::kFailedPrecondition, "{} {} requires {} {}, but callers in {} would get it {}\n  {}",
      breach.name, breach.version, name, breach.need.range(), catalog.environment(),
      breach.got.empty() ? "without " + name : fmt::format("with {} {}", name, breach.got),
      dependent_moved ? AdviseOnDependency(catalog, breach) : AdviseOnDependent(catalog, breach));
}

}  // namespace skilld::registry
