#include "schema/check.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include "proto/names.h"
#include "proto/utf8.h"

namespace skilld::schema {
namespace {

constexpr int kMaxDepth = 256;
constexpr size_t kStepCost = 16;  // In the unit of the budget, which is about a byte.
constexpr size_t kChoicesShown = 10;

struct Type {
  std::string_view name;
  std::string_view words;
  bool (*has)(const Json&);
};

constexpr auto kTypes = std::to_array<Type>({
    {"string", "text", [](const Json& v) { return v.is_string(); }},
    {"number", "a number", [](const Json& v) { return v.is_number(); }},
    {"integer", "a whole number",
     [](const Json& v) { return v.is_number() && std::trunc(v.get<double>()) == v.get<double>(); }},
    {"boolean", "true or false", [](const Json& v) { return v.is_boolean(); }},
    {"array", "a list", [](const Json& v) { return v.is_array(); }},
    {"object", "an object", [](const Json& v) { return v.is_object(); }},
    {"null", "null", [](const Json& v) { return v.is_null(); }},
});

const Type* FindType(std::string_view name) { return std::ranges::find(kTypes, name, &Type::name); }

// What it may cost to compare `value` with another.
size_t Weight(const Json& value) {
  if (value.is_string()) return 1 + value.get_ref<const std::string&>().size();
  return value.is_structured() ? value.dump().size() : 1;
}

}  // namespace

bool IsTypeName(std::string_view name) { return FindType(name) != kTypes.end(); }

bool FitsType(const Rule& rule, const Json& value) {
  return rule.types.empty() || (rule.nullable && value.is_null()) ||
         std::ranges::any_of(rule.types, [&](auto& name) { return FindType(name)->has(value); });
}

std::string TypeWords(const Rule& rule) {
  std::string words;
  for (const std::string& name : rule.types) {
    words.append(words.empty() ? "" : " or ").append(FindType(name)->words);
  }
  return words;
}

std::string Show(const Json& value) {
  if (value.is_string()) return Quote(value.get_ref<const std::string&>());
  if (value.is_null()) return "empty";
  return value.is_array() ? "a list" : value.is_object() ? "an object" : value.dump();
}

std::vector<Problem> Checker::Check(const Rule& rule, const Json& value) {
  Visit(rule, value);
  return std::exchange(problems_, {});
}

bool Checker::Spend(size_t work) {
  budget_ -= std::min(budget_, work);
  return budget_ > 0;
}

void Checker::Visit(const Rule& rule, const Json& value) {
  if (depth_ == kMaxDepth || !Spend(kStepCost)) return;
  ++depth_;
  if (rule.reference != nullptr) {
    Visit(*rule.reference, value);  // Up to draft 7, keywords beside $ref do not count.
  } else if (rule.refuses_all) {
    Report("is not allowed");
  } else if (FitsType(rule, value)) {
    VisitValue(rule, value);
  } else if (allowances_.unquoted && rule.HasType("string") &&
             (value.is_number() || value.is_boolean())) {
    VisitValue(rule, value.dump());
  } else {
    Report(fmt::format("is {}, which is not {}", Show(value), TypeWords(rule)));
  }
  --depth_;
}

void Checker::VisitInner(const Rule* rule, const Json& value, const std::string& step) {
  if (rule == nullptr || !Spend(step.size())) return;
  path_.push_back(step);
  Visit(*rule, value);
  path_.pop_back();
}

void Checker::VisitValue(const Rule& rule, const Json& value) {
  if (rule.nullable && value.is_null()) return;
  VisitChoices(rule, value);
  if (value.is_number()) VisitNumber(rule, value);
  if (value.is_string()) VisitText(rule, value);
  if (value.is_array()) VisitList(rule, value);
  if (value.is_object()) VisitObject(rule, value);
  if (!Spend(rule.all_of.size())) return;
  for (const Rule* each : rule.all_of) Visit(*each, value);
  for (const auto& rules : rule.any_of) VisitAlternatives(rules, value);
}

void Checker::VisitChoices(const Rule& rule, const Json& value) {
  if (rule.constant != nullptr && Spend(Weight(value)) && value != *rule.constant) {
    Report(fmt::format("is {}, but must be {}", Show(value), Show(*rule.constant)));
  }
  if (rule.choices == nullptr || !Spend(Weight(value) * rule.choices->size())) return;
  if (std::find(rule.choices->begin(), rule.choices->end(), value) != rule.choices->end()) return;
  std::vector<std::string> shown;
  for (size_t i = 0; i < std::min(rule.choices->size(), kChoicesShown); ++i) {
    shown.push_back(Show((*rule.choices)[i]));
  }
  if (rule.choices->size() > kChoicesShown) shown.emplace_back("...");
  Report(fmt::format("is {}, which is not one of {}", Show(value), fmt::join(shown, ", ")));
}

void Checker::VisitNumber(const Rule& rule, const Json& value) {
  const auto number = value.get<double>();
  const auto require = [&](bool holds, std::string_view relation, double bound) {
    if (!holds) Report(fmt::format("is {}, but must be {} {}", Show(value), relation, bound));
  };
  require(number >= rule.number.low, "at least", rule.number.low);
  require(number <= rule.number.high, "at most", rule.number.high);
  require(number > rule.exclusive_number.low, "more than", rule.exclusive_number.low);
  require(number < rule.exclusive_number.high, "less than", rule.exclusive_number.high);
}

void Checker::VisitText(const Rule& rule, const Json& value) {
  const auto& text = value.get_ref<const std::string&>();
  if (!Spend(text.size())) return;
  CheckCount(rule.length, std::ranges::count_if(text, StartsCharacter), "characters");
  if (rule.pattern && Spend(text.size() * rule.pattern->ProgramSize() / kStepCost) &&
      !RE2::PartialMatch(text, *rule.pattern)) {
    Report(
        fmt::format("is {}, which does not match {}", Show(value), Quote(rule.pattern->pattern())));
  }
  if (rule.format != "date" || allowances_.unquoted) return;
  static const RE2 kDate(R"(\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01]))");
  if (!RE2::FullMatch(text, kDate)) {
    Report(fmt::format("is {}, which is not a date such as 2027-03-01", Show(value)));
  }
}

void Checker::VisitList(const Rule& rule, const Json& value) {
  CheckCount(rule.item_count, value.size(), "items");
  for (size_t i = 0; i < value.size() && Spend(1); ++i) {
    VisitInner(i < rule.first_items.size() ? rule.first_items[i] : rule.other_items, value[i],
               std::to_string(i));
  }
}

void Checker::VisitObject(const Rule& rule, const Json& value) {
  for (const std::string& name : rule.required) {
    if (allowances_.partial || !Spend(1 + name.size())) break;
    if (value.contains(name)) continue;
    path_.push_back(name);
    Report("is required, but missing");
    path_.pop_back();
  }
  for (const auto& [name, inner] : value.get_ref<const Json::object_t&>()) {
    if (!Spend(1 + name.size())) break;
    const auto known = rule.properties.find(name);
    VisitInner(known == rule.properties.end() ? rule.other_properties : known->second, inner, name);
  }
}

void Checker::VisitAlternatives(const std::vector<const Rule*>& rules, const Json& value) {
  std::vector<Problem> before = std::exchange(problems_, {});
  const bool passes =
      std::ranges::any_of(rules, [&](auto* rule) { return Check(*rule, value).empty(); });
  problems_ = std::move(before);
  if (!passes) Report(fmt::format("is {}, which fits none of the alternatives", Show(value)));
}

void Checker::CheckCount(Rule::Bounds bounds, size_t count, std::string_view unit) {
  const auto number = static_cast<double>(count);
  if (number < bounds.low) Report(fmt::format("has {} {}, but needs {}", count, unit, bounds.low));
  if (number > bounds.high)
    Report(fmt::format("has {} {}, but may have {}", count, unit, bounds.high));
}

void Checker::Report(std::string what) {
  for (const std::string& step : path_) Spend(kStepCost + step.size());
  Spend(what.size());
  if (problems_.size() < kMaxProblems) problems_.push_back({path_, std::move(what)});
}

}  // namespace skilld::schema
