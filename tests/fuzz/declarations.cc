#include "tests/fuzz/promises.h"

namespace skilld::authoring {

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  CheckFiles({{"tools.json", Bytes(data, size)}});
  return 0;
}

}  // namespace skilld::authoring
