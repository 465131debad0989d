#include "tests/fuzz/promises.h"

namespace skilld::authoring {

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  CheckFiles({{"manifest.json", Bytes(data, size)},
              {"chart/draw_stock_map.yaml", "description: A."},
              {"skills/ticket_close/SKILL.md", "B."}});
  return 0;
}

}  // namespace skilld::authoring
