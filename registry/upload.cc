#include "registry/upload.h"

#include <algorithm>
#include <atomic>
#include <thread>
#include <utility>

#include "proto/limits.h"
#include "proto/names.h"
#include "proto/status.h"
#include "router/cycles.h"

namespace skilld::registry {
namespace {

// What a file costs in memory besides its path and content, so that empty ones count too.
constexpr size_t kFileOverhead = 256;
constexpr size_t kLocationBytes = 4096;
constexpr size_t kMostReaders = 4;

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
  // Until the end, the last package may have more files to come.
  ReadPackages(done_ || packages_.empty() ? packages_.size() : packages_.size() - 1);
  RETURN_IF_ERROR(CheckSize());
  if (!done_) return absl::OkStatus();
  RefuseSharedNames();
  RefuseRivals();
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
  if (packages_.empty() || packages_.back().location != chunk.package()) {
    RETURN_IF_ERROR(StartPackage(chunk.package()));
  }
  bytes_ += chunk.content().size();
  std::vector<authoring::File>& files = packages_.back().files;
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
  authoring::Package& package = packages_.emplace_back(authoring::Package{location});
  if (auto entry = entries_.extract(location)) package.entry = std::move(entry.mapped());
  return absl::OkStatus();
}

// Parsing YAML is most of what a publish costs, so it takes the cores that there are.
void Upload::ReadPackages(size_t count) {
  const size_t first = submissions_.size();
  submissions_.resize(first + count);
  std::atomic<size_t> next = 0;
  std::atomic<size_t> bytes = bytes_;
  const auto read = [&] {
    for (size_t i = next++; i < count && bytes <= limits::kPublishBytes; i = next++) {
      Submission& submission = submissions_[first + i];
      submission = Submission::Of(std::move(packages_[i]), forced_number_);
      // YAML aliases can make a definition far larger than its file.
      if (submission.refusal.ok()) bytes += submission.blobs.back().second.size();
    }
  };
  const size_t readers =
      std::min<size_t>({count, kMostReaders, std::thread::hardware_concurrency()});
  std::vector<std::jthread> helpers;
  for (size_t i = 1; i < readers; ++i) helpers.emplace_back(read);
  read();
  helpers.clear();
  packages_.erase(packages_.begin(), packages_.begin() + static_cast<std::ptrdiff_t>(count));
  bytes_ = bytes;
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

void Upload::RefuseRivals() {
  absl::flat_hash_map<std::string_view, Submission*> by_old_name;
  for (Submission& submission : submissions_) {
    const std::string& old_name = submission.version.replaces();
    if (!submission.refusal.ok() || old_name.empty() || submission.turned_off) continue;
    const auto [entry, is_new] = by_old_name.emplace(old_name, &submission);
    if (is_new) continue;
    submission.refusal = entry->second->refusal =
        Error(Code::kInvalidArgument, "{}: {} and {} both replace {}; only one can",
              submission.definition_file, entry->second->name(), submission.name(), old_name);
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
