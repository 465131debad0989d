#include "authoring/skill_files.h"

#include <algorithm>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "authoring/fields.h"
#include "authoring/front_matter.h"
#include "authoring/lenient.h"
#include "authoring/text.h"
#include "authoring/yaml.h"
#include "proto/limits.h"
#include "proto/names.h"
#include "proto/status.h"

namespace skilld::authoring {
namespace {

bool IsMarkdownForm(std::string_view name) { return Lower(name) == "skill.md"; }

bool IsYamlForm(std::string_view name) {
  const std::string lower = Lower(name);
  return lower == "skill.yaml" || lower == "skill.yml";
}

const File* FindFile(const Package& package, bool (*is_form)(std::string_view)) {
  const auto file = std::ranges::find_if(package.files, is_form, &File::path);
  return file == package.files.end() ? nullptr : &*file;
}

absl::StatusOr<std::string> DefinitionText(std::string_view bytes, std::string_view file) {
  std::string text = NormalizeText(bytes);
  if (const size_t stray = FindInvalidUtf8(text); stray != std::string::npos) {
    return Refusal({file, LineAt(text, stray)}, "not UTF-8 text; save the file as UTF-8");
  }
  if (const size_t zero = text.find('\0'); zero != std::string::npos) {
    return Refusal({file, LineAt(text, zero)},
                   "has a NUL byte, so it is not UTF-8 text; save the file as UTF-8");
  }
  return text;
}

// What the definition files hold, before it is made a skill.
struct Draft {
  const File* markdown = nullptr;
  const File* source = nullptr;  // The file that gives the fields.
  std::string file;              // Its name, for messages.
  NodePtr fields;                // Null if there are none.
  std::string body;
};

absl::Status ReadMarkdownForm(const Package& package, const File& source, Draft& draft,
                              Warnings& warnings) {
  draft.markdown = draft.source = &source;
  draft.file = Locate(package.location, source.path);
  ASSIGN_OR_RETURN(const std::string text, DefinitionText(source.content, draft.file));
  ASSIGN_OR_RETURN(const Markdown parts, SplitFrontMatter(text, draft.file));
  draft.body = parts.body;
  if (!parts.front_matter) return absl::OkStatus();
  ASSIGN_OR_RETURN(draft.fields, ParseFrontMatter(*parts.front_matter,
                                                  {draft.file, parts.front_matter_line}, warnings));
  return absl::OkStatus();
}

absl::Status ReadYamlForm(const Package& package, const File& source, Draft& draft) {
  draft.source = &source;
  draft.file = Locate(package.location, source.path);
  ASSIGN_OR_RETURN(const std::string text, DefinitionText(source.content, draft.file));
  ASSIGN_OR_RETURN(draft.fields, ParseYaml(text, {draft.file, 1}));
  return absl::OkStatus();
}

absl::StatusOr<Draft> ReadDraft(const Package& package, Warnings& warnings) {
  Draft draft;
  if (const File* markdown = FindFile(package, IsMarkdownForm)) {
    RETURN_IF_ERROR(ReadMarkdownForm(package, *markdown, draft, warnings));
  }
  if (const File* yaml = FindFile(package, IsYamlForm); yaml != nullptr && !draft.fields) {
    RETURN_IF_ERROR(ReadYamlForm(package, *yaml, draft));
  }
  if (draft.source == nullptr) return Refusal({package.location}, "has no SKILL.md or skill.yaml");
  for (const File& file : package.files) {
    if (&file == draft.source || &file == draft.markdown || !IsDefinitionFile(file.path)) continue;
    warnings.Add(
        {Locate(package.location, file.path)},
        fmt::format("is stored but not read, since {} defines the skill", draft.source->path));
  }
  if (draft.fields && !draft.fields->is_map() && !draft.fields->is_null()) {
    return Refusal({draft.file, draft.fields->line}, "expected fields, such as \"name: my-skill\"");
  }
  return draft;
}

std::string_view FolderName(std::string_view location) {
  while (location.ends_with('/')) location.remove_suffix(1);
  return location.substr(location.rfind('/') + 1);
}

int LineOfField(const Draft& draft, std::string_view key) {
  const Node* value = draft.fields ? draft.fields->Find(key) : nullptr;
  return value == nullptr || value->is_null() ? 0 : value->line;
}

absl::Status SettleName(const Draft& draft, std::string_view location, v1::Skill& skill,
                        Warnings& warnings) {
  const Place place{draft.file, LineOfField(draft, "name")};
  if (skill.name().empty()) {
    skill.set_name(Printable(FolderName(location)));
    warnings.Add(place, fmt::format("no name, so the folder's is used: {}", Quote(skill.name())));
  }
  std::string name = ReplaceNonNameCharacters(skill.name());
  if (!IsName(name)) {
    return Refusal(
        place,
        fmt::format("{} cannot name a skill; give a name of 1 to {} letters, digits, _, . or -",
                    Quote(skill.name()), limits::kNameCharacters));
  }
  if (name != skill.name()) {
    warnings.Add(place,
                 fmt::format("the name {} becomes {}: names have only letters, digits, _, . and -",
                             Quote(skill.name()), Quote(name)));
  }
  skill.set_name(std::move(name));
  return absl::OkStatus();
}

absl::Status SettleDescription(const Draft& draft, v1::Skill& skill, Warnings& warnings) {
  if (!skill.description().empty()) return absl::OkStatus();
  skill.set_description(FirstParagraph(skill.instructions()));
  const Node* given = draft.fields ? draft.fields->Find("description") : nullptr;
  if (!skill.description().empty()) {
    warnings.Add({draft.file}, fmt::format("no {}, so the first paragraph describes the skill",
                                           draft.fields ? "description" : "front matter"));
  } else if (given == nullptr || (given->entries.empty() && given->items.empty())) {
    return Refusal({draft.file}, "has no description; add one, since agents choose a skill by it");
  }
  return absl::OkStatus();
}

}  // namespace

bool IsDefinitionFile(std::string_view name) { return IsMarkdownForm(name) || IsYamlForm(name); }

absl::StatusOr<Definition> ReadDefinition(const Package& package, Warnings& warnings) {
  ASSIGN_OR_RETURN(Draft draft, ReadDraft(package, warnings));
  v1::Skill skill;
  skill.set_instructions(std::move(draft.body));
  if (draft.fields) ReadFields(*draft.fields, draft.file, skill, warnings);
  RETURN_IF_ERROR(SettleName(draft, package.location, skill, warnings));
  RETURN_IF_ERROR(SettleDescription(draft, skill, warnings));
  if (skill.ByteSizeLong() > limits::kDefinitionBytes) {
    return Refusal({draft.file}, fmt::format("once parsed, the definition is over {} MiB",
                                             limits::kDefinitionBytes / limits::kMiB));
  }
  return Definition{std::move(skill), std::move(draft.file)};
}

}  // namespace skilld::authoring
