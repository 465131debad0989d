#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <absl/container/flat_hash_map.h>
#include <absl/status/statusor.h>

#include "skilld/v1/router.pb.h"

namespace skilld::cli {

// Prints replies exactly as ToJson does, many times faster. Replies repeat a few skills, so
// protobuf prints each skill once, and the rest of a reply once, and this joins the pieces.
class ReplyPrinter {
 public:
  // Appends to `out`. Leaves `reply` with unspecified contents.
  absl::Status Append(v1::ResolveResponse& reply, std::string& out);

 private:
  // The JSON of messages of one type, by their wire bytes. It starts afresh when it grows large.
  class Cache {
   public:
    // The result is valid until the next call.
    absl::StatusOr<std::string_view> Json(const google::protobuf::Message& message);

   private:
    absl::flat_hash_map<std::string, std::string> json_;
    size_t bytes_ = 0;
    std::string key_;
  };

  Cache skills_;
  Cache frames_;
  std::string joined_;
};

}  // namespace skilld::cli
