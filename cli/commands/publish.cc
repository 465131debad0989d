#include <absl/container/flat_hash_map.h>

#include "authoring/tree.h"
#include "cli/commands/commands.h"
#include "cli/json.h"
#include "cli/publish_report.h"
#include "cli/upload.h"
#include "cli/wording.h"
#include "cli/write.h"
#include "proto/names.h"

namespace skilld::cli {
namespace {

using Package = v1::PublishResponse::Package;

constexpr Flag kVersionFlag{"--version", "VERSION", "Use this in place of the declared version"};
constexpr Flag kReleaseFlag{"--release", "", "Also serve each version to everyone"};
constexpr Flag kKeepGoingFlag{"--keep-going", "", "Publish the good packages if some are refused"};

// One pass over a tree: what the server said, and what was found on the way to it.
class Attempt {
 public:
  Attempt(Session& session, const v1::PublishRequest& header)
      : session_(session), header_(header) {}

  // With `all_or_nothing`, gives the upload up at the first package that cannot be read.
  absl::Status Run(const authoring::Tree& tree, bool all_or_nothing) {
    for (const absl::Status& problem : tree.problems) Refuse("", problem);
    Upload upload(session_, header_);
    for (const authoring::PackageSource& folder : tree.packages) {
      if (!upload.is_open() || (all_or_nothing && found_problems())) break;
      session_.console().ShowProgress(
          fmt::format("Sending {} of {}: {}", sent_ + 1, tree.packages.size(), folder.location));
      Add(folder, upload);
    }
    if (sent_ == 0 || (all_or_nothing && found_problems())) return absl::OkStatus();
    session_.console().ShowProgress("Checking and storing " + Count(sent_, "package"));
    return upload.Finish(response_);
  }

  bool found_problems() const { return !unread_.empty(); }

  // The server's results, with this side's warnings and refusals added.
  v1::PublishResponse Results() && {
    for (Package& package : *response_.mutable_packages()) {
      for (const std::string& warning : warnings_[package.package()]) {
        package.add_warnings(ToUtf8(warning));
      }
    }
    for (Package& package : unread_) *response_.add_packages() = std::move(package);
    response_.set_namespace_(std::string(NamespaceOrDefault(header_.namespace_())));
    return std::move(response_);
  }

 private:
  void Add(const authoring::PackageSource& folder, Upload& upload) {
    const auto package = authoring::LoadPackage(folder, warnings_[folder.location]);
    if (!package.ok()) return Refuse(folder.location, package.status());
    // The server never hears of a package that has no chunks.
    if (package->files.empty()) {
      return Refuse(folder.location,
                    Error(Code::kInvalidArgument, "{}: has no file to publish", folder.location));
    }
    upload.Add(*package);
    ++sent_;
  }

  void Refuse(const std::string& location, const absl::Status& problem) {
    Package& package = unread_.emplace_back();
    package.set_package(location);
    package.set_outcome(Package::OUTCOME_REFUSED);
    package.set_error(ToUtf8(Message(problem)));
  }

  Session& session_;
  const v1::PublishRequest& header_;
  size_t sent_ = 0;
  v1::PublishResponse response_;
  std::vector<Package> unread_;
  absl::flat_hash_map<std::string, std::vector<std::string>> warnings_;  // By location.
};

bool IsRefused(const Package& package) { return package.outcome() == Package::OUTCOME_REFUSED; }

// Once the publish is lost, a dry run still finds what the server would refuse, so that the author
// can fix everything in one go.
v1::PublishResponse AllRefusals(Session& session, v1::PublishRequest header,
                                const authoring::Tree& tree) {
  header.set_validate_only(true);
  header.clear_request_id();
  Attempt check(session, header);
  check.Run(tree, /*all_or_nothing=*/false).IgnoreError();
  v1::PublishResponse response = std::move(check).Results();
  auto& packages = *response.mutable_packages();
  packages.erase(std::stable_partition(packages.begin(), packages.end(), IsRefused),
                 packages.end());
  response.set_changed(false);
  return response;
}

absl::Status Send(Session& session, const v1::PublishRequest& header, const authoring::Tree& tree,
                  v1::PublishResponse& response) {
  return RetryWrite(session, header, [&] {
    Attempt attempt(session, header);
    absl::Status status = attempt.Run(tree, !header.keep_going());
    if (attempt.found_problems() && !header.keep_going()) {
      response = AllRefusals(session, header, tree);
      return Error(Code::kInvalidArgument, "nothing was published: a package could not be read");
    }
    response = std::move(attempt).Results();
    return status;
  });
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

  const authoring::Tree tree = authoring::FindPackages(arguments.operands);
  for (const authoring::Finding& warning : tree.warnings) console.PrintWarning(warning.Line());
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
