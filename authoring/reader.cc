#include "authoring/reader.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "authoring/credentials.h"
#include "authoring/findings.h"
#include "authoring/left_out.h"
#include "authoring/paths.h"
#include "authoring/source.h"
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

absl::Status CredentialRefusal(Place place, std::string_view holder, const Credential& found) {
  return Refusal(place,
                 fmt::format("{}holds a credential, by its look {}; every agent could read it, so "
                             "revoke it and write a placeholder such as YOUR_KEY",
                             holder, found.kind),
                 Cause::kCredential);
}

absl::Status CheckForCredentials(const Package& package, const File& file) {
  const auto in_path = FindCredential(file.path);
  const auto found = in_path ? in_path : FindCredential(file.content);
  if (!found) return absl::OkStatus();
  const Origin origin = OriginOf(package, file);
  const int line = in_path ? 0 : origin.line + LineAt(file.content, found->offset) - 1;
  return CredentialRefusal({origin.file, line}, "", *found);
}

absl::Status CheckEntryForCredentials(const Package& package) {
  const v1::LibraryEntry& entry = package.entry;
  std::string text = fmt::format("{} {} {}", entry.name(), entry.owner(), entry.group());
  for (const v1::TestCase& test : entry.test_cases()) {
    text += fmt::format(" {} {} {} {}", test.input(), test.expected_skill(), test.expected_params(),
                        test.not_skill());
  }
  const auto found = FindCredential(text);
  if (!found) return absl::OkStatus();
  return CredentialRefusal({package.location}, "its entry in the manifest or cases.csv ", *found);
}

}  // namespace

absl::StatusOr<Definition> InspectPackage(Package& package, Warnings& warnings) {
  RETURN_IF_ERROR(SelectFiles(package, warnings));
  // Before parsing, whose messages quote the text.
  for (const File& file : package.files) RETURN_IF_ERROR(CheckForCredentials(package, file));
  RETURN_IF_ERROR(CheckEntryForCredentials(package));
  return ReadDefinition(package, warnings);
}

absl::StatusOr<ParsedPackage> ReadPackage(Package package) {
  Warnings warnings;
  ASSIGN_OR_RETURN(Definition definition, InspectPackage(package, warnings));
  std::vector<std::string> lines = std::move(warnings).Lines(package.location);
  return ParsedPackage{std::move(package), std::move(definition.skill), std::move(lines),
                       Printable(definition.Where()), std::move(definition.parsed_paths)};
}

}  // namespace skilld::authoring
