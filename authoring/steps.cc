#include "authoring/steps.h"

#include <algorithm>
#include <utility>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "authoring/json.h"
#include "authoring/text.h"

namespace skilld::authoring {
namespace {

NodePtr WithPlaceholders(const NodePtr& node);

NodePtr WithPlaceholdersInside(const NodePtr& node) {
  if (!node->is_list() && !node->is_map()) return node;
  auto copy = std::make_shared<Node>(*node);
  for (NodePtr& item : copy->items) item = WithPlaceholders(item);
  for (Entry& entry : copy->entries) entry.value = WithPlaceholders(entry.value);
  return copy;
}

NodePtr WithPlaceholders(const NodePtr& node) {
  if (node->entries.size() == 1 && node->entries[0].value->is_null()) {
    return Node::Text(fmt::format("{{{}}}", node->entries[0].key));
  }
  return WithPlaceholdersInside(node);
}

v1::Step::Type StepType(std::string_view text) {
  const std::string word = CanonicalKey(text);
  if (IsOneOf(word, {"toolcall", "tool"})) return v1::Step::TYPE_TOOL_CALL;
  if (IsOneOf(word, {"llmjudgement", "llmjudgment", "llm"})) return v1::Step::TYPE_LLM_JUDGEMENT;
  return v1::Step::TYPE_UNSPECIFIED;
}

bool SetOnce(std::string& field, const Node& value) {
  if (!field.empty() || !value.is_scalar()) return false;
  field = Trim(value.text);
  return true;
}

bool ReadStepPart(const Entry& part, v1::Step& step) {
  const std::string key = CanonicalKey(part.key);
  if (IsOneOf(key, {"params", "parameters", "args", "arguments"})) {
    if (!part.value->is_map() || !step.params().empty()) return false;
    step.set_params(ToJson(*WithPlaceholdersInside(part.value)));
    return true;
  }
  const NodePtr value = WithPlaceholders(part.value);
  if (key == "stepid" || key == "id") return SetOnce(*step.mutable_id(), *value);
  if (key == "tool") return SetOnce(*step.mutable_tool(), *value);
  if (key == "prompt") return SetOnce(*step.mutable_prompt(), *value);
  if (key != "type") return false;
  step.set_type(StepType(value->text));
  return step.type() != v1::Step::TYPE_UNSPECIFIED;
}

v1::Step ReadStep(const Node& node) {
  v1::Step step;
  step.set_prompt(std::string(Trim(node.text)));
  std::vector<Entry> rest;
  for (const Entry& part : node.entries) {
    if (!ReadStepPart(part, step)) rest.push_back({part.key, WithPlaceholders(part.value)});
  }
  if (!rest.empty()) step.set_extra(ToJson(*Node::Map(std::move(rest))));
  return step;
}

// YAML takes "- When it fails: go on" for a map, which the author did not mean.
std::string RuleText(const Node& rule) {
  if (rule.entries.size() == 1 && rule.entries[0].value->is_scalar()) {
    return fmt::format("{}: {}", rule.entries[0].key, Trim(rule.entries[0].value->text));
  }
  return rule.is_scalar() ? std::string(Trim(rule.text)) : ToJson(rule);
}

bool IsUrl(std::string_view text) {
  return text.starts_with("http://") || text.starts_with("https://");
}

bool ReadExecutorPart(const Entry& part, v1::Executor& executor) {
  const std::string key = CanonicalKey(part.key);
  if (IsOneOf(key, {"tool", "toolname", "name", "function"})) {
    return SetOnce(*executor.mutable_tool(), *part.value);
  }
  if (key == "url" || key == "endpoint") return SetOnce(*executor.mutable_url(), *part.value);
  if (key == "method") return SetOnce(*executor.mutable_method(), *part.value);
  return key == "type" && IsOneOf(Lower(part.value->text), {"tool", "function", "http"});
}

}  // namespace

Outcome ReadSteps(const NodePtr& value, v1::Skill& skill) {
  const auto is_step = [](const NodePtr& item) { return item->is_map() || item->is_scalar(); };
  if (!value->is_list() || !std::ranges::all_of(value->items, is_step)) return Outcome::kWrongShape;
  for (const NodePtr& item : value->items) *skill.add_steps() = ReadStep(*item);
  return Outcome::kRead;
}

std::vector<std::string> ReadRules(const NodePtr& value) {
  const NodePtr all = WithPlaceholders(value);
  if (all->is_scalar()) return {RuleText(*all)};
  std::vector<std::string> rules;
  for (const NodePtr& item : all->items) {
    if (!item->is_null()) rules.push_back(RuleText(*item));
  }
  for (const Entry& entry : all->entries) rules.push_back(RuleText(*Node::Map({entry})));
  return rules;
}

Outcome ReadExecutor(const NodePtr& value, v1::Skill& skill) {
  v1::Executor executor;
  SetOnce(IsUrl(Trim(value->text)) ? *executor.mutable_url() : *executor.mutable_tool(), *value);
  bool complete = true;
  for (const Entry& part : value->entries) complete &= ReadExecutorPart(part, executor);
  if (executor.tool().empty() && executor.url().empty()) return Outcome::kWrongShape;
  absl::AsciiStrToUpper(executor.mutable_method());
  *skill.mutable_executor() = std::move(executor);
  return complete ? Outcome::kRead : Outcome::kPartlyRead;
}

}  // namespace skilld::authoring
