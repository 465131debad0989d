#include "registry/submission.h"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_replace.h>

#include "authoring/reader.h"
#include "proto/digest.h"
#include "proto/status.h"
#include "registry/manifest.h"

namespace skilld::registry {
namespace {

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

Submission Submission::Of(authoring::Package package, const std::optional<SemVer>& number) {
  Submission submission{
      .location = package.location, .number = number, .turned_off = package.entry.disabled()};
  submission.version.set_entry_digest(EntryDigest(package.entry));
  absl::StatusOr<authoring::ParsedPackage> parsed = authoring::ReadPackage(std::move(package));
  submission.refusal = parsed.status();
  if (parsed.ok()) Fill(submission, *std::move(parsed));
  return submission;
}

absl::Status StillThere(const Submission& submission, const std::string& old_name) {
  return Error(Code::kFailedPrecondition, "{}: {} replaces {}, which is still in the library",
               submission.definition_file, submission.name(), old_name);
}

}  // namespace skilld::registry
