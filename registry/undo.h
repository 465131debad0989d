#pragma once

#include <cstdint>
#include <string>

#include <absl/status/statusor.h>

#include "registry/advance.h"
#include "registry/draft.h"

// The moves that take versions away. None looks at dependencies: see dependencies.h.
namespace skilld::registry {

enum class Undoing : uint8_t {
  // The version is at fault. It is marked, and no rollback ever lands on a marked one.
  kRollBack,
  // It is not. It leaves the history that rollbacks go through, and may come again.
  kWithdraw,
  // The same, and the other skills of a finished rollout stay.
  kWithdrawAlone,
};

// Undoes the live rollout of `name`, or else the one that made its stable version stable. The
// other skills in it go back too, unless they have moved on.
absl::StatusOr<v1::Rollout> UndoLatest(Draft& draft, const std::string& name, Undoing undoing,
                                       Warnings& warnings);

// Undoes rollouts of `name` until `version` is all that it serves. That is its stable version, one
// that Catalog::FindFallback can reach, or empty for none. Returns the first rollout undone.
absl::StatusOr<v1::Rollout> ReturnTo(Draft& draft, const std::string& name,
                                     const std::string& version, Undoing undoing,
                                     Warnings& warnings);

}  // namespace skilld::registry
