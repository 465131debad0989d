#pragma once

#include <map>
#include <span>
#include <string>

#include <absl/status/status.h>

#include "registry/draft.h"
#include "registry/item.h"
#include "registry/links.h"

namespace skilld::registry {

// Disables the skills that a library turns off and, if asked, those that it no longer has.
class Pruning {
 public:
  // Finds them. The arguments must outlive this object.
  Pruning(Draft& draft, bool deleted_too, std::span<Item> items, const Links& links,
          v1::PublishResponse& reply);

  // Call before planning, so that the skills that were rolling out with them start again.
  absl::Status EndRollouts();

  // Call last. One that a served skill still needs is held.
  void Disable();

 private:
  PackageResult& ResultOf(const std::string& name);

  Draft& draft_;
  v1::PublishResponse& reply_;
  std::map<std::string, PackageResult*> doomed_;  // Null until a deleted skill has a result.
};

}  // namespace skilld::registry
