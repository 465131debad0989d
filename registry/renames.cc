#include "registry/renames.h"

#include <algorithm>

#include <absl/container/flat_hash_set.h>

#include "proto/status.h"
#include "registry/lookup.h"

namespace skilld::registry {
namespace {

// Names can go round in a circle.
constexpr size_t kMostRenames = 50;

}  // namespace

std::vector<std::string> Predecessors(Catalog& catalog, const store::Version& version) {
  const std::string& own_name = version.info().name();
  std::vector<std::string> names;
  std::string name = version.replaces();
  while (!name.empty() && name != own_name && std::ranges::count(names, name) == 0 &&
         names.size() < kMostRenames) {
    names.push_back(name);
    // Once the new name is stable the rename is over, and older names are free for other skills.
    if (catalog.PeekRoute(name).has_stable() || HasStable(catalog.PeekRoute(own_name))) break;
    const std::optional<store::Skill> skill = catalog.FindSkill(name);
    if (!skill) break;
    const auto highest = RequireVersion(catalog, name, skill->highest_version());
    name = highest.ok() ? highest->replaces() : "";
  }
  return names;
}

absl::Status CheckNoneReplacesAnother(Catalog& catalog, std::span<const store::Version> versions) {
  absl::flat_hash_set<std::string_view> names;
  for (const store::Version& version : versions) names.insert(version.info().name());
  for (const store::Version& version : versions) {
    for (const std::string& old_name : Predecessors(catalog, version)) {
      if (!names.contains(old_name)) continue;
      return Error(Code::kFailedPrecondition, "{} replaces {}, so they cannot go out together",
                   version.info().name(), old_name);
    }
  }
  return absl::OkStatus();
}

std::string Successor(Catalog& catalog, const std::string& name) {
  std::string last = name;
  for (size_t renames = 0; renames < kMostRenames; ++renames) {
    const std::string& next = catalog.PeekRoute(last).stable().replaced_by();
    if (next.empty()) return last == name ? "" : last;
    last = next;
  }
  return "";
}

}  // namespace skilld::registry
