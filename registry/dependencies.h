#pragma once

#include <optional>
#include <set>
#include <string>

#include <absl/status/statusor.h>

#include "registry/advance.h"
#include "registry/breach.h"
#include "registry/draft.h"

// Keeps one promise: whoever gets a version gets each of its dependencies, in range. Every decision
// that moves routes ends with one of these, which look at the routes moved since the last such call
// and at their dependents. All serve a blocked skill again once its dependencies are back.
namespace skilld::registry {

// For a change that can be refused. `found`, if given, is set to the breach that refused it.
absl::Status CheckDependencies(Draft& draft, Warnings& warnings,
                               std::optional<Breach>* found = nullptr);

// The same without the search for cycles, returning the skills that moved. It is for enabling: a
// rollback can leave a cycle, which harms no caller, and what was disabled must be able to return.
absl::StatusOr<std::set<std::string>> CheckRanges(Draft& draft, Warnings& warnings,
                                                  std::optional<Breach>* found = nullptr);

// For a change that cannot be refused. A candidate in breach is withdrawn. A stable version in
// breach gives way to an earlier one that is not, if `may_go_back` and the skill is not `pinned`;
// otherwise it is blocked. Returns every skill that moved, by the change or for it.
absl::StatusOr<std::set<std::string>> TakeBackDependents(Draft& draft, bool may_go_back,
                                                         const std::string& pinned,
                                                         Warnings& warnings);

}  // namespace skilld::registry
