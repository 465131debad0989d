#include "authoring/tree.h"
#include "cli/commands/commands.h"
#include "cli/json.h"
#include "cli/publish_report.h"
#include "cli/tree_upload.h"
#include "cli/wording.h"
#include "cli/write.h"

namespace skilld::cli {
namespace {

constexpr Flag kVersionFlag{"--version", "VERSION", "Use this in place of the declared version"};
constexpr Flag kReleaseFlag{"--release", "", "Also serve each version to everyone"};
constexpr Flag kKeepGoingFlag{"--keep-going", "", "Publish the good packages if some are refused"};

// Once the publish is lost, a dry run still finds what the server would refuse, so that the author
// can fix everything in one go.
v1::PublishResponse AllRefusals(Session& session, const v1::PublishRequest& header,
                                const authoring::Tree& tree) {
  v1::PublishResponse response =
      UploadTree(session, AsDryRun(header), tree, IfUnreadable::kGoOn).response;
  auto& packages = *response.mutable_packages();
  packages.erase(std::stable_partition(packages.begin(), packages.end(), IsRefused),
                 packages.end());
  response.set_changed(false);
  return response;
}

absl::Status Send(Session& session, const v1::PublishRequest& header, const authoring::Tree& tree,
                  v1::PublishResponse& response) {
  TreeUpload upload = UploadTree(session, header, tree,
                                 header.keep_going() ? IfUnreadable::kGoOn : IfUnreadable::kGiveUp);
  if (upload.gave_up) {
    response = AllRefusals(session, header, tree);
    return Error(Code::kInvalidArgument, "nothing was published: a package could not be read");
  }
  response = std::move(upload.response);
  return upload.status;
}

absl::Status SumUpRefusals(size_t refused, size_t total, bool keep_going) {
  const std::string share = fmt::format("{} of {} refused", refused, Count(total, "package"));
  if (keep_going) return Error(Code::kInvalidArgument, "{}", share);
  return Error(Code::kInvalidArgument, "nothing was published: {}{}", share,
               refused < total ? "\n  to publish the others, add --keep-going" : "");
}

absl::Status Publish(Session& session, const Arguments& arguments) {
  Console& console = session.console();
  auto header = NewWriteRequest<v1::PublishRequest>(session, arguments);
  header.set_version(arguments.Value(kVersionFlag));
  header.set_release(arguments.Has(kReleaseFlag));
  header.set_keep_going(arguments.Has(kKeepGoingFlag));

  const authoring::Tree tree = FindPackagesAndWarn(console, arguments.operands);
  v1::PublishResponse response;
  absl::Status status = Send(session, header, tree, response);
  if (response.packages().empty()) return status;
  if (session.settings().json) {
    RETURN_IF_ERROR(PrintJson(console, response));
  } else if (status.ok()) {
    PrintPublishWarnings(console, response);
    PrintPublished(session, response, header.validate_only());
  }
  const int refused = PrintRefusals(console, response);
  // With --keep-going a refusal does not fail the call, so a failure has some other cause.
  if (refused == 0 || (header.keep_going() && !status.ok())) return status;
  return SumUpRefusals(refused, tree.packages.size() + tree.problems.size(), header.keep_going());
}

}  // namespace

Command PublishCommand() {
  return {
      .name = "publish",
      .operands = {"PATH...", 1, Command::kMany},
      .summary = "Store skills as new versions",
      .details =
          "PATH is a skill's folder or file, a library, a zip or tar.gz, or a tree of skills.\n"
          "All are published or none. Without --release, no traffic moves.",
      .examples = {"publish skills/send-email", "publish skills/ --release",
                   "publish skills/ --keep-going --dry-run"},
      .flags = WithWriteFlags({kVersionFlag, kReleaseFlag, kKeepGoingFlag}),
      .run = Publish,
  };
}

}  // namespace skilld::cli
