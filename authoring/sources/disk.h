#pragma once

#include <memory>

#include "authoring/sources/volume.h"

namespace skilld::authoring {

std::shared_ptr<const Volume> Disk();

}  // namespace skilld::authoring
