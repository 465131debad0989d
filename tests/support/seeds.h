#pragma once

#include <cstdlib>
#include <string>

namespace skilld::test {

// How many seeds a property test tries: a quick few, unless $SKILLD_SEEDS asks for a long run.
inline int Seeds(int quick) {
  const char* set = std::getenv("SKILLD_SEEDS");
  return set != nullptr ? std::stoi(set) : quick;
}

}  // namespace skilld::test
