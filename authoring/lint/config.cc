#include "authoring/lint/config.h"

#include <optional>

#include "authoring/source.h"
#include "authoring/sources/disk.h"
#include "authoring/text.h"
#include "authoring/yaml.h"
#include "proto/limits.h"
#include "proto/names.h"
#include "proto/status.h"

namespace skilld::authoring::lint {
namespace {

constexpr std::string_view kFileName = "skill-lint.yaml";

std::optional<Severity> SeverityNamed(std::string_view name) {
  for (const Severity severity : {Severity::kOff, Severity::kWarning, Severity::kError}) {
    if (NameOf(severity) == Lower(name)) return severity;
  }
  return std::nullopt;
}

absl::Status SetRule(const Entry& entry, Place place, Config& config) {
  const absl::StatusOr<Rule> rule = RuleNamed(entry.key);
  if (!rule.ok()) return Refusal(place, Message(rule.status()));
  const std::optional<Severity> severity = SeverityNamed(entry.value->text);
  if (!severity) {
    return Refusal(place, fmt::format("{} is set to {}; write off, warning or error", entry.key,
                                      Quote(entry.value->text)));
  }
  if (IsFixed(*rule) && severity != Severity::kError) {
    return Refusal(place, fmt::format("{} is always an error; remove this line", entry.key));
  }
  config.severities[*rule] = *severity;
  return absl::OkStatus();
}

absl::Status Read(const Site& file, Config& config, Issues& issues) {
  ASSIGN_OR_RETURN(const std::string bytes, file.ReadAll(limits::kDefinitionFileBytes));
  ASSIGN_OR_RETURN(const std::string text, DefinitionText(bytes, {file.shown, 1}));
  ASSIGN_OR_RETURN(const NodePtr root, ParseYaml(text, {file.shown, 1}));
  if (root->is_null()) return absl::OkStatus();
  const Node* rules = root->Find("rules");
  if (root->entries.size() != 1 || rules == nullptr || !(rules->is_map() || rules->is_null())) {
    return Refusal({file.shown},
                   "expected \"rules:\" and, indented below it, a line for each rule");
  }
  for (const Entry& entry : rules->entries) {
    const absl::Status status = SetRule(entry, {file.shown, entry.line}, config);
    if (!status.ok()) issues.AddFinding(Rule::kInvalidConfig, FindingOf(status));
  }
  return absl::OkStatus();
}

}  // namespace

const Config* Configs::For(const std::string& path) {
  std::string absolute = (here_ / path).lexically_normal();
  if (absolute.size() > 1 && absolute.ends_with('/')) absolute.pop_back();
  return AtOrAbove(absolute, !path.starts_with('/')).get();
}

std::shared_ptr<const Config> Configs::AtOrAbove(const std::string& folder, bool relative) {
  if (const auto known = by_folder_.find(folder); known != by_folder_.end()) return known->second;
  Site site{Disk(), folder};
  if (!site.volume->Stat(Locate(folder, kFileName)).ok()) {
    auto above = folder == "/" ? nullptr : AtOrAbove(ParentOf(folder), relative);
    return by_folder_[folder] = std::move(above);
  }
  site.shown = relative ? std::filesystem::path(folder).lexically_relative(here_).native() : folder;
  Config config{site.shown};
  const absl::Status status = Read(site.Child(kFileName), config, issues_);
  if (!status.ok()) issues_.AddFinding(Rule::kInvalidConfig, FindingOf(status));
  return by_folder_[folder] = std::make_shared<const Config>(std::move(config));
}

}  // namespace skilld::authoring::lint
