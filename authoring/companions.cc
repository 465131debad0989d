#include "authoring/companions.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>
#include <re2/re2.h>

#include "authoring/case_table.h"
#include "authoring/cases.h"
#include "authoring/changelog.h"
#include "authoring/examples.h"
#include "authoring/file_names.h"
#include "authoring/json.h"
#include "authoring/text.h"
#include "authoring/yaml.h"
#include "proto/limits.h"
#include "proto/status.h"

namespace skilld::authoring {
namespace {

bool IsPlaceForCases(std::string_view path) {
  const std::string lower = Lower(path);
  return lower == "eval/cases.csv" ||
         (lower.starts_with("tests/") && (IsYamlFile(lower) || Extension(lower) == ".csv"));
}

bool PlainlyHoldsCases(const File& file) {
  static const RE2 kExpectation(
      R"((?i)expected[ _-]?(?:skill|params|behaviou?r)|should_(?:trigger|call)|(?:期望|预期)(?:技能|行为))");
  return RE2::PartialMatch(file.content, kExpectation);
}

// Other test suites have a cases.yaml too, so the name alone is no reason to refuse one.
bool MayHoldCases(const File& file) { return Lower(BaseName(file.path)).starts_with("cases."); }

class CompanionReader {
 public:
  CompanionReader(const Package& package, Definition& definition, Warnings& warnings)
      : package_(package), definition_(definition), skill_(definition.skill), warnings_(warnings) {}

  void ReadFields() {
    const FieldMap& fields = definition_.fields;
    for (const std::string_view key : {"tests", "testcases"}) {
      for (const Entry* entry : fields.All(key)) {
        auto cases = ReadCases(*entry->value, fields.file(), skill_.name(), warnings_);
        if (!cases) fields.Decline(*entry, "is not a list of cases with an input", warnings_);
        if (cases) Add(*std::move(cases));
      }
    }
    for (const Entry* entry : fields.All("changelog")) {
      Add(ReadChangelog(*entry->value, skill_.version()));
    }
  }

  absl::Status ReadFile(const File& file) {
    const std::string name = Lower(file.path);
    if (IsPlaceForCases(name)) return ReadCaseFile(file);
    if (name == "changelog.md") {
      definition_.parsed_paths.push_back(file.path);
      Add(ReadChangelogPage(OptionalText(file)));
    } else if (name == "examples.md" && IsSkillYaml(BaseName(definition_.fields.file()))) {
      for (v1::Example& example : ReadExamplesPage(OptionalText(file))) {
        *skill_.add_examples() = std::move(example);
      }
    }
    return absl::OkStatus();
  }

 private:
  absl::Status ReadCaseFile(const File& file) {
    const bool plainly = PlainlyHoldsCases(file);
    if (!plainly && !MayHoldCases(file)) return absl::OkStatus();
    absl::StatusOr<std::vector<Case>> cases = ParseCases(file);
    if (!cases.ok()) {
      if (plainly) return cases.status();
      WarnUnread(cases.status());
      return absl::OkStatus();
    }
    definition_.parsed_paths.push_back(file.path);
    Add(*std::move(cases));
    return absl::OkStatus();
  }

  absl::StatusOr<std::vector<Case>> ParseCases(const File& file) {
    const Origin origin = OriginOf(package_, file);
    // Each file is within the limit for one, but there may be thousands.
    case_bytes_ += file.content.size();
    if (case_bytes_ > limits::kDefinitionFileBytes || case_size_ > limits::kDefinitionBytes) {
      return Refusal({origin.file}, fmt::format("takes the skill's test cases over {} MiB",
                                                limits::kDefinitionFileBytes / limits::kMiB));
    }
    if (!IsYamlFile(file.path))
      return ReadCaseTable(file.content, origin.file, skill_.name(), warnings_);
    ASSIGN_OR_RETURN(const std::string text, DefinitionText(file.content, origin.place()));
    ASSIGN_OR_RETURN(const NodePtr root, ParseYaml(text, origin.place()));
    case_size_ += ToJson(*root).size();
    if (root->is_null()) return std::vector<Case>();
    const NodePtr list = root->Find("input") != nullptr ? Node::List({root}) : root;
    if (auto cases = ReadCases(*list, origin.file, skill_.name(), warnings_))
      return *std::move(cases);
    return Refusal(origin.place(), "is not a list of test cases; start each with \"- input:\"",
                   Cause::kMissingField);
  }

  // Empty, with a warning, for a file that cannot be read as text.
  std::string OptionalText(const File& file) {
    absl::StatusOr<std::string> text =
        DefinitionText(file.content, OriginOf(package_, file).place());
    if (!text.ok()) WarnUnread(text.status());
    return std::move(text).value_or("");
  }

  void WarnUnread(const absl::Status& why) {
    const Finding finding = FindingOf(why);
    warnings_.Add({finding.file, finding.line}, "is stored but not read: " + finding.what);
  }

  void Add(std::vector<Case> cases) {
    for (Case& each : cases) {
      *skill_.add_test_cases() = std::move(each.test);
      definition_.case_origins.push_back(std::move(each.origin));
    }
  }

  // The definition's own account of a version wins over CHANGELOG.md.
  void Add(Changelog log) {
    absl::flat_hash_set<std::string> known;
    for (const v1::ChangelogEntry& entry : skill_.changelog()) known.insert(entry.version());
    for (v1::ChangelogEntry& entry : log) {
      if (!known.contains(entry.version())) *skill_.add_changelog() = std::move(entry);
    }
  }

  const Package& package_;
  Definition& definition_;
  v1::Skill& skill_;
  Warnings& warnings_;
  size_t case_bytes_ = 0;  // Of their files,
  size_t case_size_ = 0;   // and with aliases expanded.
};

}  // namespace

absl::Status ReadCompanions(const Package& package, Definition& definition, Warnings& warnings) {
  CompanionReader reader(package, definition, warnings);
  reader.ReadFields();
  for (const File& file : package.files) RETURN_IF_ERROR(reader.ReadFile(file));
  return absl::OkStatus();
}

}  // namespace skilld::authoring
