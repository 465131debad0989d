#include "registry/publish.h"

#include "proto/status.h"
#include "registry/rollout.h"

namespace skilld::registry {
namespace {

using Result = v1::PublishResponse::Package;

// The published version that already holds these files, or nothing if they need a new one.
absl::StatusOr<std::optional<store::Version>> FindExisting(Catalog& catalog,
                                                           const Submission& submission,
                                                           const SemVer& next) {
  const store::Version& sent = submission.version;
  const std::string& name = sent.info().name();
  if (!submission.number) {
    std::optional<store::Version> same = catalog.FindContent(name, sent.info().digest());
    return same ? same : catalog.FindContent(name, sent.text_digest());
  }
  std::optional<store::Version> taken = catalog.FindVersion(name, *submission.number);
  if (!taken || taken->text_digest() == sent.text_digest()) return taken;
  return Error(Code::kAlreadyExists,
               "{}: {} {} is already published with other content, and versions never change; "
               "give it a new version, such as {}",
               submission.definition_file, name, submission.number->ToString(), next.ToString());
}

absl::Status PublishOne(Draft& draft, const Submission& submission, bool release, Result& result) {
  Catalog& catalog = draft.catalog();
  const std::string& name = submission.version.info().name();
  store::Skill skill = catalog.FindSkill(name).value_or(store::Skill());
  RETURN_IF_ERROR(draft.CheckUnchanged(name, skill.revision()));
  const std::optional<SemVer> highest = SemVer::Parse(skill.highest_version());
  const SemVer next = highest ? highest->NextPatch() : SemVer{.major = 1};
  ASSIGN_OR_RETURN(const auto existing, FindExisting(catalog, submission, next));

  const SemVer number = submission.number.value_or(next);
  store::Version version = existing.value_or(submission.version);
  if (!existing) {
    if (!SemVer::Parse(number.ToString())) {
      return Error(Code::kFailedPrecondition,
                   "{}: no patch number is left after {}; give a version",
                   submission.definition_file, skill.highest_version());
    }
    version.mutable_info()->set_version(number.ToString());
    *version.mutable_info()->mutable_published() = draft.stamp();
  }
  // The last step that can fail goes before the first edit.
  if (release) {
    ASSIGN_OR_RETURN(const bool released,
                     ReleaseVersion(draft, version, *result.mutable_warnings()));
    result.set_released(released);
  }
  result.set_version(version.info().version());
  result.set_digest(version.info().digest());
  if (existing) {
    const bool exact = version.info().digest() == submission.version.info().digest();
    result.set_outcome(exact ? Result::OUTCOME_UNCHANGED : Result::OUTCOME_SAME_BUT_LINE_ENDS);
    return absl::OkStatus();
  }
  skill.set_name(name);
  skill.set_revision(draft.stamp().revision());
  if (!highest || highest->SortKey() < number.SortKey())
    skill.set_highest_version(number.ToString());
  catalog.Put(skill);
  catalog.Put(version, number);
  result.set_outcome(Result::OUTCOME_CREATED);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<absl::Status>> DecidePublish(Draft& draft,
                                                        const v1::PublishRequest& options,
                                                        std::span<const Submission> submissions,
                                                        v1::PublishResponse& reply) {
  if (options.release()) {
    std::vector<std::string> names;
    for (const Submission& submission : submissions) {
      if (submission.refusal.ok()) names.push_back(submission.version.info().name());
    }
    RETURN_IF_ERROR(draft.UseEnvironment("publish PATH... --release", names));
  }
  std::vector<absl::Status> refusals;
  for (const Submission& submission : submissions) {
    Result& result = *reply.add_packages();
    result.set_name(submission.version.info().name());
    result.set_outcome(Result::OUTCOME_REFUSED);
    refusals.push_back(submission.refusal.ok()
                           ? PublishOne(draft, submission, options.release(), result)
                           : submission.refusal);
    if (submission.refusal.ok()) result.set_error(Message(refusals.back()));
  }
  return refusals;
}

}  // namespace skilld::registry
