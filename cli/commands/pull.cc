#include "cli/commands/commands.h"
#include "cli/json.h"
#include "cli/package_folder.h"
#include "cli/version_name.h"
#include "cli/wording.h"
#include "proto/digest.h"
#include "proto/limits.h"
#include "proto/names.h"

namespace skilld::cli {
namespace {

using Files = std::vector<authoring::File>;

constexpr Flag kToFlag{"--to", "DIR", "A new or empty folder, which becomes the package's root"};

absl::Status Damaged(std::string_view what) {
  return Error(Code::kDataLoss, "the download is damaged, and nothing was written: {}", what);
}

// A package is small enough to be checked in memory before anything is written.
absl::StatusOr<Files> Download(Session& session, const v1::Version& version) {
  v1::FetchFilesRequest request;
  request.set_namespace_(session.settings().namespace_name);
  request.set_name(version.name());
  request.set_version(version.version());
  ASSIGN_OR_RETURN(const client::Connection* connection, session.Connect());
  const auto context = connection->NewContext(session.settings().transfer_timeout);
  const auto stream = connection->registry().FetchFiles(context.get(), request);
  Files files;
  size_t bytes = 0;
  for (v1::FetchFilesResponse part; stream->Read(&part);) {
    for (const v1::FileChunk& chunk : part.files()) {
      if (files.empty() || files.back().path != chunk.path()) {
        files.push_back({.path = chunk.path(), .executable = chunk.executable()});
      }
      files.back().content += chunk.content();
      bytes += chunk.content().size();
    }
    if (bytes > limits::kPackageBytes || files.size() > limits::kPackageFiles) {
      context->TryCancel();
      stream->Finish();
      return Damaged("it is larger than any package");
    }
    session.console().ShowProgress(
        fmt::format("Received {} of {}", Size(bytes), Size(version.size_bytes())));
  }
  RETURN_IF_ERROR(session.Explain(stream->Finish()));
  return files;
}

// Both lists are in order of path.
absl::Status Verify(const Files& files, const FileList& listed) {
  if (std::ssize(files) != listed.size()) {
    return Damaged(fmt::format("it has {}, not {}", Count(files.size(), "file"), listed.size()));
  }
  for (int i = 0; i < listed.size(); ++i) {
    if (files[i].path != listed[i].path() || Digest(files[i].content) != listed[i].digest()) {
      return Damaged(Quote(listed[i].path()) + " does not match its digest");
    }
  }
  return absl::OkStatus();
}

absl::Status Pull(Session& session, const Arguments& arguments) {
  if (!arguments.Has(kToFlag)) return UsageError("pull needs --to DIR");
  const std::string folder = arguments.Value(kToFlag);
  ASSIGN_OR_RETURN(const auto skill, GetSkill(session, arguments.operands.front()));
  const v1::Version& version = skill.version();
  ASSIGN_OR_RETURN(const bool present, AlreadyHolds(folder, skill.files()));
  if (!present) {
    ASSIGN_OR_RETURN(const Files files, Download(session, version));
    RETURN_IF_ERROR(Verify(files, skill.files()));
    RETURN_IF_ERROR(WritePackage(folder, files));
  }
  if (session.settings().json) return PrintJson(session.console(), skill);
  const std::string what =
      fmt::format("{} {} ({}, {})", version.name(), version.version(),
                  Count(version.file_count(), "file"), Size(version.size_bytes()));
  session.console().Print(present ? fmt::format("{} already holds {}", folder, what)
                                  : fmt::format("Pulled {} into {}", what, folder));
  return absl::OkStatus();
}

}  // namespace

Command PullCommand() {
  return {
      .name = "pull",
      .operands = {"NAME[@VERSION] --to DIR", 1, 1},
      .summary = "Download a version's files",
      .details = "With no version, pulls the stable one, or else the highest.",
      .examples = {"pull send-email --to send-email", "pull send-email@1.0.0 --to /tmp/old"},
      .flags = {kToFlag},
      .run = Pull,
  };
}

}  // namespace skilld::cli
