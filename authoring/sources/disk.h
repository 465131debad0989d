#pragma once

#include <memory>

#include "authoring/sources/volume.h"

namespace skilld::authoring {

// Always the same object.
std::shared_ptr<const Volume> Disk();

}  // namespace skilld::authoring
