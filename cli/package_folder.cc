#include "cli/package_folder.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <fstream>

#include <absl/cleanup/cleanup.h>
#include <absl/container/flat_hash_map.h>

#include "authoring/paths.h"
#include "cli/write.h"
#include "proto/digest.h"
#include "proto/status.h"

namespace skilld::cli {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void ThrowErrno() { throw std::system_error(errno, std::generic_category()); }

bool Matches(const fs::directory_entry& entry, const v1::FileInfo& file) {
  const fs::file_status status = entry.symlink_status();
  const bool executable = (status.permissions() & fs::perms::owner_exec) != fs::perms::none;
  if (!fs::is_regular_file(status) || executable != file.executable()) return false;
  if (entry.file_size() != file.size_bytes()) return false;
  std::string content(file.size_bytes(), '\0');
  std::ifstream(entry.path(), std::ios::binary).read(content.data(), std::ssize(content));
  return Digest(content) == file.digest();
}

bool HoldsExactly(const fs::path& folder, const FileList& files) {
  absl::flat_hash_map<std::string, const v1::FileInfo*> missing;
  for (const v1::FileInfo& file : files) missing[(folder / file.path()).native()] = &file;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (fs::is_directory(entry.symlink_status())) continue;
    const auto expected = missing.extract(entry.path().native());
    if (expected.empty() || !Matches(entry, *expected.mapped())) return false;
  }
  return missing.empty();
}

void WriteFile(const fs::path& root, const authoring::File& file) {
  const fs::path path = root / file.path;
  fs::create_directories(path.parent_path());
  const int descriptor =
      open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL, file.executable ? 0777 : 0666);
  if (descriptor < 0) ThrowErrno();
  absl::Cleanup close_file = [descriptor] { close(descriptor); };
  for (std::string_view rest = file.content; !rest.empty();) {
    const ssize_t written = write(descriptor, rest.data(), rest.size());
    if (written < 0) ThrowErrno();
    rest.remove_prefix(written);
  }
  // A network file system may report a full disk only here.
  std::move(close_file).Cancel();
  if (close(descriptor) != 0) ThrowErrno();
}

// Renaming onto an existing folder would fail on a mount point and strand a shell that is in it, so
// its entries are moved one by one, and back again on a failure.
void MoveEntries(const fs::path& from, const fs::path& to) {
  const std::vector<fs::path> entries{fs::directory_iterator(from), fs::directory_iterator()};
  std::vector<fs::path> moved;
  absl::Cleanup undo = [&] {
    for (const fs::path& entry : moved) std::rename((to / entry.filename()).c_str(), entry.c_str());
  };
  for (const fs::path& entry : entries) {
    const fs::path target = to / entry.filename();
    if (fs::exists(fs::symlink_status(target))) {
      throw std::system_error(std::make_error_code(std::errc::file_exists));
    }
    fs::rename(entry, target);
    moved.push_back(entry);
  }
  std::move(undo).Cancel();
}

void StageAndMove(fs::path folder, std::span<const authoring::File> files) {
  if (!folder.has_filename()) folder = folder.parent_path();
  const bool exists = fs::exists(folder);
  const fs::path stage = (exists ? folder : folder.parent_path()) / (".skillctl-" + RandomId());
  const absl::Cleanup remove_stage = [&] {
    std::error_code ignored;
    fs::remove_all(stage, ignored);
  };
  fs::create_directories(stage);
  for (const authoring::File& file : files) WriteFile(stage, file);
  if (exists) {
    MoveEntries(stage, folder);
  } else {
    fs::rename(stage, folder);
  }
}

}  // namespace

absl::StatusOr<bool> AlreadyHolds(const fs::path& folder, const FileList& files) try {
  if (!fs::exists(fs::symlink_status(folder))) return false;
  if (!fs::is_directory(folder)) {
    return Error(Code::kFailedPrecondition, "{} exists and is not a folder", folder.native());
  }
  if (fs::is_empty(folder)) return false;
  if (HoldsExactly(folder, files)) return true;
  return Error(Code::kFailedPrecondition,
               "{} is not empty, and pull never overwrites files\n"
               "  name a new or empty folder with --to",
               folder.native());
} catch (const std::system_error& error) {
  return Error(Code::kFailedPrecondition, "cannot read {}: {}", folder.native(),
               error.code().message());
}

absl::Status WritePackage(const fs::path& folder, std::span<const authoring::File> files) try {
  for (const authoring::File& file : files) {
    RETURN_IF_ERROR(authoring::CheckPath(folder.native(), file.path));
  }
  // Writing takes a moment and ends the command, so it is left to finish or clean up.
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGXFSZ}) std::signal(signal, SIG_IGN);
  StageAndMove(folder, files);
  return absl::OkStatus();
} catch (const std::system_error& error) {
  return Error(Code::kFailedPrecondition, "cannot write to {}: {}", folder.native(),
               error.code().message());
}

}  // namespace skilld::cli
