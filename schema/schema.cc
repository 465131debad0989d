#include "schema/schema.h"

#include <algorithm>
#include <utility>

#include <nlohmann/json.hpp>

#include "proto/limits.h"
#include "proto/status.h"
#include "schema/check.h"
#include "schema/compile.h"

namespace skilld::schema {
namespace {

// The shorter spellings of a schema gain a few levels on the way to JSON Schema.
constexpr size_t kMaxNesting = 2 * limits::kNesting;

bool IsDeeperThan(const Json& value, size_t levels) {
  if (!value.is_structured()) return false;
  return levels == 0 || std::any_of(value.begin(), value.end(), [&](const Json& inner) {
           return IsDeeperThan(inner, levels - 1);
         });
}

absl::StatusOr<Json> Parse(std::string_view text) {
  Json value = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (value.is_discarded()) return Error(Code::kInvalidArgument, "is not JSON");
  if (IsDeeperThan(value, kMaxNesting)) {
    return Error(Code::kInvalidArgument, "is nested more than {} deep", kMaxNesting);
  }
  return absl::StatusOr<Json>(absl::in_place, std::move(value));
}

void CheckOwnValue(const Rule& rule, const Json& value, const char* keyword, Checker& checker,
                   std::vector<Problem>& problems) {
  if (problems.size() == kMaxProblems) return;
  std::vector<Problem> found = checker.Check(rule, value);
  if (found.empty()) return;
  Path path = rule.path();
  path.emplace_back(keyword);
  path.insert(path.end(), found[0].path.begin(), found[0].path.end());
  problems.push_back({std::move(path), std::move(found[0].what)});
}

}  // namespace

Path Rule::path() const {
  Path path;
  for (const Rule* rule = this; rule != nullptr; rule = rule->parent) {
    path.insert(path.end(), rule->steps.rbegin(), rule->steps.rend());
  }
  std::ranges::reverse(path);
  return path;
}

bool Rule::HasType(std::string_view type) const { return std::ranges::count(types, type) > 0; }

absl::StatusOr<Schema> Schema::Compile(std::string_view json) {
  ASSIGN_OR_RETURN(Json document, Parse(json));
  Schema schema;
  schema.document_ = std::make_shared<const Json>(std::move(document));
  schema.rules_ = CompileRules(*schema.document_, schema.flaws_);
  return schema;
}

std::vector<Problem> Schema::CheckDefaults() const {
  std::vector<Problem> problems;
  Checker checker({});
  for (const Rule& rule : rules_) {
    // A default of null is how many authors say that there is none.
    if (rule.default_value == nullptr || rule.default_value->is_null()) continue;
    CheckOwnValue(rule, *rule.default_value, "default", checker, problems);
  }
  return problems;
}

std::vector<Problem> Schema::CheckExamples() const {
  std::vector<Problem> problems;
  Checker checker({});
  for (const Rule& rule : rules_) {
    if (rule.examples == nullptr || !rule.examples->is_array()) continue;
    for (const Json& value : *rule.examples)
      CheckOwnValue(rule, value, "examples", checker, problems);
  }
  return problems;
}

std::vector<Problem> Schema::Check(std::string_view json, Allowances allowances) const {
  const absl::StatusOr<Json> value = Parse(json);
  if (!value.ok()) return {{{}, Message(value.status())}};
  return Checker(allowances).Check(root(), *value);
}

}  // namespace skilld::schema
