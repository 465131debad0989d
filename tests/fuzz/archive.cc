#include "authoring/sources/archive.h"

#include "tests/fuzz/promises.h"

namespace skilld::authoring {

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const absl::StatusOr<Site> root = Unpack(Bytes(data, size), "lib.zip");
  root.ok() ? CheckTree(*root) : CheckRefusal(root.status());
  return 0;
}

}  // namespace skilld::authoring
