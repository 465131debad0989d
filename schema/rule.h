#pragma once

#include <limits>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace re2 {
class RE2;
}  // namespace re2

namespace skilld::schema {

using Json = nlohmann::json;

// The keys and indices that lead to a place in a schema or a value.
using Path = std::vector<std::string>;

struct Problem {
  Path path;
  std::string what;  // Reads on from the place's name, as in "is 5, which is not text".
};

// One schema or subschema, compiled. It points into its Schema.
struct Rule {
  struct Bounds {
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();
  };

  Path path() const;
  bool HasType(std::string_view type) const;

  const Rule* parent = nullptr;
  Path steps;  // From `parent`.

  bool refuses_all = false;
  std::vector<std::string> types;  // Empty for any.
  bool nullable = false;
  const Json* choices = nullptr;  // `enum`.
  const Json* constant = nullptr;

  Bounds number;
  Bounds exclusive_number;
  Bounds length;
  Bounds item_count;
  std::shared_ptr<const re2::RE2> pattern;
  std::string format;

  std::map<std::string, const Rule*> properties;
  std::vector<std::string> required;
  const Rule* other_properties = nullptr;
  std::vector<const Rule*> first_items;
  const Rule* other_items = nullptr;

  const Rule* reference = nullptr;
  std::vector<const Rule*> all_of;
  std::vector<std::vector<const Rule*>> any_of;  // One of each list must pass.

  std::string description;
  bool has_pattern = false;  // Even one that RE2 cannot compile.
  const Json* default_value = nullptr;
  const Json* examples = nullptr;
};

}  // namespace skilld::schema
