#include "registry/item.h"

#include "proto/status.h"

namespace skilld::registry {
namespace {

// The version with these files, of which its library said the same.
std::optional<store::Version> FindByFiles(Catalog& catalog, const Submission& submission) {
  const store::Version& sent = submission.version;
  auto same = catalog.FindContent(submission.name(), sent.info().digest());
  if (!same) same = catalog.FindContent(submission.name(), sent.text_digest());
  if (same && same->entry_digest() != sent.entry_digest() && !same->info().has_purged())
    same.reset();
  return same;
}

absl::Status CheckSame(const store::Version& stored, const SemVer& next, bool applying,
                       Item& item) {
  const store::Version& sent = item.submission.version;
  const std::string subject = fmt::format("{}: {} {}", item.submission.definition_file, item.name(),
                                          stored.info().version());
  const bool same_files = stored.text_digest() == sent.text_digest();
  if (stored.info().has_purged()) {
    return Error(Code::kFailedPrecondition, "{} was purged; {}", subject,
                 same_files ? "these are its files, so remove what it was purged for"
                            : "give this a new version, such as " + next.ToString());
  }
  // A merge that only adds a test should not fail for want of a new number.
  if (!same_files && !(applying && stored.content_digest() == sent.content_digest())) {
    return Error(Code::kAlreadyExists,
                 "{} is already published with other content, and versions never change; give it a "
                 "new version, such as {}",
                 subject, next.ToString());
  }
  if (!same_files || stored.entry_digest() != sent.entry_digest()) {
    item.result.add_warnings(fmt::format(
        "{} is already published, so the changes to {} are not stored until it has a new version",
        subject,
        same_files ? "what its library says about it" : "its tests, changelog or comments"));
  }
  const bool converted = same_files && stored.info().digest() != sent.info().digest();
  item.result.set_outcome(converted ? PackageResult::OUTCOME_SAME_BUT_LINE_ENDS
                                    : PackageResult::OUTCOME_UNCHANGED);
  return absl::OkStatus();
}

absl::Status Assign(Draft& draft, bool applying, Item& item) {
  Catalog& catalog = draft.catalog();
  const Submission& submission = item.submission;
  SemVer next{.major = 1};
  std::optional<store::Version> stored;
  if (const std::optional<store::Skill> skill = catalog.FindSkill(item.name())) {
    draft.RelyOn(item.name(), skill->revision());
    next = SemVer::Parse(skill->highest_version()).value_or(next).NextPatch();
    stored = FindByFiles(catalog, submission);
    // What was purged stays out, under any number.
    if (submission.number && !(stored && stored->info().has_purged())) {
      stored = catalog.FindVersion(item.name(), *submission.number);
    }
  }
  if (stored) {
    item.version = *std::move(stored);
    return CheckSame(item.version, next, applying, item);
  }
  if (!submission.number && next.patch > SemVer::kLargestPart) {
    return Error(Code::kFailedPrecondition, "{}: no patch number is left; give a version",
                 submission.definition_file);
  }
  item.version = submission.version;
  item.version.mutable_info()->set_version(submission.number.value_or(next).ToString());
  *item.version.mutable_info()->mutable_published() = draft.stamp();
  item.result.set_outcome(PackageResult::OUTCOME_CREATED);
  return absl::OkStatus();
}

}  // namespace

void Item::Store(Draft& draft) const {
  if (result.outcome() != PackageResult::OUTCOME_CREATED) return;
  store::Skill skill = draft.catalog().FindSkill(name()).value_or(store::Skill());
  const auto rank = [](const std::string& text) {
    return SemVer::Parse(text).value_or(SemVer()).SortKey();
  };
  if (skill.name().empty() || rank(skill.highest_version()) < rank(version.info().version())) {
    skill.set_highest_version(version.info().version());
  }
  skill.set_name(name());
  skill.set_revision(draft.stamp().revision());
  draft.catalog().Put(skill);
  draft.catalog().Put(version);
}

void Item::Refuse(const absl::Status& why) {
  if (!refusal.ok()) return;
  refusal = why;
  result.Clear();
  result.set_name(name());
  result.set_outcome(PackageResult::OUTCOME_REFUSED);
  if (submission.refusal.ok()) result.set_error(Message(why));
}

std::vector<Item> AssignVersions(Draft& draft, const v1::PublishRequest& options,
                                 std::span<const Submission> submissions,
                                 v1::PublishResponse& reply) {
  std::vector<Item> items;
  items.reserve(submissions.size());
  for (const Submission& submission : submissions) {
    Item& item = items.emplace_back(Item{submission, *reply.add_packages()});
    absl::Status assigned = submission.refusal;
    assigned.Update(submission.verdict);
    if (assigned.ok()) assigned = Assign(draft, options.has_apply(), item);
    item.result.set_name(item.name());
    item.result.set_version(item.version.info().version());
    item.result.set_digest(item.version.info().digest());
    if (!assigned.ok()) item.Refuse(assigned);
  }
  return items;
}

}  // namespace skilld::registry
