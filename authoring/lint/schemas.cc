#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/format.h>
#include <re2/re2.h>

#include "authoring/lint/checks.h"
#include "authoring/lint/examples.h"
#include "authoring/text.h"
#include "proto/names.h"
#include "proto/status.h"
#include "schema/schema.h"

namespace skilld::authoring::lint {
namespace {

constexpr size_t kNamesShown = 5;
constexpr size_t kMaxDatesReported = 20;

// "the enum of "state"" for properties/state/enum.
std::string Subject(const schema::Path& path) {
  std::vector<std::string> names;
  std::vector<std::string> keywords;
  for (size_t i = 0; i < path.size(); ++i) {
    if (path[i] == "properties" && i + 1 < path.size()) {
      names.push_back(path[++i]);
      keywords.clear();
    } else {
      keywords.push_back(path[i]);
    }
  }
  const std::string name = Quote(fmt::format("{}", fmt::join(names, ".")));
  const std::string keyword = Quote(fmt::format("{}", fmt::join(keywords, ".")));
  if (names.empty()) return keywords.empty() ? "the schema" : keyword;
  return keywords.empty() ? name : fmt::format("{} of {}", keyword, name);
}

// For the commonest flaws; the rule's own fix serves the rest.
std::string FixFor(const schema::Problem& flaw) {
  if (!flaw.path.empty() && flaw.path.back() == "type") {
    return R"(write one of those, and for a date "type: string" with "format: date")";
  }
  if (!flaw.what.starts_with("has ")) return "";
  if (flaw.what.ends_with("not a list"))
    return R"(for a list of such values, move "enum" under "items")";
  return flaw.what.ends_with("not text") ? "put each value in quotes, or change the type" : "";
}

std::optional<schema::Schema> Compile(const Definition& definition, std::string_view field,
                                      const std::string& json, Issues& issues) {
  if (json.empty()) {
    // The reader keeps a schema that it cannot make out as an extra field, and agents get none.
    if (definition.fields.First(field) == nullptr) return std::nullopt;
    issues.Add(Rule::kInvalidSchema, PlaceIn(definition, field),
               "this is not a schema, so agents would get none");
    return std::nullopt;
  }
  absl::StatusOr<schema::Schema> schema = schema::Schema::Compile(json);
  if (!schema.ok()) {
    issues.Add(Rule::kInvalidSchema, PlaceIn(definition, field),
               "the schema " + Message(schema.status()));
    return std::nullopt;
  }
  const auto add = [&](Rule rule, const schema::Problem& problem) {
    issues.Add(rule, PlaceIn(definition, field, problem.path),
               fmt::format("{} {}", Subject(problem.path), problem.what), FixFor(problem));
  };
  for (const schema::Problem& flaw : schema->flaws()) {
    add(!flaw.path.empty() && flaw.path.back() == "enum" ? Rule::kInvalidEnum
                                                         : Rule::kInvalidSchema,
        flaw);
  }
  for (const schema::Problem& problem : schema->CheckDefaults())
    add(Rule::kDefaultMismatch, problem);
  for (const schema::Problem& problem : schema->CheckExamples())
    add(Rule::kExampleMismatch, problem);
  return *std::move(schema);
}

bool IsDateWithoutFormat(const std::string& name, const schema::Rule& rule) {
  static const RE2 kDateName(
      R"((?:^|_|-)(?i:date|time|datetime|timestamp|deadline)(?:$|_|-)|[a-z](?:Date|Time)$|_at$|日期|时间)");
  static const RE2 kFormat(
      R"((?i)yy|hh|iso|rfc|unix|epoch|\d\d[-/:.年]\d|\d{8}|seconds|minutes|hours)");
  const bool is_text = rule.types.empty() ? rule.reference == nullptr && rule.any_of.empty()
                                          : rule.HasType("string");
  return is_text && rule.format.empty() && !rule.has_pattern && rule.choices == nullptr &&
         rule.examples == nullptr && RE2::PartialMatch(name, kDateName) &&
         Lower(name).find("zone") == std::string::npos &&
         !RE2::PartialMatch(rule.description, kFormat);
}

struct Gaps {
  std::vector<std::string> undescribed;
  const schema::Rule* first_undescribed = nullptr;
  std::vector<const schema::Rule*> dates;
};

// References are not followed, so this ends.
void FindGaps(const schema::Rule& object, Gaps& gaps) {
  for (const auto& [name, rule] : object.properties) {
    if (Trim(rule->description).empty() && rule->reference == nullptr && rule->properties.empty()) {
      if (gaps.undescribed.empty()) gaps.first_undescribed = rule;
      gaps.undescribed.push_back(Quote(name));
    }
    if (gaps.dates.size() < kMaxDatesReported && IsDateWithoutFormat(name, *rule))
      gaps.dates.push_back(rule);
    FindGaps(*rule, gaps);
  }
  for (const std::string& name : object.required) {
    if (!object.properties.contains(name)) gaps.undescribed.push_back(Quote(name));
  }
  if (object.other_items != nullptr) FindGaps(*object.other_items, gaps);
}

void CheckParameters(const Definition& definition, const schema::Rule& root, Issues& issues) {
  const auto place = [&](const schema::Rule* rule) {
    return PlaceIn(definition, "inputschema", rule == nullptr ? schema::Path() : rule->path());
  };
  Gaps gaps;
  FindGaps(root, gaps);
  if (const size_t count = gaps.undescribed.size(); count > 0) {
    gaps.undescribed.resize(std::min(count, kNamesShown));
    issues.Add(
        Rule::kUndocumentedParameter, place(gaps.first_undescribed),
        fmt::format("{}{} {} no description", fmt::join(gaps.undescribed, ", "),
                    count > kNamesShown ? fmt::format(" and {} more", count - kNamesShown) : "",
                    count == 1 ? "has" : "have"));
  }
  for (const schema::Rule* date : gaps.dates) {
    issues.Add(Rule::kUndocumentedDate, place(date),
               Subject(date->path()) + " does not say how to write the date or time");
  }
}

// The shorter spellings have no place for the keyword.
void CheckClosed(const Definition& definition, const schema::Rule& root, Issues& issues) {
  if (root.properties.empty() ||
      (root.other_properties != nullptr &&
       (root.other_properties->refuses_all || !root.other_properties->types.empty()))) {
    return;
  }
  const bool spelled_out =
      definition.fields.Source("inputschema")->value->Find("properties") != nullptr;
  issues.Add(Rule::kOpenSchema, PlaceIn(definition, "inputschema"),
             definition.skill.name() +
                 " accepts parameters that it does not list, so a model may invent some",
             spelled_out ? ""
                         : "put the parameters under \"properties:\", and add "
                           "\"additionalProperties: false\" beside that");
}

}  // namespace

std::vector<std::string> CheckSchemas(const Definition& definition, const Library* library,
                                      Issues& issues) {
  Compile(definition, "outputschema", definition.skill.output_schema(), issues);
  const auto input = Compile(definition, "inputschema", definition.skill.input_schema(), issues);
  if (!input) return {};
  CheckParameters(definition, input->root(), issues);
  CheckClosed(definition, input->root(), issues);
  std::vector<std::string> names = input->root().required;
  for (const auto& [name, rule] : input->root().properties) names.push_back(name);
  if (input->flaws().empty()) CheckExamples(definition, library, *input, names, issues);
  return names;
}

}  // namespace skilld::authoring::lint
