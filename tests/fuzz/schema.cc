#include "schema/schema.h"

#include "tests/fuzz/promises.h"

namespace skilld::authoring {

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  // A schema, and after the first line end a value.
  const std::string bytes = Bytes(data, size);
  std::string_view value = bytes;
  const absl::StatusOr<schema::Schema> schema = schema::Schema::Compile(TakeLine(value));
  if (!schema.ok()) return 0;
  for (const auto& problems : {schema->flaws(), schema->CheckDefaults(), schema->CheckExamples(),
                               schema->Check(value), schema->Check(value, {true, true})}) {
    Require(problems.size() <= 20, "a list of problems is short");
  }
  return 0;
}

}  // namespace skilld::authoring
