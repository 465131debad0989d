#pragma once

#include <string_view>

#include <absl/status/statusor.h>

#include "authoring/sources/volume.h"

namespace skilld::authoring {

// Unpacks a zip, tar or tar.gz in memory, without its clutter, and returns its root. Refuses one
// that is damaged, is past the limits, or has a path that no package could have.
absl::StatusOr<Site> Unpack(std::string_view bytes, const std::string& shown);

}  // namespace skilld::authoring
