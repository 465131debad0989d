#include "cli/comparer.h"

#include <algorithm>
#include <optional>

#include <absl/container/flat_hash_map.h>

#include "authoring/diff/changes.h"
#include "authoring/reader.h"
#include "cli/definition.h"
#include "cli/download.h"
#include "cli/text.h"
#include "cli/version_name.h"
#include "proto/digest.h"
#include "proto/semver.h"

namespace skilld::cli {
namespace {

using Files = std::vector<authoring::File>;
using Published = v1::GetSkillResponse;

bool IsSameFile(const v1::FileInfo& a, const v1::FileInfo& b) {
  return a.path() == b.path() && a.digest() == b.digest() && a.executable() == b.executable();
}

// Both lists are in order of path.
bool Has(const FileList& files, const v1::FileInfo& file) {
  const auto found = std::ranges::lower_bound(files, file.path(), {}, &v1::FileInfo::path);
  return found != files.end() && IsSameFile(*found, file);
}

absl::StatusOr<Files> FetchUnlike(Session& session, const Published& version,
                                  const FileList& others) {
  FileList wanted;
  for (const v1::FileInfo& file : version.files()) {
    if (!Has(others, file)) *wanted.Add() = file;
  }
  return Download(session, version.version(), wanted);
}

// A side of a comparison, published or not.
struct Side {
  v1::Skill skill;
  FileList listed;
  Files unlike;  // Those that the other side lacks, or has otherwise.
  std::string package;
};

diff::SkillDiff AsNew(const Side& after) {
  diff::SkillDiff diff;
  diff.set_name(after.skill.name());
  diff.set_version(after.skill.version());
  diff.set_package(ToUtf8(after.package));
  return diff;
}

absl::StatusOr<diff::SkillDiff> Compare(Session& session, const Published& before,
                                        const Side& after) {
  ASSIGN_OR_RETURN(const Files old_files, FetchUnlike(session, before, after.listed));
  diff::SkillDiff diff = AsNew(after);
  diff.set_old_name(before.skill().name());
  diff.set_old_version(before.skill().version());
  authoring::CompareFields(FieldTexts(before.skill()), FieldTexts(after.skill), diff);
  authoring::CompareFiles(old_files, after.unlike, diff);
  authoring::CompareSchemas(before.skill(), after.skill, diff);
  return diff;
}

void Record(diff::SkillDiff diff, diff::Report& report) {
  if (diff.fields().empty() && diff.files().empty() && diff.name() == diff.old_name()) {
    report.set_unchanged(report.unchanged() + 1);
  } else {
    *report.add_skills() = std::move(diff);
  }
}

// A null `before` makes the skill new.
absl::StatusOr<diff::Report> ComparePublished(Session& session, const Published* before,
                                              const Published& after) {
  diff::Report report;
  Side side{after.skill(), after.files()};
  if (before == nullptr) {
    Record(AsNew(side), report);
    return report;
  }
  ASSIGN_OR_RETURN(side.unlike, FetchUnlike(session, after, before->files()));
  ASSIGN_OR_RETURN(diff::SkillDiff diff, Compare(session, *before, side));
  Record(std::move(diff), report);
  return report;
}

absl::StatusOr<std::optional<Published>> GetServed(Session& session, const v1::Serving& serving) {
  const std::string& version =
      serving.stable_version().empty() ? serving.candidate_version() : serving.stable_version();
  if (version.empty()) return std::nullopt;
  return GetSkill(session, serving.name() + "@" + version);
}

FileList Describe(const Files& files) {
  FileList listed;
  for (const authoring::File& file : files) {
    v1::FileInfo& info = *listed.Add();
    info.set_path(file.path);
    info.set_digest(Digest(file.content));
    info.set_size_bytes(file.content.size());
    info.set_executable(file.executable);
  }
  return listed;
}

// The number that a publish would give these files: that of a version that has them, or the next.
absl::StatusOr<std::string> PredictVersion(Session& session, const std::string& name,
                                           const FileList& files) {
  auto request = session.NewRequest<v1::ListVersionsRequest>();
  request.set_name(name);
  ASSIGN_OR_RETURN(const auto history, session.List(&Registry::ListVersions, request));
  uint64_t bytes = 0;
  for (const v1::FileInfo& file : files) bytes += file.size_bytes();
  std::optional<SemVer> highest;
  for (const auto& entry : history.versions()) {
    const v1::Version& version = entry.version();
    if (!highest) highest = SemVer::Parse(version.version());
    if (version.has_purged() || version.size_bytes() != bytes) continue;
    ASSIGN_OR_RETURN(const Published same_size, GetSkill(session, name + "@" + version.version()));
    if (std::ranges::equal(same_size.files(), files, IsSameFile)) return version.version();
  }
  return (highest ? highest->NextPatch() : SemVer{.major = 1}).ToString();
}

class TreeComparer {
 public:
  TreeComparer(Session& session, const v1::ListSkillsResponse& listed) : session_(session) {
    for (const auto& entry : listed.skills()) serving_[entry.name()] = entry.serving();
  }

  absl::Status Add(authoring::ParsedPackage parsed, diff::Report& report) {
    Files& files = parsed.package.files;
    Side side{std::move(parsed.skill), Describe(files), {}, parsed.package.location};
    ASSIGN_OR_RETURN(auto served, FindServed(side.skill.name()));
    const bool versionless = side.skill.version().empty();
    if (versionless) {
      ASSIGN_OR_RETURN(*side.skill.mutable_version(), Number(side, served));
    }
    if (!served) {
      ASSIGN_OR_RETURN(served, FindServed(side.skill.replaces()));
    }
    if (!served) {
      Record(AsNew(side), report);
      return absl::OkStatus();
    }
    for (int i = 0; i < side.listed.size(); ++i) {
      if (!Has(served->files(), side.listed[i])) side.unlike.push_back(std::move(files[i]));
    }
    ASSIGN_OR_RETURN(diff::SkillDiff diff, Compare(session_, *served, side));
    if (versionless && authoring::OnlyLineEndsDiffer(diff)) diff.set_version(diff.old_version());
    Record(std::move(diff), report);
    return absl::OkStatus();
  }

 private:
  absl::StatusOr<std::optional<Published>> FindServed(const std::string& name) {
    const auto found = serving_.find(name);
    if (found == serving_.end()) return std::nullopt;
    return GetServed(session_, found->second);
  }

  absl::StatusOr<std::string> Number(const Side& side, const std::optional<Published>& served) {
    if (!serving_.contains(side.skill.name())) return "1.0.0";
    if (served && std::ranges::equal(served->files(), side.listed, IsSameFile)) {
      return served->skill().version();
    }
    return PredictVersion(session_, side.skill.name(), side.listed);
  }

  Session& session_;
  absl::flat_hash_map<std::string, v1::Serving> serving_;
};

absl::StatusOr<authoring::ParsedPackage> Read(const authoring::PackageSource& source) {
  authoring::Warnings ignored;
  ASSIGN_OR_RETURN(authoring::Package package, authoring::LoadPackage(source, ignored));
  return authoring::ReadPackage(std::move(package));
}

}  // namespace

absl::StatusOr<diff::Report> CompareVersions(Session& session, const std::string& before,
                                             const std::string& after) {
  ASSIGN_OR_RETURN(const Published old_version, GetSkill(session, before));
  ASSIGN_OR_RETURN(const Published new_version, GetSkill(session, after));
  return ComparePublished(session, &old_version, new_version);
}

absl::StatusOr<diff::Report> CompareVersionWithServed(Session& session,
                                                      const std::string& operand) {
  ASSIGN_OR_RETURN(const Published version, GetSkill(session, operand));
  ASSIGN_OR_RETURN(const auto served, GetServed(session, version.serving()));
  return ComparePublished(session, served ? &*served : nullptr, version);
}

absl::StatusOr<diff::Report> CompareTreeWithServed(Session& session, const authoring::Tree& tree) {
  diff::Report report;
  for (const absl::Status& problem : tree.problems) report.add_errors(ToUtf8(Message(problem)));
  if (tree.packages.empty()) return report;
  auto listed = session.List(&Registry::ListSkills, session.NewRequest<v1::ListSkillsRequest>());
  // A library's first pull request comes before the apply that makes its namespace.
  if (absl::IsNotFound(listed.status())) {
    session.console().PrintWarning(Message(listed.status()));
    listed.emplace();
  }
  RETURN_IF_ERROR(listed.status());
  TreeComparer comparer(session, *listed);
  for (const authoring::PackageSource& source : tree.packages) {
    session.console().ShowProgress("Comparing " + source.location);
    if (auto parsed = Read(source); parsed.ok()) {
      RETURN_IF_ERROR(comparer.Add(*std::move(parsed), report));
    } else {
      report.add_errors(ToUtf8(Message(parsed.status())));
    }
  }
  return report;
}

}  // namespace skilld::cli
