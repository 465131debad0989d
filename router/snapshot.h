#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include <absl/status/statusor.h>

#include "router/persistent_map.h"
#include "router/routes.h"
#include "skilld/store/records.pb.h"

namespace skilld::router {

// Fetches the definition of a version, with its version and digest set.
using LoadSkill = std::function<absl::StatusOr<v1::Skill>(const store::Target&)>;

// The routes and routed definitions at one revision. A copy is cheap and shares them.
class Snapshot {
 public:
  // Revision 0: the default environment of the default namespace, with no routes.
  Snapshot();

  uint64_t revision() const { return revision_; }

  // Empty names mean the defaults. NOT_FOUND says which of the two does not exist. The routes last
  // as long as this snapshot.
  absl::StatusOr<const Routes*> FindRoutes(std::string_view namespace_name,
                                           std::string_view environment) const;

  // The snapshot after `change`, at a cost that depends on the change and not on the catalog.
  // `load` is called for the versions that a route did not serve before.
  absl::StatusOr<Snapshot> Apply(const store::Change& change, const LoadSkill& load) const;

 private:
  uint64_t revision_ = 0;
  PersistentMap<PersistentMap<Routes>> namespaces_;
};

}  // namespace skilld::router
