#include "authoring/sources/library.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "authoring/case_table.h"
#include "authoring/text.h"
#include "proto/limits.h"
#include "proto/names.h"
#include "proto/status.h"

namespace skilld::authoring {
namespace {

absl::Status AddListing(Listing listing, Library& library) {
  if (listing.path.empty()) return listing.problem;
  const Place place{library.manifest, listing.line};
  const auto target = library.folder.Child(listing.path).Follow(library.folder.path);
  if (!target.ok()) {
    return Refusal(place,
                   fmt::format("{} is not in the library; correct the path, or remove the entry",
                               Quote(listing.path)));
  }
  const auto [first, added] = library.listings.try_emplace(target->path, listing);
  if (!added) {
    first->second.problem =
        Refusal(place, fmt::format("{} is also listed on line {}; remove one of the two",
                                   Quote(listing.path), first->second.line));
  }
  return absl::OkStatus();
}

absl::Status AddManifest(const Site& file, Library& library) {
  const absl::StatusOr<std::string> bytes = file.ReadAll(limits::kLibraryFileBytes);
  if (!bytes.ok()) {
    // Some other program's manifest may be of any size.
    const bool lists_skills =
        file.ReadStart(limits::kKiB).value_or("\"skills\"").find("\"skills\"") != std::string::npos;
    return lists_skills ? bytes.status() : absl::OkStatus();
  }
  ASSIGN_OR_RETURN(auto listings, ReadManifest(*bytes, file.shown));
  if (!listings) return absl::OkStatus();
  library.manifest = file.shown;
  for (Listing& listing : *listings) {
    absl::Status added = AddListing(std::move(listing), library);
    if (!added.ok()) library.problems.push_back(std::move(added));
  }
  return absl::OkStatus();
}

absl::Status AddCaseTable(const Site& file, Library& library) {
  ASSIGN_OR_RETURN(const std::string bytes, file.ReadAll(limits::kLibraryFileBytes));
  Warnings warnings;
  absl::StatusOr<std::vector<Case>> cases = ReadCaseTable(bytes, file.shown, "", warnings);
  if (LacksHeadings(cases.status()) && library.manifest.empty()) {
    // Nothing else says that this folder is a library.
    library.warnings.push_back(FindingOf(cases.status()));
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(library.cases, std::move(cases));
  library.warnings = std::move(warnings).Findings(file.shown);
  for (size_t i = 0; i < library.cases.size(); ++i) {
    const v1::TestCase& test = library.cases[i].test;
    for (const std::string& name : {test.expected_skill(), test.not_skill()}) {
      if (!name.empty()) library.cases_by_skill[name].push_back(i);
    }
  }
  return absl::OkStatus();
}

// Names are compared as Windows and macOS do.
std::optional<Site> FindChild(const Site& folder, const std::vector<FolderEntry>& entries,
                              std::string_view name) {
  const auto found =
      std::ranges::find(entries, name, [](const FolderEntry& entry) { return Lower(entry.name); });
  if (found == entries.end()) return std::nullopt;
  return folder.Child(found->name);
}

std::optional<Site> FindCaseTable(const Site& folder, const std::vector<FolderEntry>& entries) {
  const std::optional<Site> eval = FindChild(folder, entries, "eval");
  if (!eval) return std::nullopt;
  return FindChild(*eval, eval->List().value_or(std::vector<FolderEntry>()), "cases.csv");
}

}  // namespace

const Listing* Library::FindListing(const std::string& path) const {
  if (const auto found = listings.find(path); found != listings.end()) return &found->second;
  return outer ? outer->FindListing(path) : nullptr;
}

const std::string& Library::NearestManifest() const {
  return manifest.empty() && outer ? outer->NearestManifest() : manifest;
}

bool Library::HasCases() const { return !cases_by_skill.empty() || (outer && outer->HasCases()); }

std::vector<const Case*> Library::CasesOf(const std::string& name) const {
  std::vector<const Case*> all = outer ? outer->CasesOf(name) : std::vector<const Case*>();
  if (const auto found = cases_by_skill.find(name); found != cases_by_skill.end()) {
    for (const size_t index : found->second) all.push_back(&cases[index]);
  }
  return all;
}

absl::StatusOr<LibraryPtr> OpenLibrary(const Site& folder, const std::vector<FolderEntry>& entries,
                                       LibraryPtr outer) {
  Library library{outer, folder};
  for (const FolderEntry& entry : entries) {
    if (entry.is_folder || !library.manifest.empty() || !IsManifestName(entry.name)) continue;
    ASSIGN_OR_RETURN(const Site file, folder.Child(entry.name).Follow(folder.path));
    RETURN_IF_ERROR(AddManifest(file, library));
  }
  const std::optional<Site> table = FindCaseTable(folder, entries);
  if (!table && library.manifest.empty()) return outer;
  if (table) {
    ASSIGN_OR_RETURN(const Site file, table->Follow(folder.path));
    RETURN_IF_ERROR(AddCaseTable(file, library));
  }
  return std::make_shared<const Library>(std::move(library));
}

}  // namespace skilld::authoring
