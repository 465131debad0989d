#include "registry/lookup.h"

#include <vector>

#include "proto/digest.h"
#include "proto/limits.h"
#include "proto/names.h"
#include "proto/status.h"
#include "router/bucket.h"

namespace skilld::registry {
namespace {

// A slip is not worth holding the writer for longer than this takes.
constexpr size_t kMaxCandidates = 10'000;

// A line that offers the nearest name among the keys under `prefix`, or nothing.
std::string Suggest(Catalog& catalog, const std::string& prefix, std::string_view typed) {
  std::vector<std::string> names;
  catalog.Scan({prefix}, [&](std::string_view rest, const store::Record&) {
    names.emplace_back(rest.substr(0, rest.find('/')));
    return names.size() < kMaxCandidates;
  });
  const std::string nearest = Nearest(typed, names);
  return nearest.empty() ? "" : fmt::format("\n  did you mean {}?", nearest);
}

absl::Status CheckName(std::string_view what, std::string_view name) {
  if (IsName(name)) return absl::OkStatus();
  return Error(Code::kInvalidArgument,
               R"({} cannot name {}: use 1 to {} letters, digits, "_", "." and "-")", Quote(name),
               what, limits::kNameCharacters);
}

}  // namespace

absl::Status CheckNames(const Catalog& catalog) {
  RETURN_IF_ERROR(CheckName("a namespace", catalog.namespace_name()));
  return CheckName("an environment", catalog.environment());
}

absl::Status RequireNamespace(Catalog& catalog) {
  const std::string& name = catalog.namespace_name();
  if (name == kDefaultNamespace || catalog.FindEnvironment(kDefaultEnvironment)) {
    return absl::OkStatus();
  }
  return Error(Code::kNotFound, "there is no namespace {}{}", name,
               Suggest(catalog, keys::Join(keys::kEnvironment, ""), name));
}

absl::Status RequireEnvironment(Catalog& catalog) {
  RETURN_IF_ERROR(RequireNamespace(catalog));
  const std::string& name = catalog.environment();
  if (name == kDefaultEnvironment || catalog.FindEnvironment(name)) return absl::OkStatus();
  return Error(Code::kNotFound, "namespace {} has no environment {}{}", catalog.namespace_name(),
               name, Suggest(catalog, catalog.NamespaceKey(keys::kEnvironment, ""), name));
}

absl::StatusOr<store::Skill> RequireSkill(Catalog& catalog, std::string_view name) {
  if (std::optional<store::Skill> skill = catalog.FindSkill(name)) return *std::move(skill);
  RETURN_IF_ERROR(RequireNamespace(catalog));
  return Error(Code::kNotFound, "namespace {} has no skill {}{}\n  see its skills: {}",
               catalog.namespace_name(), Quote(name),
               Suggest(catalog, catalog.NamespaceKey(keys::kSkill, ""), name),
               catalog.Command("list"));
}

absl::StatusOr<store::Version> RequireVersion(Catalog& catalog, std::string_view name,
                                              std::string_view version) {
  ASSIGN_OR_RETURN(const store::Skill skill, RequireSkill(catalog, name));
  std::optional<store::Version> found;
  if (version.starts_with(kDigestPrefix)) {
    found = catalog.FindContent(name, version);
    if (found && found->info().digest() != version) found.reset();
  } else if (const std::optional<SemVer> number = SemVer::Parse(version)) {
    found = catalog.FindVersion(name, *number);
  } else {
    return Error(Code::kInvalidArgument, "{} is not a version or a digest; the highest of {} is {}",
                 Quote(version), name, skill.highest_version());
  }
  if (found) return *std::move(found);
  return Error(Code::kNotFound, "{} has no version {}; its highest is {}\n  see them all: {}", name,
               Quote(version), skill.highest_version(),
               catalog.Command(fmt::format("history {}", name)));
}

absl::StatusOr<store::Version> RequireContent(Catalog& catalog, std::string_view name,
                                              std::string_view version) {
  ASSIGN_OR_RETURN(store::Version found, RequireVersion(catalog, name, version));
  if (!found.info().has_purged()) return found;
  return Error(Code::kFailedPrecondition, "{} {} was purged at revision {}, and its files are gone",
               name, found.info().version(), found.info().purged().revision());
}

store::Target TargetOf(const store::Version& version) {
  store::Target target;
  target.set_version(version.info().version());
  target.set_digest(version.info().digest());
  target.set_definition(version.definition());
  target.set_content_digest(version.content_digest());
  *target.mutable_dependencies() = version.dependencies();
  return target;
}

absl::StatusOr<v1::Skill> LoadSkill(const storage::Store& store, const store::Target& target) {
  ASSIGN_OR_RETURN(const std::string bytes, store.GetBlob(target.definition()));
  v1::Skill skill;
  if (!skill.ParseFromString(bytes)) {
    return Error(Code::kDataLoss, "the stored definition {} cannot be read", target.definition());
  }
  skill.set_version(target.version());
  skill.set_digest(target.digest());
  return skill;
}

v1::Serving ServingOf(const store::Route& route) {
  v1::Serving serving;
  serving.set_name(route.name());
  serving.set_disabled(IsOff(route));
  serving.set_pruned(route.state() == store::Route::STATE_PRUNED);
  serving.set_deprecated(route.state() == store::Route::STATE_DEPRECATED);
  serving.set_blocked_by(route.blocked_by());
  serving.set_replaced_by((IsLive(route) ? CandidateOf(route) : route.stable()).replaced_by());
  serving.set_stable_version(route.stable().version());
  if (IsLive(route)) {
    const store::Route::Split& split = route.splits(0);
    serving.set_candidate_version(split.target().version());
    serving.set_candidate_percent((split.end() - split.begin()) * 100.0 / router::kBuckets);
  }
  serving.set_rollout_id(route.rollout_id());
  if (route.has_updated()) *serving.mutable_updated() = route.updated();
  return serving;
}

void ReportServing(Catalog& catalog, const std::string& name, const std::set<std::string>& others,
                   v1::WriteResponse& reply) {
  *reply.add_skills() = ServingOf(catalog.GetRoute(name));
  for (const std::string& other : others) {
    if (std::cmp_greater(reply.skills_size(), limits::kNamesPerRequest)) break;
    if (other != name) *reply.add_skills() = ServingOf(catalog.GetRoute(other));
  }
}

std::string Describe(const v1::Serving& serving) {
  if (serving.disabled()) return "disabled";
  std::string stable = serving.stable_version().empty() ? "nothing" : serving.stable_version();
  if (!serving.blocked_by().empty()) stable = "nothing until " + serving.blocked_by() + " is back";
  const std::string other = serving.replaced_by().empty() ? serving.candidate_version()
                                                          : serving.replaced_by() + " in its place";
  if (serving.candidate_percent() == 0) return other.empty() ? stable : other;
  return fmt::format("{}, and {} to {}%", stable, other, serving.candidate_percent());
}

}  // namespace skilld::registry
