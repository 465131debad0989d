#include "tests/fuzz/promises.h"

namespace skilld::authoring {

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string bytes = Bytes(data, size);
  CheckFiles({{"a/SKILL.md", bytes},
              {"b/skill.yaml", bytes},
              {"c.yaml", bytes},
              {"d/skill.yaml", "description: D."},
              {"d/CHANGELOG.md", bytes},
              {"d/examples.md", bytes},
              {"d/tests/cases.yaml", bytes}});
  return 0;
}

}  // namespace skilld::authoring
