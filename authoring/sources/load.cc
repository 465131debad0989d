#include <algorithm>
#include <filesystem>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "authoring/file_names.h"
#include "authoring/findings.h"
#include "authoring/left_out.h"
#include "authoring/likeness.h"
#include "authoring/paths.h"
#include "authoring/skill_files.h"
#include "authoring/tree.h"
#include "proto/limits.h"
#include "proto/names.h"
#include "proto/status.h"

namespace skilld::authoring {
namespace {

using Form = PackageSource::Form;

// A few links can spell millions of empty folders, which no limit on files would stop.
constexpr size_t kMaxEntries = 8 * limits::kPackageFiles;

// The same for every declaration, so that moving one within its file, or to another, is no change.
constexpr const char* kDeclarationPath = "function.json";

// A file that is yet to be read.
struct Listed {
  std::string path;
  Site site;
  FileFacts facts;
};

// Lists a package's files and checks them against the limits, without opening any.
class Lister {
 public:
  Lister(const PackageSource& source, Warnings& warnings)
      : source_(source), warnings_(warnings), budget_(source.location) {}

  absl::StatusOr<std::vector<Listed>> List() && {
    const Site root{source_.site.volume, source_.site.path, source_.location};
    if (source_.form == Form::kFolder) {
      RETURN_IF_ERROR(AddFolder(root, "", source_.entries));
    } else {
      ASSIGN_OR_RETURN(const FileFacts facts, root.Stat());
      RETURN_IF_ERROR(CheckDefinitionSize(root.shown, facts.size));
      RETURN_IF_ERROR(AddFile({std::string(BaseName(root.shown)), root, facts}));
    }
    return std::move(files_);
  }

 private:
  absl::Status AddFolder(const Site& folder, const std::string& path,
                         const std::vector<FolderEntry>& entries) {
    entries_ += entries.size();
    if (entries_ > kMaxEntries) {
      return Refusal({source_.location},
                     fmt::format("has more than {} files and folders", kMaxEntries));
    }
    open_folders_.push_back(folder.path);
    for (const FolderEntry& entry : entries) {
      RETURN_IF_ERROR(AddEntry(folder.Child(entry.name), Locate(path, entry.name), entry.is_link));
    }
    open_folders_.pop_back();
    return absl::OkStatus();
  }

  absl::Status AddEntry(Site site, const std::string& path, bool is_link) {
    if (IsSecretPath(path)) return LeaveOut(site, kSecretLeftOut);
    RETURN_IF_ERROR(CheckPath(source_.location, path));
    if (is_link) {
      ASSIGN_OR_RETURN(site, site.Follow(source_.tree));
      RETURN_IF_ERROR(CheckNoCycle(site));
      // Another name does not make .env or .git/config fit to publish.
      const std::string target =
          std::filesystem::path(site.path).lexically_relative(source_.site.path);
      if (IsSecretPath(target)) return LeaveOut(site, kSecretLeftOut);
      if (IsClutter(target)) return LeaveOut(site, "left out, as is what it links to");
    }
    ASSIGN_OR_RETURN(const FileFacts facts, site.Stat());
    if (facts.type != FileFacts::Type::kFolder) return AddFile({path, std::move(site), facts});
    ASSIGN_OR_RETURN(const auto entries, site.List());
    return AddFolder(site, path, entries);
  }

  absl::Status AddFile(Listed file) {
    if (file.facts.type != FileFacts::Type::kFile) {
      return LeaveOut(file.site, "left out, since it is not a regular file");
    }
    files_.push_back(std::move(file));
    return budget_.Add(files_.back().path, files_.back().facts.size);
  }

  absl::Status CheckNoCycle(const Site& target) const {
    const auto leads_back = [&](const std::string& folder) {
      return IsWithin(folder, target.path);
    };
    if (std::ranges::none_of(open_folders_, leads_back)) return absl::OkStatus();
    return Refusal({target.shown}, "the symbolic link leads back to a folder that holds it");
  }

  absl::Status LeaveOut(const Site& site, std::string_view why) {
    warnings_.Add({site.shown}, why);
    return absl::OkStatus();
  }

  const PackageSource& source_;
  Warnings& warnings_;
  PackageBudget budget_;
  size_t entries_ = 0;
  std::vector<std::string> open_folders_;
  std::vector<Listed> files_;
};

absl::StatusOr<std::vector<File>> LoadFiles(const PackageSource& source, Warnings& warnings) {
  if (source.form == Form::kDeclaration)
    return std::vector<File>{{kDeclarationPath, source.declaration}};
  ASSIGN_OR_RETURN(const std::vector<Listed> listing, Lister(source, warnings).List());
  std::vector<File> files;
  for (const Listed& listed : listing) {
    // Asking for one byte more shows whether the file has grown.
    ASSIGN_OR_RETURN(std::string content, listed.site.ReadStart(listed.facts.size + 1));
    if (content.size() != listed.facts.size) {
      return Refusal({listed.site.shown}, "changed while it was read; try again");
    }
    File file{listed.path, std::move(content), listed.facts.executable};
    if (IsPrivateKeyFile(file)) {
      warnings.Add({listed.site.shown}, kSecretLeftOut);
    } else {
      files.push_back(std::move(file));
    }
  }
  return files;
}

absl::Status AddListing(const PackageSource& source, Package& package, Warnings& warnings) {
  if (const Listing* listing = source.library->FindListing(source.site.path)) {
    package.entry = listing->entry;
    if (source.form == Form::kDeclaration) package.entry.clear_name();
    return listing->problem;
  }
  if (const std::string& manifest = source.library->NearestManifest(); !manifest.empty()) {
    warnings.Add({source.site.shown},
                 fmt::format("is not listed in {}, and is published all the same; list it there, "
                             "with \"enabled\": false if it is not to be served",
                             manifest));
  }
  return absl::OkStatus();
}

// Parsing is most of the cost of a package, so it is spared where the manifest and a glance agree.
std::string NameOf(const Package& package) {
  const std::string& listed = package.entry.name();
  if (IsName(listed) && LikelyName(package) == listed) return listed;
  Warnings repeated_later;
  const absl::StatusOr<Definition> definition = ReadDefinition(package, repeated_later);
  return definition.ok() ? definition->skill.name() : "";
}

void AddLibraryCases(const Library& library, Package& package) {
  if (!library.HasCases()) return;
  for (const Case* each : library.CasesOf(NameOf(package)))
    *package.entry.add_test_cases() = each->test;
}

}  // namespace

absl::StatusOr<Package> LoadPackage(const PackageSource& source, Warnings& warnings) {
  Package package{.location = source.location};
  ASSIGN_OR_RETURN(package.files, LoadFiles(source, warnings));
  if (!source.library) return package;
  RETURN_IF_ERROR(AddListing(source, package, warnings));
  AddLibraryCases(*source.library, package);
  if (package.entry.ByteSizeLong() > limits::kDefinitionFileBytes) {
    return Refusal({source.location},
                   fmt::format("its entry and cases in the library are over {} MiB",
                               limits::kDefinitionFileBytes / limits::kMiB));
  }
  return package;
}

absl::StatusOr<Package> LoadPackage(const PackageSource& source,
                                    std::vector<std::string>& warnings) {
  Warnings found;
  absl::StatusOr<Package> package = LoadPackage(source, found);
  std::ranges::move(std::move(found).Lines(source.location), std::back_inserter(warnings));
  return package;
}

}  // namespace skilld::authoring
