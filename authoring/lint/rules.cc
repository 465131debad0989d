#include "authoring/lint/rules.h"

#include <algorithm>
#include <array>

#include "authoring/file_names.h"
#include "proto/names.h"
#include "proto/status.h"

namespace skilld::authoring::lint {
namespace {

constexpr auto kError = Severity::kError;
constexpr auto kWarning = Severity::kWarning;

constexpr auto kRules = std::to_array<RuleInfo>({
    {Rule::kSyntax, "syntax", kError, "A file cannot be read as YAML, JSON or CSV",
     "correct the file at this line"},
    {Rule::kMissingField, "missing-field", kError, "A field that is needed is missing",
     "add the field"},
    {Rule::kCredential, "credential", kError, "A file holds a key or a token",
     "revoke it and write a placeholder"},
    {Rule::kUnpublishable, "unpublishable", kError, "A publish would be refused for another reason",
     "correct it or remove it"},
    {Rule::kInvalidConfig, "invalid-config", kError, "skill-lint.yaml cannot be understood",
     "under \"rules:\", give each rule off, warning or error"},
    {Rule::kDuplicateName, "duplicate-name", kError, "Two skills, tools or steps have one name",
     "rename one of them, or delete the copy"},
    {Rule::kDependencyCycle, "dependency-cycle", kError, "Skills need each other in a circle",
     "remove one of these from \"requires\" or \"components\""},
    {Rule::kInvalidSchema, "invalid-schema", kError, "An input or output schema is not valid",
     "write each parameter as in: days: {type: integer, description: How many days back}"},
    {Rule::kInvalidEnum, "invalid-enum", kError, "A list of allowed values is not valid",
     "list each value once, all of the parameter's type, as in: enum: [open, closed]"},
    {Rule::kExampleMismatch, "example-mismatch", kError,
     "An example or a test case contradicts the schema",
     "correct the example, or change the schema to allow it"},
    {Rule::kUnknownPlaceholder, "unknown-placeholder", kError,
     "A {placeholder} names no input or earlier step",
     "use the name of an input, or the step_id of an earlier step"},
    {Rule::kUnknownComponent, "unknown-component", kError, "A component is not in the library",
     "correct the name, or add that skill to the library"},
    {Rule::kReplacesPresent, "replaces-present", kError,
     "A skill that is replaced is still in the library",
     "delete the old skill, or remove \"replaces\""},
    {Rule::kLooseFile, "loose-file", kWarning, "Something was guessed at, left out or passed over",
     "check that this is what you meant"},
    {Rule::kMisspelledField, "misspelled-field", kWarning,
     "A field is nearly, but not, a known one", "correct its spelling"},
    {Rule::kUnknownSkill, "unknown-skill", kWarning, "A skill that is named is not in the library",
     "correct the name, unless that skill is published from elsewhere"},
    {Rule::kUnmetRange, "unmet-range", kWarning, "A required skill's version is outside the range",
     "change the range, or that skill's version"},
    {Rule::kDefaultMismatch, "default-mismatch", kWarning,
     "A default is not a value that its schema allows",
     "give a default that is allowed, or remove it"},
    {Rule::kNoWhenToUse, "no-when-to-use", kWarning, "Nothing says when to use the skill",
     "add \"when_to_use\", with the requests that it is for"},
    {Rule::kNoWhenNotToUse, "no-when-not-to-use", kWarning,
     "Nothing says when not to use the skill",
     "add \"when_not_to_use\", with the similar requests that it is not for"},
    {Rule::kVagueDescription, "vague-description", kWarning,
     "The description says too little to choose by",
     "say what it does and to what, as in \"Find support tickets by customer or keyword\""},
    {Rule::kLongDescription, "long-description", kWarning,
     "The description is over 1,024 characters",
     "keep what helps to choose the skill, and move the rest to the instructions"},
    {Rule::kSimilarDescription, "similar-description", kWarning,
     "Two descriptions are nearly the same",
     "say in each what sets it apart, or merge the two skills"},
    {Rule::kNoNegativeExample, "no-negative-example", kWarning,
     "No example shows a request that the skill is not for",
     "add \"negative_examples\", with a request that looks right but is not"},
    {Rule::kUndocumentedParameter, "undocumented-parameter", kWarning,
     "A parameter has no description",
     "give each parameter a \"description\" that says what to put in it"},
    {Rule::kUndocumentedDate, "undocumented-date", kWarning,
     "A date or time does not say its format",
     "add \"format: date\", or show one in the description, such as 2027-03-01"},
    {Rule::kOpenSchema, "open-schema", kWarning, "The input schema lets a model invent parameters",
     "add \"additionalProperties: false\" beside \"properties\""},
    {Rule::kNoOwner, "no-owner", kWarning, "The skill has no owner",
     "add \"owner\", with the person or team to ask about it"},
    {Rule::kLongDefinition, "long-definition", kWarning, "The definition is over 300 lines",
     "move reference material to other files, or split the skill"},
});

static_assert(std::ranges::is_sorted(kRules, {}, &RuleInfo::rule) &&
              kRules.size() == static_cast<size_t>(kRules.back().rule) + 1);

Rule RuleFor(Cause cause) {
  switch (cause) {
    case Cause::kSyntax:
      return Rule::kSyntax;
    case Cause::kMissingField:
      return Rule::kMissingField;
    case Cause::kCredential:
      return Rule::kCredential;
    case Cause::kCycle:
      return Rule::kDependencyCycle;
    case Cause::kOther:
      break;
  }
  return Rule::kUnpublishable;
}

}  // namespace

std::span<const RuleInfo> Rules() { return kRules; }

const RuleInfo& InfoOf(Rule rule) { return kRules[static_cast<size_t>(rule)]; }

absl::StatusOr<Rule> RuleNamed(std::string_view name) {
  std::vector<std::string> names;
  for (const RuleInfo& info : kRules) {
    if (info.name == name) return info.rule;
    names.emplace_back(info.name);
  }
  const std::string nearest = Nearest(name, names);
  return Error(Code::kInvalidArgument, "there is no rule {}; {}", Quote(name),
               nearest.empty() ? "skillctl lint --list-rules names them all"
                               : fmt::format("did you mean {}?", nearest));
}

bool IsFixed(Rule rule) { return rule <= Rule::kDependencyCycle; }

std::string_view NameOf(Severity severity) {
  return severity == kError ? "error" : severity == kWarning ? "warning" : "off";
}

void Issues::Add(Rule rule, Place place, std::string message, std::string fix) {
  const RuleInfo& info = InfoOf(rule);
  const int line = place.line == 0 && !Extension(place.file).empty() ? 1 : place.line;
  issues_.push_back({std::string(place.file), line, rule, info.severity, std::move(message),
                     fix.empty() ? std::string(info.fix) : std::move(fix)});
}

void Issues::AddRefusal(const absl::Status& refusal) {
  const Finding finding = FindingOf(refusal);
  AddFinding(RuleFor(finding.cause), finding);
}

void Issues::AddFinding(Rule rule, const Finding& finding) {
  const size_t cut = finding.what.rfind("; ");
  Add(rule, {finding.file, finding.line}, finding.what.substr(0, cut),
      cut == std::string::npos ? "" : finding.what.substr(cut + 2));
}

}  // namespace skilld::authoring::lint
