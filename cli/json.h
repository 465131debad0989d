#pragma once

#include <string>

#include <absl/status/statusor.h>
#include <google/protobuf/message.h>

#include "cli/console.h"

namespace skilld::cli {

// Whether to print fields that are false, zero or empty. Scripts like them there; replies meant for
// a prompt leave them out.
enum class Defaults { kPrint, kOmit };

// Protobuf JSON on one line, without defaults or a line end.
absl::StatusOr<std::string> ToJson(const google::protobuf::Message& message);

// Prints protobuf JSON: indented on a terminal, and otherwise on one line.
absl::Status PrintJson(Console& console, const google::protobuf::Message& message,
                       Defaults defaults = Defaults::kPrint);

}  // namespace skilld::cli
