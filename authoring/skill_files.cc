#include "authoring/skill_files.h"

#include <algorithm>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "authoring/companions.h"
#include "authoring/declarations.h"
#include "authoring/dependencies.h"
#include "authoring/fields.h"
#include "authoring/file_names.h"
#include "authoring/front_matter.h"
#include "authoring/guidance.h"
#include "authoring/lenient.h"
#include "authoring/library_entry.h"
#include "authoring/text.h"
#include "authoring/yaml.h"
#include "proto/limits.h"
#include "proto/names.h"
#include "proto/status.h"

namespace skilld::authoring {
namespace {

const File* FindFile(const Package& package, bool (*is_form)(std::string_view)) {
  const auto file = std::ranges::find_if(package.files, is_form, &File::path);
  return file == package.files.end() ? nullptr : &*file;
}

// What the definition files hold, before it is made a skill.
struct Draft {
  std::vector<std::string> paths;  // Those read. The last gives the fields,
  Origin origin;                   // and is here.
  NodePtr fields;                  // Null if there are none.
  std::string body;
  int line_count = 0;
};

absl::Status ReadMarkdown(std::string_view text, Draft& draft, Warnings& warnings) {
  const std::string& file = draft.origin.file;
  ASSIGN_OR_RETURN(const Markdown parts, SplitFrontMatter(text, file));
  draft.body = parts.body;
  if (!parts.front_matter) return absl::OkStatus();
  ASSIGN_OR_RETURN(draft.fields, ParseFrontMatter(*parts.front_matter,
                                                  {file, parts.front_matter_line}, warnings));
  return absl::OkStatus();
}

absl::Status AddFile(const Package& package, const File& file, Draft& draft, Warnings& warnings) {
  draft.paths.push_back(file.path);
  draft.origin = OriginOf(package, file);
  ASSIGN_OR_RETURN(const std::string text, DefinitionText(file.content, draft.origin.place()));
  draft.line_count = std::max(draft.line_count, LineAt(text, text.size() - 1));
  if (IsSkillMarkdown(file.path)) return ReadMarkdown(text, draft, warnings);
  const auto parse = IsJsonFile(file.path) ? ParseDeclaration : ParseYaml;
  ASSIGN_OR_RETURN(draft.fields, parse(text, draft.origin.place()));
  return absl::OkStatus();
}

bool IsSingleFileForm(std::string_view path) {
  return BaseName(path) == path && (IsYamlFile(path) || IsJsonFile(path));
}

absl::StatusOr<Draft> ReadDraft(const Package& package, Warnings& warnings) {
  Draft draft;
  if (const File* markdown = FindFile(package, IsSkillMarkdown)) {
    RETURN_IF_ERROR(AddFile(package, *markdown, draft, warnings));
  }
  const File* data = FindFile(package, package.files.size() == 1 ? IsSingleFileForm : IsSkillYaml);
  if (data != nullptr && !draft.fields) RETURN_IF_ERROR(AddFile(package, *data, draft, warnings));
  if (draft.paths.empty()) {
    return Refusal({package.location},
                   "has no SKILL.md or skill.yaml, and is not a single YAML or JSON file");
  }
  for (const File& file : package.files) {
    if (!IsDefinitionFile(file.path) || std::ranges::count(draft.paths, file.path) > 0) continue;
    warnings.Add(
        {Locate(package.location, file.path)},
        fmt::format("is stored but not read, since {} defines the skill", draft.paths.back()));
  }
  if (draft.fields && !draft.fields->is_map() && !draft.fields->is_null()) {
    return Refusal({draft.origin.file, draft.fields->line},
                   "expected fields, such as \"name: my-skill\"", Cause::kSyntax);
  }
  return draft;
}

// The definition as a whole.
Place Whole(const Origin& origin) { return {origin.file, origin.line > 1 ? origin.line : 0}; }

absl::Status GuessName(const Draft& draft, std::string_view location, v1::Skill& skill,
                       Warnings& warnings) {
  const std::string& path = draft.paths.back();
  if (IsJsonFile(path)) {
    return Refusal(draft.origin.place(), "the declaration has no name; add \"name\"",
                   Cause::kMissingField);
  }
  const bool in_folder = IsDefinitionFile(path);
  const bool has_extension = !in_folder || IsArchiveFile(location);
  skill.set_name(Printable(has_extension ? Stem(in_folder ? location : path) : BaseName(location)));
  warnings.Add(Whole(draft.origin),
               fmt::format("no name, so the {}'s is used: {}; add a \"name\" field",
                           has_extension ? "file" : "folder", Quote(skill.name())));
  return absl::OkStatus();
}

absl::Status SettleName(Place place, v1::Skill& skill, Warnings& warnings) {
  std::string name = ReplaceNonNameCharacters(skill.name());
  if (!IsName(name)) {
    return Refusal(
        place,
        fmt::format("{} cannot name a skill; give a name of 1 to {} letters, digits, _, . or -",
                    Quote(skill.name()), limits::kNameCharacters));
  }
  if (name != skill.name()) {
    warnings.Add(place, fmt::format("the name {} becomes {}; use only letters, digits, _, . and -",
                                    Quote(skill.name()), Quote(name)));
  }
  skill.set_name(std::move(name));
  return absl::OkStatus();
}

absl::Status SettleDescription(const Draft& draft, Definition& definition, Warnings& warnings) {
  v1::Skill& skill = definition.skill;
  if (!skill.description().empty()) return absl::OkStatus();
  skill.set_description(FirstParagraph(skill.instructions()));
  const Entry* given = definition.fields.First("description");
  if (!skill.description().empty()) {
    warnings.Add(Whole(draft.origin),
                 fmt::format("no {}, so the first paragraph describes the skill; add a "
                             "\"description\" field",
                             draft.fields ? "description" : "front matter"));
  } else if (given == nullptr || (given->value->entries.empty() && given->value->items.empty())) {
    return Refusal(Whole(draft.origin),
                   "has no description; add one, since agents choose a skill by it",
                   Cause::kMissingField);
  }
  return absl::OkStatus();
}

}  // namespace

std::string Definition::Where() const {
  return line > 1 ? fmt::format("{}:{}", fields.file(), line) : fields.file();
}

absl::StatusOr<Definition> ReadDefinition(const Package& package, Warnings& warnings) {
  ASSIGN_OR_RETURN(Draft draft, ReadDraft(package, warnings));
  Definition definition{.fields = FieldMap(draft.fields, draft.origin.file),
                        .line = draft.origin.line,
                        .line_count = draft.line_count,
                        .parsed_paths = draft.paths};
  v1::Skill& skill = definition.skill;
  FieldMap& fields = definition.fields;
  skill.set_instructions(std::move(draft.body));
  ReadFields(fields, skill, warnings);
  ApplyEntryFields(package.entry, fields, skill, warnings);
  if (skill.name().empty()) RETURN_IF_ERROR(GuessName(draft, package.location, skill, warnings));
  RETURN_IF_ERROR(SettleName(fields.PlaceOf("name"), skill, warnings));
  RETURN_IF_ERROR(SettleDescription(draft, definition, warnings));
  ReadGuidance(skill);
  RETURN_IF_ERROR(ReadDependencies(fields, skill, warnings));
  RETURN_IF_ERROR(ReadCompanions(package, definition, warnings));
  RETURN_IF_ERROR(AddEntryCases(package, skill));
  skill.set_extra(fields.Extra());
  if (skill.ByteSizeLong() > limits::kDefinitionBytes) {
    return Refusal(Whole(draft.origin), fmt::format("once parsed, the definition is over {} MiB",
                                                    limits::kDefinitionBytes / limits::kMiB));
  }
  std::ranges::sort(definition.parsed_paths);
  return definition;
}

}  // namespace skilld::authoring
