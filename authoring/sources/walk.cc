#include "authoring/sources/walk.h"

#include <algorithm>
#include <filesystem>
#include <iterator>

#include <fmt/format.h>

#include "authoring/file_names.h"
#include "authoring/left_out.h"
#include "authoring/text.h"
#include "proto/limits.h"
#include "proto/names.h"

namespace skilld::authoring {
namespace {

using Form = PackageSource::Form;

// "." and ".." cannot name a skill, so they are spelled by way of the folder's own name.
std::string NamedLocation(const Site& folder) {
  if (!IsOneOf(BaseName(folder.shown), {".", ".."})) return folder.shown;
  return (std::filesystem::path(folder.shown) / ".." / BaseName(folder.path)).lexically_normal();
}

bool MayBeSkillFile(std::string_view name) { return IsYamlFile(name) || IsJsonFile(name); }

// What Notepad makes of "SKILL.md".
bool IsMisnamedDefinition(std::string_view name) {
  return name.ends_with(".txt") && IsDefinitionFile(name.substr(0, name.size() - 4));
}

const Listing* ListingOf(const Site& site, const LibraryPtr& library) {
  return library ? library->FindListing(site.path) : nullptr;
}

}  // namespace

void Walk::SearchFolder(const Site& folder, const LibraryPtr& library) {
  root_ = folder.path;
  files_seen_ = 0;
  const size_t libraries = tree_.libraries.size();
  bool found = VisitFolder({folder, library});
  // Links come last, so that a package is known by its real path where it has one.
  for (; !links_.empty(); links_.pop_front()) found |= VisitLink(links_.front());
  for (size_t i = libraries; i < tree_.libraries.size(); ++i) {
    CheckListingsWereReached(*tree_.libraries[i]);
  }
  if (SettleDoubts(found)) return;
  Report(Refusal({folder.shown},
                 "has no SKILL.md, skill.yaml or other skill file in or below it; check the path"));
}

void Walk::TakeFile(const Site& file, const LibraryPtr& library) {
  root_ = file.path;
  VisitFile({file, library}, /*wanted=*/true);
}

bool Walk::VisitFolder(const Spot& folder) {
  const auto [known, is_new] = folders_.emplace(folder.site.path, false);
  if (!is_new) return known->second;
  const bool found = EnterFolder(folder);
  folders_[folder.site.path] = found;
  return found;
}

bool Walk::EnterFolder(const Spot& folder) {
  auto entries = folder.site.List();
  if (!entries.ok()) return Report(entries.status());
  if (std::ranges::any_of(*entries, [](const FolderEntry& entry) {
        return !entry.is_folder && IsDefinitionFile(entry.name);
      })) {
    taken_.insert(folder.site.path);
    AddPackage(folder, {.location = NamedLocation(folder.site), .entries = *std::move(entries)});
    return true;
  }
  const absl::StatusOr<LibraryPtr> library = OpenLibrary(folder.site, *entries, folder.library);
  if (!library.ok()) return Report(library.status());
  bool found = false;
  if (*library != folder.library) {
    tree_.libraries.push_back(*library);
    std::ranges::copy((*library)->warnings, std::back_inserter(tree_.warnings));
    for (const absl::Status& problem : (*library)->problems) found = Report(problem);
  }
  for (const FolderEntry& entry : *entries) {
    if (!IsSecretPath(entry.name))
      found |= VisitEntry(entry, {folder.site.Child(entry.name), *library});
  }
  return found;
}

bool Walk::VisitEntry(const FolderEntry& entry, Spot spot) {
  if (entry.is_folder) return VisitFolder(spot);
  ++files_seen_;
  if (entry.is_link) {
    links_.push_back(std::move(spot));
    return false;
  }
  if (IsMisnamedDefinition(entry.name)) {
    return Report(Refusal({spot.site.shown}, "is not read under this name; remove the \".txt\""));
  }
  return MayBeSkillFile(entry.name) && VisitFile(spot, /*wanted=*/false);
}

bool Walk::VisitLink(const Spot& link) {
  const absl::StatusOr<FileFacts> facts = link.site.Stat();
  const absl::StatusOr<Site> target = link.site.Follow(root_);
  if (facts.ok() && facts->type != FileFacts::Type::kFolder) {
    if (!MayBeSkillFile(link.site.shown)) return false;
    if (target.ok()) return VisitFile({*target, link.library}, /*wanted=*/false);
    const absl::StatusOr<SkillFile> outside = ExamineFile(link.site, /*wanted=*/false);
    if (outside.ok() && outside->likeness != Likeness::kSkill) return false;
  }
  return target.ok() ? VisitFolder({*target, link.library}) : Report(target.status());
}

bool Walk::VisitFile(const Spot& file, bool wanted) {
  if (taken_.contains(file.site.path) || tree_.packages.size() > limits::kPublishPackages)
    return true;
  const bool listed = ListingOf(file.site, file.library) != nullptr;
  if (listed && IsYamlFile(file.site.shown)) return AddFile(file, {});
  absl::StatusOr<SkillFile> content = ExamineFile(file.site, wanted || listed);
  if (!content.ok()) return AddFile(file, {.problem = content.status()});
  if (wanted && content->likeness == Likeness::kForeign) {
    return Report(
        Refusal({file.site.shown},
                "is some other kind of file, not a skill; name the skill's own file or folder"));
  }
  if (wanted || listed || content->likeness == Likeness::kSkill)
    return AddFile(file, *std::move(content));
  if (files_seen_ > 1) content->parts = std::vector<SkillFile::Part>();  // It will be passed over.
  if (content->likeness > Likeness::kNone) doubts_.emplace_back(file, *std::move(content));
  return false;
}

bool Walk::Report(absl::Status problem) {
  tree_.problems.push_back(std::move(problem));
  return true;
}

bool Walk::AddFile(const Spot& file, SkillFile content) {
  taken_.insert(file.site.path);
  if (!content.problem.ok()) return Report(content.problem);
  if (content.parts.empty()) AddPackage(file, {.location = file.site.shown, .form = Form::kFile});
  for (SkillFile::Part& part : content.parts) {
    AddPackage(file, {.location = std::move(part.location),
                      .form = Form::kDeclaration,
                      .declaration = std::move(part.bytes)});
  }
  return true;
}

void Walk::AddPackage(const Spot& spot, PackageSource source) {
  source.location = Printable(source.location);
  source.site = spot.site;
  source.tree = root_;
  source.named = spot.site.path == root_;
  source.library = spot.library;
  tree_.packages.push_back(std::move(source));
  // A small archive can hold millions of declarations, so past this no more files are opened.
  if (tree_.packages.size() == limits::kPublishPackages + 1) {
    Report(Refusal({spot.site.shown},
                   fmt::format("takes the number of skills over {}; name fewer at a time",
                               limits::kPublishPackages)));
  }
}

void Walk::PassOver(const Spot& file, SkillFile content) {
  for (std::string& name : content.names) {
    tree_.passed_over.push_back(ReplaceNonNameCharacters(std::move(name)));
  }
  if (content.likeness != Likeness::kClose) return;
  tree_.warnings.push_back(
      FindingOf(Refusal({file.site.shown},
                        "is passed over, since a name and a description alone do not make a skill; "
                        "if it is one, add when_to_use or list it in a manifest.json")));
}

// A file that is all there is, as in a pulled package, is what the author means.
bool Walk::SettleDoubts(bool found) {
  for (auto& [file, content] : std::exchange(doubts_, {})) {
    if (!found && files_seen_ == 1) return AddFile(file, std::move(content));
    PassOver(file, std::move(content));
  }
  return found;
}

void Walk::CheckListingsWereReached(const Library& library) {
  for (const auto& [path, listing] : library.listings) {
    if (taken_.contains(path)) continue;
    Report(Refusal({library.manifest, listing.line},
                   fmt::format("{} is not a skill; list a YAML or JSON file that is in no other "
                               "skill's folder, or a folder with a SKILL.md or skill.yaml",
                               Quote(listing.path))));
  }
}

}  // namespace skilld::authoring
