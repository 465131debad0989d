#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <absl/status/statusor.h>

#include "authoring/findings.h"
#include "authoring/node.h"

namespace skilld::authoring {

// Takes the parts of JSON text in order. A failure ends the scan.
class JsonVisitor {
 public:
  struct Position {
    size_t offset = 0;  // Just past the part.
    int line = 0;
  };

  virtual ~JsonVisitor() = default;
  virtual absl::Status Open(Node::Kind kind, Position at) = 0;
  virtual absl::Status Close(Position at) = 0;
  virtual absl::Status Key(std::string key, Position at) = 0;
  virtual absl::Status Leaf(Node::Kind kind, std::string text, Position at) = 0;
};

// Scans any number of JSON values, one after another, without holding them. Refuses nesting past
// the limit.
absl::Status ScanJson(std::string_view text, Place start, JsonVisitor& visitor);

// Parses one JSON value. Refuses duplicate keys, and more than a million values.
absl::StatusOr<NodePtr> ParseJson(std::string_view text, Place start);

}  // namespace skilld::authoring
