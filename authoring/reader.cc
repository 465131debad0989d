#include "authoring/reader.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "authoring/credentials.h"
#include "authoring/findings.h"
#include "authoring/left_out.h"
#include "authoring/paths.h"
#include "authoring/skill_files.h"
#include "authoring/text.h"
#include "proto/status.h"

namespace skilld::authoring {
namespace {

// Leaves the files that are to be stored, sorted by path.
absl::Status SelectFiles(Package& package, Warnings& warnings) {
  std::vector<File> kept;
  PackageBudget budget(package.location);
  for (File& file : package.files) {
    RETURN_IF_ERROR(CheckPath(package.location, file.path));
    if (IsClutter(file.path)) continue;
    if (IsSecretPath(file.path) || IsPrivateKeyFile(file)) {
      warnings.Add({Locate(package.location, file.path)}, kSecretLeftOut);
      continue;
    }
    RETURN_IF_ERROR(budget.Add(file.path, file.content.size()));
    kept.push_back(std::move(file));
  }
  std::ranges::sort(kept, {}, &File::path);
  package.files = std::move(kept);
  return CheckPathsAreDistinct(package);
}

absl::Status CheckForCredentials(std::string_view location, const File& file) {
  const auto in_path = FindCredential(file.path);
  const auto found = in_path ? in_path : FindCredential(file.content);
  if (!found) return absl::OkStatus();
  return Refusal({Locate(location, file.path), in_path ? 0 : LineAt(file.content, found->offset)},
                 fmt::format("holds a credential, by its look {}; every agent could read it, so "
                             "revoke it and write a placeholder such as YOUR_KEY",
                             found->kind));
}

}  // namespace

absl::StatusOr<ParsedPackage> ReadPackage(Package package) {
  Warnings warnings;
  RETURN_IF_ERROR(SelectFiles(package, warnings));
  // Before parsing, whose messages quote the text.
  for (const File& file : package.files) {
    RETURN_IF_ERROR(CheckForCredentials(package.location, file));
  }
  ASSIGN_OR_RETURN(Definition definition, ReadDefinition(package, warnings));
  std::vector<std::string> lines = std::move(warnings).Lines(package.location);
  return ParsedPackage{std::move(package), std::move(definition.skill), std::move(lines),
                       Printable(definition.file)};
}

}  // namespace skilld::authoring
