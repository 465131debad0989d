#pragma once

#include <string>

#include <fmt/format.h>

#include "storage/view.h"

namespace skilld::registry {

// An etag names a commit. Its random id keeps one from matching in a restored or replaced store.
inline std::string Etag(storage::Head head) {
  return fmt::format("{}-{:016x}", head.revision, head.id);
}

}  // namespace skilld::registry
