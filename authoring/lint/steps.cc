#include <algorithm>
#include <utility>

#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include "authoring/json_parser.h"
#include "authoring/lint/checks.h"
#include "proto/names.h"

namespace skilld::authoring::lint {
namespace {

constexpr int kMaxReported = 20;

// The names that "{name}" and "{name.part}" start with. "${...}" and "{{...}}" are someone else's.
std::vector<std::string> Placeholders(const std::string& text) {
  if (text.find('{') == std::string::npos) return {};
  static const RE2 kPlaceholder(
      R"(([${]?)\{([A-Za-z_\x{80}-\x{FFFF}][\w\x{80}-\x{FFFF}-]*)(?:[.\[][\w.\[\]-]*)?\})");
  std::vector<std::string> names;
  re2::StringPiece rest(text);
  for (std::string escape, name; RE2::FindAndConsume(&rest, kPlaceholder, &escape, &name);) {
    if (escape.empty()) names.push_back(name);
  }
  return names;
}

class StepChecker {
 public:
  StepChecker(const Definition& definition, std::vector<std::string> inputs, Issues& issues)
      : definition_(definition),
        issues_(issues),
        names_(std::move(inputs)),
        known_(names_.begin(), names_.end()) {}

  void CheckStep(const v1::Step& step, int index) {
    const std::string number = std::to_string(index);
    const auto lacks = [&](std::string_view field, std::string_view advice) {
      Report(Rule::kMissingField, "steps", {number},
             fmt::format("step {} has no {}", index + 1, field),
             fmt::format("add \"{}\", with {}", field, advice));
    };
    if (step.type() == v1::Step::TYPE_TOOL_CALL && step.tool().empty())
      lacks("tool", "the tool to call");
    if (step.type() == v1::Step::TYPE_LLM_JUDGEMENT && step.prompt().empty())
      lacks("prompt", "what to ask the model");
    const NodePtr extra = ParseJson(step.extra(), {}).value_or(std::make_shared<Node>());
    if (const Node* type = extra->Find("type"); type != nullptr && !step.id().empty()) {
      Report(Rule::kLooseFile, "steps", {number, "type"},
             fmt::format("{} is not a type of step", Quote(type->text)),
             "write tool_call or llm_judgement");
    }
    // A step that is just a sentence is for a model to read, braces and all.
    if (step.id().empty() && step.tool().empty() && step.type() == v1::Step::TYPE_UNSPECIFIED)
      return;
    CheckText(step.params(), "steps", {number, "params"});
    CheckText(step.prompt(), "steps", {number, "prompt"});
    if (!step.id().empty() && !ids_.insert(step.id()).second) {
      Report(Rule::kDuplicateName, "steps", {number},
             "an earlier step is also called " + Quote(step.id()), "");
    }
    Learn(step.id());
    if (const Node* output = extra->Find("output")) Learn(output->text);
  }

  void CheckText(const std::string& text, std::string_view field,
                 const std::vector<std::string>& path) {
    for (const std::string& name : Placeholders(text)) {
      if (known_.contains(name) || reported_ >= kMaxReported) continue;
      const bool later = std::ranges::count(definition_.skill.steps(), name, &v1::Step::id) > 0;
      Report(Rule::kUnknownPlaceholder, field, path,
             fmt::format("{{{}}} {}", SafeToShow(name),
                         later ? "is the result of a step that has not run yet"
                               : "is neither an input nor an earlier step"),
             later ? "move that step above this one" : Suggestion(name, names_));
    }
  }

 private:
  void Learn(const std::string& name) {
    if (!name.empty() && known_.insert(name).second) names_.push_back(name);
  }

  void Report(Rule rule, std::string_view field, const std::vector<std::string>& path,
              std::string message, std::string fix) {
    if (++reported_ > kMaxReported) return;
    issues_.Add(rule, PlaceIn(definition_, field, path), std::move(message), std::move(fix));
  }

  const Definition& definition_;
  Issues& issues_;
  std::vector<std::string> names_;
  absl::flat_hash_set<std::string> known_;
  absl::flat_hash_set<std::string> ids_;
  int reported_ = 0;
};

void CheckDeclaredTools(const Definition& definition, Issues& issues) {
  const Entry* tools = definition.fields.First("tools");
  if (tools == nullptr) return;
  absl::flat_hash_set<std::string> names;
  for (const NodePtr& tool : tools->value->items) {
    const Node* name = tool->Find("name");
    if (name == nullptr || names.insert(name->text).second) continue;
    return issues.Add(Rule::kDuplicateName, {definition.fields.file(), name->line},
                      "an earlier tool is also called " + Quote(name->text));
  }
}

}  // namespace

void CheckSteps(const Definition& definition, std::vector<std::string> inputs, Issues& issues) {
  const v1::Skill& skill = definition.skill;
  CheckDeclaredTools(definition, issues);
  if (skill.steps().empty() && !skill.has_executor()) return;
  StepChecker checker(definition, std::move(inputs), issues);
  const auto check_rules = [&](const auto& rules, std::string_view field) {
    for (int i = 0; i < rules.size(); ++i) checker.CheckText(rules[i], field, {std::to_string(i)});
  };
  checker.CheckText(skill.executor().url(), "executor", {"url"});
  for (int i = 0; i < skill.steps_size(); ++i) checker.CheckStep(skill.steps(i), i);
  check_rules(skill.decision_rules(), "decisionrules");
  check_rules(skill.validation_rules(), "validationrules");
  check_rules(skill.fallback_rules(), "failback");
}

}  // namespace skilld::authoring::lint
