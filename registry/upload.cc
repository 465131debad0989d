#include "registry/upload.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_replace.h>

#include "authoring/reader.h"
#include "proto/digest.h"
#include "proto/limits.h"
#include "proto/names.h"
#include "proto/status.h"
#include "registry/manifest.h"

namespace skilld::registry {
namespace {

// What a file costs in memory besides its path and content, so that empty ones count too.
constexpr size_t kFileOverhead = 256;
constexpr size_t kLocationBytes = 4096;

v1::FileInfo InfoOf(const authoring::File& file, const std::string& content) {
  v1::FileInfo info;
  info.set_path(file.path);
  info.set_digest(Digest(content));
  info.set_size_bytes(content.size());
  info.set_executable(file.executable);
  return info;
}

// Git's rule: a file with a zero byte is not text, and its line ends are never converted.
bool IsCrlfText(const std::string& content) {
  return content.find("\r\n") != std::string::npos && content.find('\0') == std::string::npos;
}

std::string AddBlob(Submission& submission, std::string content) {
  std::string digest = Digest(content);
  submission.blobs.emplace_back(digest, std::move(content));
  return digest;
}

void Fill(Submission& submission, authoring::ParsedPackage parsed) {
  v1::Version& info = *submission.version.mutable_info();
  std::vector<v1::FileInfo> files;
  std::vector<v1::FileInfo> with_lf;
  for (authoring::File& file : parsed.package.files) {
    files.push_back(InfoOf(file, file.content));
    with_lf.push_back(IsCrlfText(file.content)
                          ? InfoOf(file, absl::StrReplaceAll(file.content, {{"\r\n", "\n"}}))
                          : files.back());
    info.set_size_bytes(info.size_bytes() + file.content.size());
    submission.blobs.emplace_back(files.back().digest(), std::move(file.content));
  }
  info.set_name(parsed.skill.name());
  info.set_file_count(files.size());
  info.set_digest(AddBlob(submission, WriteManifest(files)));
  submission.version.set_text_digest(Digest(WriteManifest(with_lf)));
  submission.warnings = std::move(parsed.warnings);
  submission.definition_file = std::move(parsed.definition_file);
  if (!submission.number) submission.number = SemVer::Parse(parsed.skill.version());
  parsed.skill.clear_version();
  submission.version.set_definition(AddBlob(submission, parsed.skill.SerializeAsString()));
}

}  // namespace

absl::Status Upload::Add(v1::PublishRequest request) {
  google::protobuf::RepeatedPtrField<v1::FileChunk> chunks = std::move(*request.mutable_files());
  request.clear_files();
  done_ = request.done();
  if (!std::exchange(started_, true)) {
    options_ = std::move(request);
    options_.clear_done();
    forced_number_ = SemVer::Parse(options_.version());
    if (!options_.version().empty() && !forced_number_) {
      return Error(Code::kInvalidArgument, "{} is not a semantic version, such as 1.2.0",
                   Quote(options_.version()));
    }
  }
  for (v1::FileChunk& chunk : chunks) RETURN_IF_ERROR(AddChunk(chunk));
  if (!done_) return absl::OkStatus();
  FinishPackage();
  RefuseSharedNames();
  return submissions_.empty() ? Error(Code::kInvalidArgument, "the publish has no files")
                              : absl::OkStatus();
}

absl::Status Upload::AddChunk(v1::FileChunk& chunk) {
  if (!package_ || package_->location != chunk.package()) {
    RETURN_IF_ERROR(StartPackage(chunk.package()));
  }
  bytes_ += chunk.content().size();
  std::vector<authoring::File>& files = package_->files;
  if (!files.empty() && files.back().path == chunk.path()) {
    files.back().content += chunk.content();
  } else {
    bytes_ += chunk.path().size() + kFileOverhead;
    files.push_back({chunk.path(), std::move(*chunk.mutable_content()), chunk.executable()});
  }
  if (bytes_ > limits::kPublishBytes) {
    return Error(Code::kInvalidArgument,
                 "one publish takes up to {} MiB; publish the tree in parts",
                 limits::kPublishBytes / limits::kMiB);
  }
  return absl::OkStatus();
}

absl::Status Upload::StartPackage(const std::string& location) {
  FinishPackage();
  if (location.size() > kLocationBytes) {
    return Error(Code::kInvalidArgument, "the package folder {} is over {} bytes long",
                 Quote(location), kLocationBytes);
  }
  if (!locations_.insert(location).second) {
    return Error(Code::kInvalidArgument, "the files of package {} do not follow each other",
                 Quote(location));
  }
  if (locations_.size() > limits::kPublishPackages) {
    return Error(Code::kInvalidArgument,
                 "one publish takes up to {} packages; publish the tree in parts",
                 limits::kPublishPackages);
  }
  bytes_ += location.size();
  package_ = authoring::Package{location};
  return absl::OkStatus();
}

void Upload::FinishPackage() {
  if (!package_) return;
  Submission& submission = submissions_.emplace_back();
  submission.location = package_->location;
  submission.number = forced_number_;
  absl::StatusOr<authoring::ParsedPackage> parsed = authoring::ReadPackage(*std::move(package_));
  package_.reset();
  submission.refusal = parsed.status();
  if (!parsed.ok()) return;
  Fill(submission, *std::move(parsed));
  bytes_ += submission.blobs.back().second.size();  // YAML aliases can make it outgrow its file.
}

// Neither is published, since nothing says which of the two the author meant.
void Upload::RefuseSharedNames() {
  absl::flat_hash_map<std::string_view, Submission*> by_name;
  for (Submission& submission : submissions_) {
    if (!submission.refusal.ok()) continue;
    const std::string& name = submission.version.info().name();
    const auto [entry, is_new] = by_name.emplace(name, &submission);
    if (is_new) continue;
    const auto refuse = [&](Submission& one, const Submission& other) {
      one.refusal = Error(Code::kInvalidArgument, "{}: the name {} is also used by {}",
                          one.definition_file, name, other.definition_file);
    };
    refuse(submission, *entry->second);
    refuse(*entry->second, submission);
  }
}

}  // namespace skilld::registry
