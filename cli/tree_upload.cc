#include "cli/tree_upload.h"

#include <absl/container/flat_hash_map.h>

#include "cli/upload.h"
#include "cli/wording.h"
#include "cli/write.h"
#include "proto/names.h"

namespace skilld::cli {
namespace {

using Package = v1::PublishResponse::Package;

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

}  // namespace

authoring::Tree FindPackagesAndWarn(Console& console, std::span<const std::string> paths) {
  authoring::Tree tree = authoring::FindPackages(paths);
  for (const authoring::Finding& warning : tree.warnings) console.PrintWarning(warning.Line());
  return tree;
}

TreeUpload UploadTree(Session& session, const v1::PublishRequest& header,
                      const authoring::Tree& tree, IfUnreadable if_unreadable) {
  const bool all_or_nothing = if_unreadable == IfUnreadable::kGiveUp;
  TreeUpload upload;
  upload.status = RetryWrite(session, header, [&] {
    Attempt attempt(session, header);
    absl::Status status = attempt.Run(tree, all_or_nothing);
    upload.gave_up = all_or_nothing && attempt.found_problems();
    upload.response = std::move(attempt).Results();
    return status;
  });
  return upload;
}

}  // namespace skilld::cli
