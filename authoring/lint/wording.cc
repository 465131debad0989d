#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>

#include "authoring/fields.h"
#include "authoring/lint/checks.h"
#include "authoring/lint/words.h"
#include "authoring/text.h"
#include "proto/names.h"

namespace skilld::authoring::lint {
namespace {

constexpr size_t kMaxDescription = 1024;  // What the Agent Skills format allows.
constexpr int kMaxLines = 300;
constexpr int kFewestTellingWords = 3;

bool SaysWhenToUse(const v1::Skill& skill) {
  static const RE2 kPhrase(
      R"((?i)\b(?:use[ds]?|useful|invoke|activate[sd]?|appl(?:y|ies)|load)\b[^.]*\b(?:when|whenever|if|before|after|for)\b)"
      R"(|\b(?:when|whenever|if) (?:the |a )?(?:user|someone|you|asked)|\btrigger|\buse (?:it |this |this skill )?to\b)"
      R"(|当.*时|时使用|时调用|适用|用于|触发|之前|前使用)");
  return !skill.when_to_use().empty() || RE2::PartialMatch(skill.description(), kPhrase);
}

bool SaysWhenNotToUse(const v1::Skill& skill) {
  static const RE2 kPhrase(
      R"((?i)\b(?:not|never|don't) (?:\w+ )?(?:use|used|for|when|trigger|invoke|call)\b|\binstead\b)"
      R"(|\bskip (?:\w+ )?(?:when|if|for)\b|不适合|不适用|不要|不用于|请勿|不负责)");
  return !skill.when_not_to_use().empty() || RE2::PartialMatch(skill.description(), kPhrase) ||
         RE2::PartialMatch(skill.when_to_use(), kPhrase);
}

bool IsTelling(const std::string& word) {
  return !IsOneOf(
      word, {"a",       "an",      "the",     "and",    "or",     "of",      "for",     "to",
             "with",    "in",      "on",      "this",   "that",   "is",      "it",      "you",
             "all",     "any",     "some",    "do",     "does",   "skill",   "tool",    "help",
             "helps",   "helper",  "utility", "useful", "handle", "handles", "process", "processes",
             "various", "general", "related", "misc",   "stuff",  "things",  "tasks",   "data",
             "todo",    "一个",    "工具",    "技能",   "处理",   "各种",    "相关",    "数据",
             "帮助",    "用户",    "通用",    "任务"});
}

bool HasNegativeExample(const v1::Skill& skill) {
  return std::ranges::any_of(skill.examples(), &v1::Example::negative) ||
         std::ranges::any_of(skill.test_cases(), [&](const v1::TestCase& test) {
           return test.expected_skill() != skill.name();
         });
}

// A misspelled field is kept as an extra one, and so does nothing.
void CheckSpelling(const FieldMap& fields, Issues& issues) {
  static const std::vector<std::string> kFields = {
      "description",   "version",    "when_to_use", "when_not_to_use",   "input_schema",
      "output_schema", "parameters", "examples",    "negative_examples", "conflicts_with",
      "requires",      "components", "replaces"};
  for (const Entry& entry : fields.Unused()) {
    if (IsKnownField(entry.key)) continue;
    std::string suggestion = Suggestion(entry.key, kFields);
    if (suggestion.empty()) continue;
    issues.Add(Rule::kMisspelledField, {fields.file(), entry.line},
               Quote(entry.key) + " is not a known field, so it has no effect",
               std::move(suggestion));
  }
}

}  // namespace

void CheckWording(const Definition& definition, Issues& issues) {
  const v1::Skill& skill = definition.skill;
  const auto add = [&](Rule rule, std::string_view field, std::string_view what) {
    issues.Add(rule, PlaceIn(definition, field), fmt::format("{} {}", skill.name(), what));
  };
  if (const size_t length = CountCharacters(skill.description()); length > kMaxDescription) {
    add(Rule::kLongDescription, "description",
        fmt::format("has a description of {} characters, and some agents stop at {}", length,
                    kMaxDescription));
  } else if (std::ranges::count_if(Words(skill.description()), IsTelling) < kFewestTellingWords) {
    add(Rule::kVagueDescription, "description",
        "has a description that says too little to choose by");
  }
  // A model does not choose a skill that the user must ask for.
  if (skill.trigger() != v1::Skill::TRIGGER_REQUEST) {
    if (!SaysWhenToUse(skill))
      add(Rule::kNoWhenToUse, "description", "does not say when to use it");
    if (!SaysWhenNotToUse(skill))
      add(Rule::kNoWhenNotToUse, "description", "does not say when not to use it");
    if (!HasNegativeExample(skill)) {
      add(Rule::kNoNegativeExample, "examples", "has no example of a request that it is not for");
    }
  }
  CheckSpelling(definition.fields, issues);
  if (skill.owner().empty()) add(Rule::kNoOwner, "name", "has no owner");
  if (definition.line_count > kMaxLines) {
    add(Rule::kLongDefinition, "name",
        fmt::format("has {} lines, which is over {}", definition.line_count, kMaxLines));
  }
}

}  // namespace skilld::authoring::lint
