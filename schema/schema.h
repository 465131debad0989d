#pragma once

#include <deque>
#include <memory>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "schema/rule.h"

namespace skilld::schema {

// How a value may fall short, for one that a person wrote down.
struct Allowances {
  bool partial = false;   // Required properties may be missing.
  bool unquoted = false;  // A number or a boolean may stand for text, and a date be in words.
};

// A JSON Schema of any draft from 4 on. Immutable, so thread-safe.
//
// Checking is sound but not complete: what it reports is wrong, and what it does not understand
// passes. It understands type, enum, const, the bounds of numbers, text and lists, pattern (where
// RE2 can compile it), format "date", properties, required, additionalProperties, items,
// prefixItems, allOf, anyOf, oneOf (as anyOf) and $ref within the document. Its work is bounded on
// any input.
class Schema {
 public:
  // Fails only for text that is not JSON within the nesting limit. A keyword that is wrong is left
  // out, and listed in flaws().
  static absl::StatusOr<Schema> Compile(std::string_view json);

  Schema(Schema&&) noexcept = default;
  Schema& operator=(Schema&&) noexcept = default;

  const Rule& root() const { return rules_.front(); }

  // These lists stop at 20 problems. The paths of the first three are in the schema.
  const std::vector<Problem>& flaws() const { return flaws_; }
  std::vector<Problem> CheckDefaults() const;
  std::vector<Problem> CheckExamples() const;
  std::vector<Problem> Check(std::string_view json, Allowances allowances = {}) const;

 private:
  Schema() = default;

  std::shared_ptr<const Json> document_;
  std::deque<Rule> rules_;
  std::vector<Problem> flaws_;
};

}  // namespace skilld::schema
