#include "authoring/sources/skill_file.h"

#include <algorithm>
#include <utility>

#include "authoring/declarations.h"
#include "authoring/file_names.h"
#include "authoring/paths.h"
#include "authoring/source.h"
#include "authoring/text.h"
#include "proto/limits.h"
#include "proto/status.h"

namespace skilld::authoring {
namespace {

SkillFile Skim(std::string_view start, const Site& file, absl::Status problem) {
  const Traits traits = SkimText(start);
  return {traits.Judge(file.shown), {traits.name()}, {}, std::move(problem)};
}

absl::StatusOr<SkillFile> ExamineJson(const Site& file) {
  ASSIGN_OR_RETURN(const std::string bytes, file.ReadAll(limits::kCatalogBytes));
  RETURN_IF_ERROR(CheckText(bytes, {file.shown, 1}));
  ASSIGN_OR_RETURN(const auto declarations, SplitDeclarations(bytes, {file.shown, 1}));
  SkillFile result{declarations.empty() ? Likeness::kNone : Likeness::kForeign};
  for (const Declaration& declaration : declarations) {
    result.likeness = std::max(result.likeness, declaration.likeness);
    if (declaration.likeness > Likeness::kNone) result.names.push_back(declaration.name);
  }
  if (std::ranges::all_of(declarations, &std::string::empty, &Declaration::name)) {
    result.problem = Refusal({file.shown},
                             "has no function declaration; each is an object with \"name\", "
                             "\"description\" and \"parameters\"",
                             Cause::kMissingField);
  }
  if (declarations.size() == 1) return result;
  int line = 0;
  int index = 0;
  for (const Declaration& declaration : declarations) {
    index = std::exchange(line, declaration.line) == declaration.line ? index + 1 : 0;
    result.parts.push_back(
        {Printable(DeclarationLocation(file.shown, line, index)), std::string(declaration.bytes)});
  }
  return result;
}

}  // namespace

absl::StatusOr<SkillFile> ExamineFile(const Site& file, bool wanted) {
  ASSIGN_OR_RETURN(const FileFacts facts, file.Stat());
  if (facts.type != FileFacts::Type::kFile) {
    return SkillFile{.problem = Refusal({file.shown}, "is not a regular file")};
  }
  ASSIGN_OR_RETURN(const std::string start,
                   file.ReadStart(std::min(facts.size, limits::kDefinitionFileBytes)));
  if (IsYamlFile(file.shown)) return Skim(start, file, CheckDefinitionSize(file.shown, facts.size));
  const bool large = facts.size > start.size();
  if (large && !wanted && start.find("\"description\"") == std::string::npos) return SkillFile{};
  absl::StatusOr<SkillFile> result = ExamineJson(file);
  return result.ok() ? *std::move(result) : Skim(start, file, result.status());
}

}  // namespace skilld::authoring
