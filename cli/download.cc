#include "cli/download.h"

#include "cli/wording.h"
#include "proto/digest.h"
#include "proto/limits.h"
#include "proto/names.h"

namespace skilld::cli {
namespace {

using Files = std::vector<authoring::File>;

absl::Status Damaged(std::string_view what) {
  return Error(Code::kDataLoss, "the download is damaged, and nothing was written: {}", what);
}

// A package is small enough to be checked in memory before anything is written.
absl::StatusOr<Files> Receive(Session& session, const v1::Version& version,
                              const FileList& wanted) {
  auto request = session.NewRequest<v1::FetchFilesRequest>();
  request.set_name(version.name());
  request.set_version(version.version());
  for (const v1::FileInfo& file : wanted) request.add_paths(file.path());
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

}  // namespace

absl::StatusOr<Files> Download(Session& session, const v1::Version& version,
                               const FileList& wanted) {
  if (wanted.empty()) return Files();  // To the server, no paths means all.
  ASSIGN_OR_RETURN(Files files, Receive(session, version, wanted));
  RETURN_IF_ERROR(Verify(files, wanted));
  return files;
}

}  // namespace skilld::cli
