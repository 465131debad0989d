#include <absl/container/flat_hash_set.h>

#include "proto/limits.h"
#include "proto/names.h"
#include "proto/status.h"
#include "registry/lookup.h"
#include "registry/manifest.h"
#include "registry/page.h"
#include "registry/queries.h"

namespace skilld::registry {
namespace {

// The version meant when none is named.
const std::string& UsualVersion(const store::Skill& skill, const store::Route& route) {
  return route.has_stable() ? route.stable().version() : skill.highest_version();
}

absl::StatusOr<std::vector<v1::FileInfo>> LoadFiles(const storage::Store& store,
                                                    const store::Version& version) {
  ASSIGN_OR_RETURN(const std::string manifest, store.GetBlob(version.info().digest()));
  return ReadManifest(manifest);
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
  return standing.stable_revision() != 0 ? Entry::STANDING_FORMERLY_STABLE
                                         : Entry::STANDING_PUBLISHED;
}

}  // namespace

absl::Status Answer(Source source, const v1::GetSkillRequest& request,
                    v1::GetSkillResponse& reply) {
  ASSIGN_OR_RETURN(const store::Skill skill, RequireSkill(source.catalog, request.name()));
  const store::Route route = source.catalog.GetRoute(skill.name());
  ASSIGN_OR_RETURN(
      const store::Version version,
      RequireVersion(source.catalog, skill.name(),
                     request.version().empty() ? UsualVersion(skill, route) : request.version()));
  ASSIGN_OR_RETURN(*reply.mutable_skill(), LoadSkill(source.store, TargetOf(version)));
  ASSIGN_OR_RETURN(const auto files, LoadFiles(source.store, version));
  reply.mutable_files()->Add(files.begin(), files.end());
  *reply.mutable_version() = version.info();
  *reply.mutable_serving() = ServingOf(route);
  return absl::OkStatus();
}

absl::Status Answer(Source source, const v1::ListSkillsRequest& request,
                    v1::ListSkillsResponse& reply) {
  Catalog& catalog = source.catalog;
  const auto add = [&](const store::Record& record) -> absl::StatusOr<size_t> {
    const store::Skill& skill = record.skill();
    const store::Route route = catalog.GetRoute(skill.name());
    store::Target target = route.stable();
    if (!route.has_stable()) {
      ASSIGN_OR_RETURN(const auto highest,
                       RequireVersion(catalog, skill.name(), skill.highest_version()));
      target = TargetOf(highest);
    }
    ASSIGN_OR_RETURN(const v1::Skill definition, LoadSkill(source.store, target));
    v1::ListSkillsResponse::Entry& entry = *reply.add_skills();
    entry.set_name(skill.name());
    entry.set_description(definition.description());
    entry.set_owner(definition.owner());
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
  const auto add = [&](const store::Record& record) {
    const v1::Version& version = record.version().info();
    const store::Standing standing = catalog.GetStanding(name, version.version());
    v1::ListVersionsResponse::Entry& entry = *reply.add_versions();
    *entry.mutable_version() = version;
    entry.set_standing(Classify(version.version(), standing, reply.serving()));
    if (standing.has_updated()) *entry.mutable_updated() = standing.updated();
    return entry.ByteSizeLong();
  };
  return FillPage(catalog,
                  {.prefix = catalog.NamespaceKey(keys::kVersion, name, ""), .reverse = true},
                  request, reply, add);
}

absl::Status StreamFiles(Source source, const v1::FetchFilesRequest& request,
                         const SendFiles& send) {
  ASSIGN_OR_RETURN(const store::Version version,
                   RequireVersion(source.catalog, request.name(), request.version()));
  ASSIGN_OR_RETURN(std::vector<v1::FileInfo> files, LoadFiles(source.store, version));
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
