#include "schema/compile.h"

#include <algorithm>
#include <array>
#include <functional>
#include <string>
#include <utility>

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include "proto/limits.h"
#include "proto/names.h"
#include "schema/check.h"

namespace skilld::schema {
namespace {

constexpr int kMaxPatterns = 256;
constexpr int64_t kPatternMemory = 256 * limits::kKiB;

struct BoundKeywords {
  const char* low;
  const char* high;
  Rule::Bounds Rule::* bounds;
};

constexpr auto kBounds = std::to_array<BoundKeywords>({
    {"minimum", "maximum", &Rule::number},
    {"exclusiveMinimum", "exclusiveMaximum", &Rule::exclusive_number},
    {"minLength", "maxLength", &Rule::length},
    {"minItems", "maxItems", &Rule::item_count},
});

const Json* Find(const Json& schema, const char* keyword) {
  const auto found = schema.find(keyword);
  return found == schema.end() ? nullptr : &*found;
}

std::string TextOf(const Json& schema, const char* keyword) {
  const Json* value = Find(schema, keyword);
  return value != nullptr && value->is_string() ? value->get<std::string>() : "";
}

// Other failures may be of syntax that JavaScript has and RE2 lacks, such as lookahead.
bool IsWrongInAnyDialect(RE2::ErrorCode code) {
  return code == RE2::ErrorMissingBracket || code == RE2::ErrorMissingParen ||
         code == RE2::ErrorUnexpectedParen || code == RE2::ErrorRepeatArgument ||
         code == RE2::ErrorTrailingBackslash;
}

class Compiler {
 public:
  Compiler(const Json& document, std::vector<Problem>& flaws)
      : document_(document), flaws_(flaws) {}

  std::deque<Rule> Run() && {
    Add(document_, nullptr, {});
    // An inner $id changes what the references below it mean.
    for (size_t i = 0; i < references_.size() && !has_inner_id_; ++i) {
      const auto [rule, target] = references_[i];
      Resolve(target, *rule);
    }
    return std::move(rules_);
  }

 private:
  const Rule* Add(const Json& schema, const Rule* parent, Path steps) {
    if (const auto known = by_source_.find(&schema); known != by_source_.end())
      return known->second;
    Rule& rule = rules_.emplace_back(Rule{parent, std::move(steps)});
    by_source_[&schema] = &rule;
    rule.refuses_all = schema == false;
    if (schema.is_object()) {
      ReadKeywords(schema, rule);
    } else if (!schema.is_boolean()) {
      Flaw(rule, {},
           fmt::format("is {}, which is not a schema such as {{type: string}}", Show(schema)));
    }
    return &rule;
  }

  void ReadKeywords(const Json& schema, Rule& rule) {
    if (TextOf(schema, "$schema").find("draft-03") != std::string::npos) return;
    has_inner_id_ |=
        rule.parent != nullptr && !(TextOf(schema, "$id") + TextOf(schema, "id")).empty();
    rule.description = TextOf(schema, "description");
    rule.format = TextOf(schema, "format");
    rule.default_value = Find(schema, "default");
    rule.examples = Find(schema, "examples");
    rule.constant = Find(schema, "const");
    rule.nullable = schema.contains("nullable") && schema["nullable"] == true;
    if (const Json* type = Find(schema, "type")) ReadType(*type, rule);
    if (const Json* choices = Find(schema, "enum")) ReadEnum(*choices, rule);
    if (const Json* pattern = Find(schema, "pattern")) ReadPattern(*pattern, rule);
    for (const BoundKeywords& keywords : kBounds) ReadBounds(schema, keywords, rule);
    ReadProperties(schema, rule);
    ReadSubschemas(schema, rule);
    if (std::string target = TextOf(schema, "$ref"); !target.empty()) {
      rule.reference = Add(anything_, nullptr, {});
      references_.emplace_back(&rule, std::move(target));
    }
  }

  void ReadType(const Json& type, Rule& rule) {
    for (const Json& name : type.is_array() ? type : Json::array({type})) {
      if (!name.is_string() || !IsTypeName(name.get<std::string>())) {
        rule.types.clear();
        return Flaw(
            rule, {"type"},
            fmt::format("is {}, which is not string, number, integer, boolean, array or object",
                        Show(name)));
      }
      if (!rule.HasType(name.get<std::string>())) rule.types.push_back(name);
    }
  }

  void ReadEnum(const Json& choices, Rule& rule) {
    if (!choices.is_array() || choices.empty())
      return Flaw(rule, {"enum"}, "is not a list of values");
    absl::flat_hash_set<std::string> seen;
    for (const Json& choice : choices) {
      if (!seen.insert(choice.dump()).second) {
        return Flaw(rule, {"enum"}, fmt::format("has {} twice", Show(choice)));
      }
      if (!choice.is_null() && !FitsType(rule, choice)) {
        return Flaw(rule, {"enum"},
                    fmt::format("has {}, which is not {}", Show(choice), TypeWords(rule)));
      }
    }
    rule.choices = &choices;
  }

  void ReadPattern(const Json& pattern, Rule& rule) {
    if (!pattern.is_string()) return Flaw(rule, {"pattern"}, "is not text in quotes");
    rule.has_pattern = true;
    if (++patterns_ > kMaxPatterns) return;
    RE2::Options options(RE2::Quiet);
    options.set_max_mem(kPatternMemory);
    auto compiled = std::make_shared<const RE2>(pattern.get<std::string>(), options);
    if (IsWrongInAnyDialect(compiled->error_code())) {
      Flaw(rule, {"pattern"}, "is not a regular expression: " + Quote(compiled->error()));
    }
    if (compiled->ok()) rule.pattern = std::move(compiled);
  }

  void ReadBounds(const Json& schema, const BoundKeywords& keywords, Rule& rule) {
    Rule::Bounds& bounds = rule.*keywords.bounds;
    for (const auto& [keyword, bound] :
         {std::pair(keywords.low, &bounds.low), {keywords.high, &bounds.high}}) {
      const Json* value = Find(schema, keyword);
      // In draft 4 the exclusive ones are switches.
      if (value == nullptr || (value->is_boolean() && &bounds == &rule.exclusive_number)) continue;
      if (value->is_number()) {
        *bound = value->get<double>();
      } else {
        Flaw(rule, {keyword}, fmt::format("is {}, which is not a number", Show(*value)));
      }
    }
    if (bounds.low > bounds.high)
      Flaw(rule, {keywords.low}, fmt::format("is above {}", keywords.high));
  }

  void ReadProperties(const Json& schema, Rule& rule) {
    rule.properties = AddMap(schema, "properties", rule);
    const Rule* other = AddOne(schema, "additionalProperties", rule);
    if (AddMap(schema, "patternProperties", rule).empty()) rule.other_properties = other;
    const Json* required = Find(schema, "required");
    if (required == nullptr) return;
    if (!required->is_array() ||
        !std::all_of(required->begin(), required->end(), std::mem_fn(&Json::is_string))) {
      return Flaw(rule, {"required"}, "is not a list of names");
    }
    required->get_to(rule.required);
    if (rule.other_properties == nullptr || !rule.other_properties->refuses_all) return;
    for (const std::string& name : rule.required) {
      if (rule.properties.contains(name)) continue;
      Flaw(rule, {"required"},
           fmt::format("has {}, which is not among the properties", Quote(name)));
    }
  }

  void ReadSubschemas(const Json& schema, Rule& rule) {
    const bool tuple = schema.contains("items") && schema["items"].is_array();
    rule.first_items = AddList(schema, tuple ? "items" : "prefixItems", rule);
    rule.other_items = AddOne(schema, tuple ? "additionalItems" : "items", rule);
    rule.all_of = AddList(schema, "allOf", rule);
    for (const char* keyword : {"anyOf", "oneOf"}) {
      if (auto rules = AddList(schema, keyword, rule); !rules.empty())
        rule.any_of.push_back(std::move(rules));
    }
    // These are looked at for flaws alone.
    for (const char* keyword : {"not", "if", "then", "else", "contains", "propertyNames"}) {
      AddOne(schema, keyword, rule);
    }
    for (const char* keyword : {"definitions", "$defs"}) AddMap(schema, keyword, rule);
  }

  const Rule* AddOne(const Json& schema, const char* keyword, const Rule& rule) {
    const Json* inner = Find(schema, keyword);
    return inner == nullptr ? nullptr : Add(*inner, &rule, {keyword});
  }

  std::vector<const Rule*> AddList(const Json& schema, const char* keyword, const Rule& rule) {
    std::vector<const Rule*> rules;
    const Json* list = Find(schema, keyword);
    if (list != nullptr && !list->is_array()) Flaw(rule, {keyword}, "is not a list of schemas");
    if (list == nullptr || !list->is_array()) return rules;
    for (const Json& inner : *list)
      rules.push_back(Add(inner, &rule, {keyword, std::to_string(rules.size())}));
    return rules;
  }

  std::map<std::string, const Rule*> AddMap(const Json& schema, const char* keyword,
                                            const Rule& rule) {
    std::map<std::string, const Rule*> rules;
    const Json* map = Find(schema, keyword);
    if (map != nullptr && !map->is_object())
      Flaw(rule, {keyword}, "is not a map of names to schemas");
    if (map == nullptr || !map->is_object()) return rules;
    for (const auto& item : map->items())
      rules[item.key()] = Add(item.value(), &rule, {keyword, item.key()});
    return rules;
  }

  void Resolve(const std::string& target, Rule& rule) {
    const bool local = target == "#" || target.starts_with("#/");
    if (!local || target.find('%') != std::string::npos) return;
    try {
      rule.reference = Add(document_.at(Json::json_pointer(target.substr(1))), &rule, {"$ref"});
    } catch (const Json::exception&) {
      Flaw(rule, {"$ref"}, fmt::format("is {}, which is not in the schema", Quote(target)));
    }
  }

  void Flaw(const Rule& rule, const Path& steps, std::string what) {
    if (flaws_.size() == kMaxProblems) return;
    Path path = rule.path();
    path.insert(path.end(), steps.begin(), steps.end());
    flaws_.push_back({std::move(path), std::move(what)});
  }

  const Json anything_ = true;  // What a reference that is not followed leads to.
  const Json& document_;
  std::vector<Problem>& flaws_;
  std::deque<Rule> rules_;
  absl::flat_hash_map<const Json*, const Rule*> by_source_;
  std::vector<std::pair<Rule*, std::string>> references_;
  bool has_inner_id_ = false;
  int patterns_ = 0;
};

}  // namespace

std::deque<Rule> CompileRules(const Json& document, std::vector<Problem>& flaws) {
  return Compiler(document, flaws).Run();
}

}  // namespace skilld::schema
