#include "authoring/diff/narrowing.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include <absl/strings/numbers.h>
#include <fmt/format.h>

#include "authoring/json.h"
#include "authoring/text.h"

namespace skilld::authoring {
namespace {

using Words = std::set<std::string>;

constexpr size_t kQuotedBytes = 200;

struct Bound {
  std::string_view keyword;
  std::string_view exclusive_keyword;
  int sign;  // 1 if a greater number is tighter.
};

constexpr Bound kBounds[] = {
    {"minimum", "exclusiveMinimum", 1},
    {"maximum", "exclusiveMaximum", -1},
    {"minLength", "", 1},
    {"maxLength", "", -1},
    {"minItems", "", 1},
    {"maxItems", "", -1},
    {"minProperties", "", 1},
    {"maxProperties", "", -1},
};

struct Limit {
  std::pair<double, bool> tightness;  // The signed number, and whether it is excluded.
  std::string text;
};

// Empty, which means anything, if that is so of any one shape.
Words Union(std::span<const Shape> shapes, Words (Shape::*list)() const) {
  Words all;
  for (const Shape& shape : shapes) {
    Words some = (shape.*list)();
    if (some.empty()) return {};
    all.merge(some);
  }
  return all;
}

bool Admits(const Words& types, const std::string& type) {
  return types.empty() || types.contains(type) || (type == "integer" && types.contains("number"));
}

std::string Join(const Words& words, std::string_view separator) {
  return Abridge(fmt::to_string(fmt::join(words, separator)), kQuotedBytes);
}

std::optional<double> Number(const Node* node) {
  double number = 0;
  if (node == nullptr || !absl::SimpleAtod(node->text, &number)) return std::nullopt;
  return number;
}

bool IsTrue(const Node* node) { return node != nullptr && node->AsBool() == true; }

std::optional<Limit> FindLimit(const Shape& shape, const Bound& bound) {
  const auto limit = [&](double number, bool excluded) {
    return Limit{{number * bound.sign, excluded},
                 fmt::format("{}{}", number, excluded ? " (exclusive)" : "")};
  };
  const Node* exclusive = shape.Find(bound.exclusive_keyword);
  std::optional<Limit> found;
  // In draft 4 the exclusive keyword is a switch.
  if (const auto number = Number(shape.Find(bound.keyword))) {
    found = limit(*number, IsTrue(exclusive));
  }
  if (const auto number = Number(exclusive)) {
    Limit other = limit(*number, true);
    if (!found || other.tightness > found->tightness) found = std::move(other);
  }
  return found;
}

std::string Tightening(const Shape& before, const Shape& after, const Bound& bound) {
  const std::optional<Limit> was = FindLimit(before, bound);
  const std::optional<Limit> now = FindLimit(after, bound);
  if (!now) return "";
  if (was) {
    if (now->tightness <= was->tightness) return "";
    return fmt::format("has a tighter {}: {}, was {}", bound.keyword, now->text, was->text);
  }
  const bool least_count = bound.exclusive_keyword.empty() && bound.sign > 0;
  if (least_count && now->tightness.first <= 0) return "";
  return fmt::format("has a new {}: {}", bound.keyword, now->text);
}

// Whether `now` refuses nothing that `was`, which may be null, let through.
bool IsAsLoose(std::string_view keyword, const Node* was, const Node& now) {
  if (keyword == "uniqueItems") return IsTrue(was) || !IsTrue(&now);
  if (keyword != "multipleOf") return was != nullptr && was->text == now.text;
  const std::optional<double> old_step = Number(was);
  const std::optional<double> new_step = Number(&now);
  return old_step && new_step && std::abs(std::remainder(*old_step / *new_step, 1.0)) < 1e-9;
}

}  // namespace

bool TypesOverlap(const Shape& a, const Shape& b) {
  const auto admits_any = [](const Words& types, const Words& others) {
    return std::ranges::any_of(others, [&](const auto& type) { return Admits(types, type); });
  };
  const Words first = a.Types();
  const Words second = b.Types();
  return first.empty() || admits_any(first, second) || admits_any(second, first);
}

std::string ValuesLeftOut(std::span<const Shape> wide, std::span<const Shape> narrow) {
  if (wide.empty()) return "";
  if (narrow.empty()) return "any value";
  Words values = Union(wide, &Shape::Values);
  const Words kept_values = Union(narrow, &Shape::Values);
  if (!values.empty() && !kept_values.empty()) {
    std::erase_if(values, [&](const std::string& value) { return kept_values.contains(value); });
    return Join(values, ", ");
  }
  if (!kept_values.empty()) return "values other than " + Join(kept_values, ", ");

  Words types = Union(wide, &Shape::Types);
  const Words kept_types = Union(narrow, &Shape::Types);
  if (types.empty() && !kept_types.empty()) return "types other than " + Join(kept_types, " or ");
  std::erase_if(types, [&](const std::string& type) { return Admits(kept_types, type); });
  if (types == Words{"number"} && kept_types.contains("integer")) return "fractions";
  return types.empty() ? "" : "type " + Join(types, " or ");
}

std::vector<std::string> TighterBounds(const Shape& before, const Shape& after) {
  std::vector<std::string> changes;
  for (const Bound& bound : kBounds) {
    std::string change = Tightening(before, after, bound);
    if (!change.empty()) changes.push_back(std::move(change));
  }
  for (const std::string_view keyword : {"pattern", "format", "multipleOf", "uniqueItems"}) {
    const Node* now = after.Find(keyword);
    if (now == nullptr || IsAsLoose(keyword, before.Find(keyword), *now)) continue;
    changes.push_back(
        fmt::format("has a new {}: {}", keyword, Abridge(ToJson(*now), kQuotedBytes)));
  }
  return changes;
}

}  // namespace skilld::authoring
