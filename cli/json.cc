#include "cli/json.h"

#include <google/protobuf/util/json_util.h>

#include "proto/status.h"

namespace skilld::cli {
namespace {

using google::protobuf::util::JsonPrintOptions;

absl::StatusOr<std::string> Encode(const google::protobuf::Message& message,
                                   const JsonPrintOptions& options) {
  std::string json;
  const auto status = google::protobuf::util::MessageToJsonString(message, &json, options);
  if (status.ok()) return json;
  return Error(Code::kInternal, "cannot print the reply as JSON: {}", status.message().ToString());
}

}  // namespace

absl::StatusOr<std::string> ToJson(const google::protobuf::Message& message) {
  return Encode(message, {});
}

absl::Status PrintJson(Console& console, const google::protobuf::Message& message,
                       Defaults defaults) {
  JsonPrintOptions options;
  options.add_whitespace = console.is_terminal();
  options.always_print_primitive_fields = defaults == Defaults::kPrint;
  ASSIGN_OR_RETURN(const std::string json, Encode(message, options));
  console.Write(json);
  if (!json.ends_with('\n')) console.Write("\n");
  return absl::OkStatus();
}

}  // namespace skilld::cli
