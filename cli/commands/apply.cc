#include <absl/container/flat_hash_set.h>

#include "cli/apply_report.h"
#include "cli/commands/commands.h"
#include "cli/json.h"
#include "cli/publish_report.h"
#include "cli/rollout_flags.h"
#include "cli/tree_upload.h"
#include "cli/wording.h"
#include "cli/write.h"

namespace skilld::cli {
namespace {

using Package = v1::PublishResponse::Package;

constexpr Flag kCheckFlag{"--check", "", "Change nothing, and exit with 1 if the two differ"};
constexpr Flag kPruneFlag{"--prune", "", "Disable the skills that are no longer in the folder"};
constexpr Flag kRetryFlag{"--retry-rolled-back", "", "Let rolled-back content go out again"};

constexpr size_t kCommitDigits = 12;

// The commit that GitHub Actions, GitLab CI, Buildkite, CircleCI or Jenkins is running for.
std::string DefaultReason() {
  for (const char* name :
       {"GITHUB_SHA", "CI_COMMIT_SHA", "BUILDKITE_COMMIT", "CIRCLE_SHA1", "GIT_COMMIT"}) {
    const std::string commit = Variable(name);
    if (!commit.empty()) return "commit " + ToUtf8(commit.substr(0, kCommitDigits));
  }
  return "";
}

absl::StatusOr<v1::PublishRequest> ReadHeader(const Session& session, const Arguments& arguments) {
  auto header = NewWriteRequest<v1::PublishRequest>(session, arguments);
  if (arguments.Has(kCheckFlag)) header.set_validate_only(true);
  if (!arguments.Has(kReasonFlag)) header.set_reason(DefaultReason());
  v1::Apply& apply = *header.mutable_apply();
  apply.set_prune(arguments.Has(kPruneFlag));
  apply.set_retry_rolled_back(arguments.Has(kRetryFlag));
  RETURN_IF_ERROR(ReadRolloutFlags(arguments, apply));
  return header;
}

// A bad edit can leave a skill's file looking like any other YAML, and that is no deletion. Returns
// a hold for each such skill that pruning would disable.
absl::StatusOr<std::vector<Package>> FindMangled(Session& session, const v1::PublishRequest& header,
                                                 const authoring::Tree& tree) {
  std::vector<Package> holds;
  if (tree.passed_over.empty()) return holds;
  const TreeUpload trial = UploadTree(session, AsDryRun(header), tree, IfUnreadable::kGiveUp);
  RETURN_IF_ERROR(trial.status);
  const absl::flat_hash_set<std::string> names(tree.passed_over.begin(), tree.passed_over.end());
  for (const Package& package : trial.response.packages()) {
    const bool pruned = package.package().empty() && package.action() == Package::ACTION_DISABLE;
    if (!pruned || !names.contains(package.name())) continue;
    Package& hold = holds.emplace_back();
    hold.set_name(package.name());
    hold.set_action(Package::ACTION_HOLD);
    hold.set_note("a file has this name, but no longer reads as a skill; mend it or delete it");
  }
  return holds;
}

// The server, too, does not prune if it cannot tell which skill a package is.
bool IsUnreadable(const Package& package) { return IsRefused(package) && package.name().empty(); }

// Prunes only if every skill in the folder is accounted for.
absl::StatusOr<TreeUpload> SendPruning(Session& session, v1::PublishRequest header,
                                       const authoring::Tree& tree) {
  ASSIGN_OR_RETURN(const std::vector<Package> holds, FindMangled(session, header, tree));
  TreeUpload upload{.gave_up = true};
  if (holds.empty()) upload = UploadTree(session, header, tree, IfUnreadable::kGiveUp);
  if (upload.gave_up || std::ranges::any_of(upload.response.packages(), IsUnreadable)) {
    session.console().PrintWarning(
        "--prune is skipped: part of the folder cannot be read, so a missing skill may not be a "
        "deleted one");
  }
  if (!upload.gave_up) return upload;
  header.mutable_apply()->set_prune(false);
  upload = UploadTree(session, header, tree, IfUnreadable::kGoOn);
  upload.response.mutable_packages()->Add(holds.begin(), holds.end());
  return upload;
}

absl::Status CheckForDrift(const Session& session, const std::string& folder,
                           const v1::PublishResponse& response) {
  if (!response.changed() && std::ranges::none_of(response.packages(), IsHeld) &&
      std::ranges::none_of(response.packages(), IsRefused)) {
    return absl::OkStatus();
  }
  return Error(Code::kFailedPrecondition, "drift: {} does not match {}", session.Place(), folder);
}

absl::Status Apply(Session& session, const Arguments& arguments) {
  Console& console = session.console();
  const std::string& folder = arguments.operands.front();
  ASSIGN_OR_RETURN(const v1::PublishRequest header, ReadHeader(session, arguments));
  const authoring::Tree tree = FindPackagesAndWarn(console, arguments.operands);
  // The server is asked nothing about a folder with no packages.
  if (tree.packages.empty() && tree.problems.size() == 1) return tree.problems.front();
  ASSIGN_OR_RETURN(const TreeUpload upload,
                   header.apply().prune() ? SendPruning(session, header, tree)
                                          : UploadTree(session, header, tree, IfUnreadable::kGoOn));
  const v1::PublishResponse& response = upload.response;
  if (upload.status.ok() && session.settings().json) {
    RETURN_IF_ERROR(PrintJson(console, response));
  } else if (upload.status.ok()) {
    PrintPublishWarnings(console, response);
    PrintPlan(session, folder, response, header.validate_only());
  }
  const int refused = PrintRefusals(console, response);
  RETURN_IF_ERROR(upload.status);
  if (arguments.Has(kCheckFlag)) return CheckForDrift(session, folder, response);
  if (refused == 0) return absl::OkStatus();
  const bool others = !header.validate_only() && response.changed();
  return Error(Code::kInvalidArgument, "{} refused{}", Count(refused, "package"),
               others ? "; the others were applied" : "");
}

}  // namespace

Command ApplyCommand() {
  return {
      .name = "apply",
      .operands = {"DIR", 1, 1},
      .summary = "Make an environment follow a folder of skills",
      .details =
          "An empty environment gets every skill at once. After that, each changed skill\n"
          "gets a canary, and content that was stable before goes straight back. What was\n"
          "rolled back or disabled by hand is held. A refused package fails only itself\n"
          "and those linked to it.",
      .examples = {"apply skills/ --dry-run",
                   "apply skills/ --prune -m \"$(git log -1 --format=%s)\"",
                   "apply skills/ --prune --check -e production"},
      .flags = WithWriteFlags({kCheckFlag, kPruneFlag, kRetryFlag, kStagesFlag, kByFlag}),
      .run = Apply,
  };
}

}  // namespace skilld::cli
