#include <absl/container/flat_hash_set.h>

#include "proto/limits.h"
#include "proto/names.h"
#include "proto/status.h"
#include "registry/lookup.h"
#include "registry/manifest.h"
#include "registry/page.h"
#include "registry/queries.h"
#include "router/labels.h"

namespace skilld::registry {
namespace {

// The version meant when none is named.
const std::string& UsualVersion(const store::Skill& skill, const store::Route& route) {
  return HasStable(route) ? route.stable().version() : skill.highest_version();
}

absl::Status KeepNamedFiles(const v1::FetchFilesRequest& request,
                            std::vector<v1::FileInfo>& files) {
  if (std::cmp_greater(request.paths().size(), limits::kPackageFiles)) {
    return Error(Code::kInvalidArgument, "the request names {} files, and the limit is {}",
                 request.paths().size(), limits::kPackageFiles);
  }
  absl::flat_hash_set<std::string_view> wanted(request.paths().begin(), request.paths().end());
  std::erase_if(files, [&](const v1::FileInfo& file) { return wanted.erase(file.path()) == 0; });
  if (wanted.empty()) return absl::OkStatus();
  return Error(Code::kNotFound, "{} {} has no file {}", request.name(), request.version(),
               Quote(*wanted.begin()));
}

v1::ListVersionsResponse::Entry::Standing Classify(const std::string& version,
                                                   const store::Standing& standing,
                                                   const v1::Serving& serving) {
  using Entry = v1::ListVersionsResponse::Entry;
  if (version == serving.stable_version()) return Entry::STANDING_STABLE;
  if (version == serving.candidate_version()) return Entry::STANDING_CANDIDATE;
  if (standing.rolled_back()) return Entry::STANDING_ROLLED_BACK;
  if (standing.stable_revision() != 0) return Entry::STANDING_FORMERLY_STABLE;
  return standing.withdrawn() ? Entry::STANDING_WITHDRAWN : Entry::STANDING_PUBLISHED;
}

// A blank definition for a version that was purged.
absl::StatusOr<v1::Skill> LoadIfKept(const storage::Store& store, const store::Version& version) {
  if (version.info().has_purged()) return v1::Skill();
  return LoadSkill(store, TargetOf(version));
}

absl::StatusOr<v1::Skill> LoadUsual(Source source, const store::Skill& skill,
                                    const store::Route& route) {
  if (HasStable(route)) return LoadSkill(source.store, route.stable());
  ASSIGN_OR_RETURN(const store::Version highest,
                   RequireVersion(source.catalog, skill.name(), skill.highest_version()));
  return LoadIfKept(source.store, highest);
}

}  // namespace

absl::Status Answer(Source source, const v1::GetSkillRequest& request,
                    v1::GetSkillResponse& reply) {
  ASSIGN_OR_RETURN(const store::Skill skill, RequireSkill(source.catalog, request.name()));
  const store::Route route = source.catalog.GetRoute(skill.name());
  ASSIGN_OR_RETURN(
      const store::Version version,
      RequireContent(source.catalog, skill.name(),
                     request.version().empty() ? UsualVersion(skill, route) : request.version()));
  ASSIGN_OR_RETURN(*reply.mutable_skill(), LoadSkill(source.store, TargetOf(version)));
  ASSIGN_OR_RETURN(const auto files, LoadManifest(source.store, version.info().digest()));
  reply.mutable_files()->Add(files.begin(), files.end());
  *reply.mutable_version() = version.info();
  *reply.mutable_serving() = ServingOf(route);
  return absl::OkStatus();
}

absl::Status Answer(Source source, const v1::ListSkillsRequest& request,
                    v1::ListSkillsResponse& reply) {
  Catalog& catalog = source.catalog;
  RETURN_IF_ERROR(router::CheckFilter(request.filter()));
  const auto add = [&](const store::Record& record) -> absl::StatusOr<size_t> {
    const store::Skill& skill = record.skill();
    const store::Route route = catalog.GetRoute(skill.name());
    ASSIGN_OR_RETURN(const v1::Skill definition, LoadUsual(source, skill, route));
    if (!router::Labels(definition).Match(request.filter()) ||
        (!request.owner().empty() && request.owner() != definition.owner())) {
      return 0;
    }
    v1::ListSkillsResponse::Entry& entry = *reply.add_skills();
    entry.set_name(skill.name());
    entry.set_description(definition.description());
    entry.set_owner(definition.owner());
    entry.set_group(definition.group());
    *entry.mutable_tags() = definition.tags();
    entry.set_kind(definition.kind());
    entry.set_highest_version(skill.highest_version());
    *entry.mutable_serving() = ServingOf(route);
    return entry.ByteSizeLong();
  };
  return FillPage(catalog, {catalog.NamespaceKey(keys::kSkill, "")}, request, reply, add);
}

absl::Status Answer(Source source, const v1::ListVersionsRequest& request,
                    v1::ListVersionsResponse& reply) {
  Catalog& catalog = source.catalog;
  const std::string& name = request.name();
  RETURN_IF_ERROR(RequireSkill(catalog, name).status());
  *reply.mutable_serving() = ServingOf(catalog.GetRoute(name));
  const auto add = [&](const store::Record& record) -> absl::StatusOr<size_t> {
    const v1::Version& version = record.version().info();
    const store::Standing standing = catalog.GetStanding(name, version.version());
    v1::ListVersionsResponse::Entry& entry = *reply.add_versions();
    *entry.mutable_version() = version;
    entry.set_standing(Classify(version.version(), standing, reply.serving()));
    if (standing.has_updated()) *entry.mutable_updated() = standing.updated();
    ASSIGN_OR_RETURN(const v1::Skill definition, LoadIfKept(source.store, record.version()));
    const auto own =
        std::ranges::find(definition.changelog(), version.version(), &v1::ChangelogEntry::version);
    if (own != definition.changelog().end()) *entry.mutable_changelog() = *own;
    return entry.ByteSizeLong();
  };
  return FillPage(catalog,
                  {.prefix = catalog.NamespaceKey(keys::kVersion, name, ""), .reverse = true},
                  request, reply, add);
}

absl::Status StreamFiles(Source source, const v1::FetchFilesRequest& request,
                         const SendFiles& send) {
  ASSIGN_OR_RETURN(const store::Version version,
                   RequireContent(source.catalog, request.name(), request.version()));
  ASSIGN_OR_RETURN(std::vector<v1::FileInfo> files,
                   LoadManifest(source.store, version.info().digest()));
  if (!request.paths().empty()) RETURN_IF_ERROR(KeepNamedFiles(request, files));

  v1::FetchFilesResponse message;
  size_t bytes = 0;
  for (const v1::FileInfo& file : files) {
    ASSIGN_OR_RETURN(const std::string content, source.store.GetBlob(file.digest()));
    for (size_t offset = 0; offset == 0 || offset < content.size(); offset += limits::kChunkBytes) {
      if (bytes >= limits::kChunkBytes) {
        if (!send(message)) return absl::CancelledError();
        message.Clear();
        bytes = 0;
      }
      v1::FileChunk& chunk = *message.add_files();
      chunk.set_path(file.path());
      chunk.set_executable(file.executable());
      chunk.set_content(content.substr(offset, limits::kChunkBytes));
      bytes += chunk.ByteSizeLong();
    }
  }
  return send(message) ? absl::OkStatus() : absl::CancelledError();
}

}  // namespace skilld::registry
