#include "authoring/lint/examples.h"

#include <algorithm>

#include <fmt/format.h>

#include "authoring/arguments.h"
#include "authoring/json.h"
#include "authoring/lint/checks.h"
#include "authoring/text.h"
#include "proto/names.h"

namespace skilld::authoring::lint {
namespace {

// Past this many, a skill's examples are not checked: each check may take its whole budget.
constexpr int kMaxChecked = 1000;

// The arguments of `name(a=1)`, `{"a": 1}` or `{"name": ..., "arguments": ...}`. Null for a call to
// another skill, or one in words.
NodePtr ArgumentsOf(std::string_view call, const std::string& skill) {
  if (call.starts_with('{')) {
    NodePtr object = ParseArguments(call);
    if (!object || object->Find("name") == nullptr) return object;
    const auto inner = std::ranges::find_if(object->entries, [](const Entry& entry) {
      return entry.value->is_map() &&
             IsOneOf(entry.key, {"arguments", "args", "params", "parameters", "input"});
    });
    if (inner == object->entries.end()) return object;
    return object->Find("name")->text == skill ? inner->value : nullptr;
  }
  const size_t open = call.find('(');
  if (open == std::string_view::npos || !call.ends_with(')') ||
      call.find("...") != std::string_view::npos ||
      CanonicalKey(call.substr(0, open)) != CanonicalKey(skill)) {
    return nullptr;
  }
  return ParseArguments(call.substr(open + 1, call.size() - open - 2));
}

class ExampleChecker {
 public:
  ExampleChecker(const Definition& definition, const schema::Schema& input,
                 std::span<const std::string> names, Issues& issues)
      : definition_(definition), input_(input), names_(names), issues_(issues) {}

  void Check(const v1::Example& example) {
    const NodePtr arguments =
        example.negative() ? nullptr : ArgumentsOf(example.call(), definition_.skill.name());
    if (arguments && ++checked_ <= kMaxChecked) {
      Check(*arguments, {}, PlaceOf(example), "the example " + Quote(example.input()));
    }
  }

  void Check(const v1::TestCase& test, const Origin& origin) {
    if (test.expected_skill() != definition_.skill.name() || test.expected_params().empty()) return;
    const NodePtr arguments = ParseArguments(test.expected_params());
    if (arguments && ++checked_ <= kMaxChecked) {
      Check(*arguments, {.partial = true, .unquoted = true}, origin.place(),
            "the test case " + Quote(test.input()));
    }
  }

 private:
  void Check(const Node& arguments, schema::Allowances allowances, Place place,
             const std::string& what) {
    for (const schema::Problem& problem : input_.Check(ToJson(arguments), allowances)) {
      const std::string name = fmt::format("{}", fmt::join(problem.path, "."));
      issues_.Add(
          Rule::kExampleMismatch, place,
          fmt::format("in {}, {} {}", what, name.empty() ? "the call" : Quote(name), problem.what),
          input_.root().properties.contains(name) ? "" : Suggestion(name, names_));
    }
    const schema::Rule& root = input_.root();
    if (root.other_properties != nullptr || root.properties.empty()) return;
    const auto unknown = std::ranges::find_if(arguments.entries, [&](const Entry& entry) {
      return !root.properties.contains(entry.key);
    });
    if (unknown == arguments.entries.end()) return;
    const std::string suggestion = Suggestion(unknown->key, names_);
    issues_.Add(
        Rule::kUndocumentedParameter, place,
        fmt::format("{} has {}, which is not a parameter of the skill", what, Quote(unknown->key)),
        suggestion.empty() ? "correct the name, or add it to the input schema" : suggestion);
  }

  Place PlaceOf(const v1::Example& example) const {
    for (const std::string_view field : {"examples", "positiveexamples"}) {
      const Entry* entry = definition_.fields.Source(field);
      if (const int line = entry == nullptr ? 0 : LineOfCall(*entry->value, example); line > 0) {
        return {definition_.fields.file(), line};
      }
    }
    return PlaceIn(definition_, "inputschema");
  }

  static int LineOfCall(const Node& node, const v1::Example& example) {
    const Node* input = node.Find("input");
    const Node* call = node.Find("call");
    if (input != nullptr && call != nullptr && Trim(input->text) == example.input())
      return call->line;
    for (const NodePtr& item : node.items) {
      if (const int line = LineOfCall(*item, example); line > 0) return line;
    }
    const Node* positive = node.Find("positive");
    return positive == nullptr ? 0 : LineOfCall(*positive, example);
  }

  const Definition& definition_;
  const schema::Schema& input_;
  std::span<const std::string> names_;
  Issues& issues_;
  int checked_ = 0;
};

}  // namespace

void CheckExamples(const Definition& definition, const Library* library,
                   const schema::Schema& input, std::span<const std::string> names,
                   Issues& issues) {
  const v1::Skill& skill = definition.skill;
  ExampleChecker checker(definition, input, names, issues);
  for (const v1::Example& example : skill.examples()) checker.Check(example);
  for (size_t i = 0; i < definition.case_origins.size(); ++i) {
    checker.Check(skill.test_cases(static_cast<int>(i)), definition.case_origins[i]);
  }
  if (library == nullptr) return;
  for (const Case* each : library->CasesOf(skill.name())) checker.Check(each->test, each->origin);
}

}  // namespace skilld::authoring::lint
