#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <absl/status/statusor.h>

#include "authoring/findings.h"

namespace skilld::authoring::lint {

enum class Severity { kOff, kWarning, kError };

// In the order of Rules().
enum class Rule {
  kSyntax,
  kMissingField,
  kCredential,
  kUnpublishable,
  kInvalidConfig,
  kDuplicateName,
  kDependencyCycle,
  kInvalidSchema,
  kInvalidEnum,
  kExampleMismatch,
  kUnknownPlaceholder,
  kUnknownComponent,
  kReplacesPresent,
  kLooseFile,
  kMisspelledField,
  kUnknownSkill,
  kUnmetRange,
  kDefaultMismatch,
  kNoWhenToUse,
  kNoWhenNotToUse,
  kVagueDescription,
  kLongDescription,
  kSimilarDescription,
  kNoNegativeExample,
  kUndocumentedParameter,
  kUndocumentedDate,
  kOpenSchema,
  kNoOwner,
  kLongDefinition,
};

struct RuleInfo {
  Rule rule;
  std::string_view name;
  Severity severity;  // Unless the library says otherwise.
  std::string_view summary;
  std::string_view fix;  // For a finding that has none of its own.
};

std::span<const RuleInfo> Rules();
const RuleInfo& InfoOf(Rule rule);

// INVALID_ARGUMENT suggests the nearest name.
absl::StatusOr<Rule> RuleNamed(std::string_view name);

// Whether a library may not turn the rule down, since a publish would fail all the same.
bool IsFixed(Rule rule);

std::string_view NameOf(Severity severity);

struct Issue {
  std::string file;
  int line = 0;  // From 1; 0 only for a folder.
  Rule rule{};
  Severity severity{};
  std::string message;
  std::string fix;
};

// Gathers issues, each with its rule's own severity.
class Issues {
 public:
  void Add(Rule rule, Place place, std::string message, std::string fix = "");

  // What the reader refused, or warned of.
  void AddRefusal(const absl::Status& refusal);
  void AddFinding(Rule rule, const Finding& finding);

  std::vector<Issue> Take() && { return std::move(issues_); }

 private:
  std::vector<Issue> issues_;
};

}  // namespace skilld::authoring::lint
