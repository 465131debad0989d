#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include <absl/status/status.h>

#include "registry/catalog.h"

namespace skilld::registry {

// Which of a skill's callers: those outside its live rollout, or those in it.
enum class Arm : uint8_t { kStable, kCandidate };

// A way in which some caller would get a version without a dependency in its range.
struct Breach {
  std::string name;
  std::string version;
  v1::Dependency need;
  std::string got;  // What that caller gets of `need`; empty for nothing.
  bool by_canary =
      false;  // It is the candidate of `need` that is out of range, and not its stable version.
};

bool Satisfies(const std::string& version, const v1::Dependency& need);

// Looks at every mix of live rollouts for the callers in `arm` of `route`, were they given
// `target`. Skills in one rollout put each caller in the same arm; all others are independent. With
// `only`, it looks at just those dependencies.
std::optional<Breach> FindBreach(Catalog& catalog, const store::Route& route, Arm arm,
                                 const store::Target& target,
                                 const std::set<std::string>* only = nullptr);

// The refusal of a change that would cause `breach`, naming what to roll out together.
// `dependent_moved` says that the change is to the skill that has the need.
absl::Status Refuse(Catalog& catalog, const Breach& breach, bool dependent_moved);

}  // namespace skilld::registry
