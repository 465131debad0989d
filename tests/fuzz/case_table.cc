#include "tests/fuzz/promises.h"

namespace skilld::authoring {

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  CheckFiles({{"a/skill.yaml", "name: ticket-search\ndescription: A.\nparameters: {state: string}"},
              {"a/tests/cases.csv", Bytes(data, size)},
              {"eval/cases.csv", Bytes(data, size)}});
  return 0;
}

}  // namespace skilld::authoring
