#include "registry/upload.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_replace.h>

#include "authoring/reader.h"
#include "proto/digest.h"
#include "proto/limits.h"
#include "proto/names.h"
#include "proto/status.h"
#include "registry/manifest.h"
#include "router/cycles.h"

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

// Takes apart what it is given.
std::string ContentDigest(v1::Skill& skill, std::vector<v1::FileInfo> with_lf,
                          const std::vector<std::string>& parsed_paths) {
  const absl::flat_hash_set<std::string_view> parsed(parsed_paths.begin(), parsed_paths.end());
  std::erase_if(with_lf, [&](const v1::FileInfo& file) { return parsed.contains(file.path()); });
  skill.clear_test_cases();
  skill.clear_changelog();
  return Digest(WriteManifest(with_lf) + '\n' + skill.SerializeAsString());
}

// The version and the switch are no part of what is stored.
std::string EntryDigest(v1::LibraryEntry entry) {
  entry.clear_package();
  entry.clear_version();
  entry.clear_disabled();
  return entry.ByteSizeLong() == 0 ? "" : Digest(entry.SerializeAsString());
}

void Fill(Submission& submission, authoring::ParsedPackage parsed) {
  v1::Version& info = *submission.version.mutable_info();
  std::vector<v1::FileInfo> files;
  std::vector<v1::FileInfo> with_lf;
  bool converted = false;
  for (authoring::File& file : parsed.package.files) {
    files.push_back(InfoOf(file, file.content));
    with_lf.push_back(IsCrlfText(file.content)
                          ? InfoOf(file, absl::StrReplaceAll(file.content, {{"\r\n", "\n"}}))
                          : files.back());
    converted |= with_lf.back().size_bytes() != file.content.size();
    info.set_size_bytes(info.size_bytes() + file.content.size());
    submission.blobs.emplace_back(files.back().digest(), std::move(file.content));
  }
  info.set_name(parsed.skill.name());
  info.set_file_count(files.size());
  info.set_digest(AddBlob(submission, WriteManifest(files)));
  submission.version.set_text_digest(converted ? Digest(WriteManifest(with_lf)) : info.digest());
  submission.warnings = std::move(parsed.warnings);
  submission.definition_file = std::move(parsed.definition_file);
  if (!submission.number) submission.number = SemVer::Parse(parsed.skill.version());
  parsed.skill.clear_version();
  submission.version.set_definition(AddBlob(submission, parsed.skill.SerializeAsString()));
  *submission.version.mutable_dependencies() = parsed.skill.dependencies();
  submission.version.set_replaces(parsed.skill.replaces());
  submission.version.set_content_digest(
      ContentDigest(parsed.skill, std::move(with_lf), parsed.parsed_paths));
}

}  // namespace

absl::Status Upload::Add(v1::PublishRequest request) {
  google::protobuf::RepeatedPtrField<v1::FileChunk> chunks = std::move(*request.mutable_files());
  request.clear_files();
  for (v1::LibraryEntry& entry : *request.mutable_entries()) {
    bytes_ += entry.SpaceUsedLong() + entry.package().size();
    entries_[entry.package()].Swap(&entry);
  }
  request.clear_entries();
  RETURN_IF_ERROR(CheckSize());
  done_ = request.done();
  if (!std::exchange(started_, true)) RETURN_IF_ERROR(TakeOptions(std::move(request)));
  for (v1::FileChunk& chunk : chunks) RETURN_IF_ERROR(AddChunk(chunk));
  if (!done_) return absl::OkStatus();
  FinishPackage();
  RefuseSharedNames();
  RefuseCycles();
  return submissions_.empty() ? Error(Code::kInvalidArgument, "the publish has no files")
                              : absl::OkStatus();
}

absl::Status Upload::TakeOptions(v1::PublishRequest request) {
  options_ = std::move(request);
  options_.clear_done();
  if (options_.has_apply() && (options_.release() || !options_.version().empty())) {
    return Error(Code::kInvalidArgument, "an apply takes neither `release` nor `version`");
  }
  if (options_.has_apply()) options_.set_keep_going(true);
  forced_number_ = SemVer::Parse(options_.version());
  if (options_.version().empty() || forced_number_) return absl::OkStatus();
  return Error(Code::kInvalidArgument, "{} is not a semantic version, such as 1.2.0",
               Quote(options_.version()));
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
  return CheckSize();
}

absl::Status Upload::CheckSize() const {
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
  if (auto entry = entries_.extract(location)) package_->entry = std::move(entry.mapped());
  return absl::OkStatus();
}

void Upload::FinishPackage() {
  if (!package_) return;
  Submission& submission = submissions_.emplace_back();
  submission.location = package_->location;
  submission.number = forced_number_;
  submission.turned_off = package_->entry.disabled();
  submission.version.set_entry_digest(EntryDigest(package_->entry));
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
    const std::string& name = submission.name();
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

void Upload::RefuseCycles() {
  absl::flat_hash_map<std::string, Submission*> by_name;
  std::vector<std::string> roots;
  for (Submission& submission : submissions_) {
    if (!submission.refusal.ok() || submission.version.dependencies().empty()) continue;
    roots.push_back(submission.name());
    by_name[submission.name()] = &submission;
  }
  const auto needs = [&](const std::string& name) {
    std::vector<std::string> names;
    if (const auto found = by_name.find(name); found != by_name.end()) {
      for (const auto& need : found->second->version.dependencies()) names.push_back(need.name());
    }
    return names;
  };
  for (const router::Cycle& cycle : router::FindCycles(roots, needs)) {
    const std::string words = router::DescribeCycle(cycle);
    for (const std::string& name : cycle) {
      Submission& member = *by_name[name];
      member.refusal = Error(Code::kInvalidArgument, "{}: {}", member.definition_file, words);
    }
  }
}

}  // namespace skilld::registry
