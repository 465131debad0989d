#include "server/data_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <utility>

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <openssl/rand.h>

#include "client/endpoint.h"
#include "proto/status.h"

namespace skilld::server {
namespace {

namespace fs = std::filesystem;

constexpr size_t kShortestToken = 16;

absl::Status SystemError(std::string_view what, const fs::path& path,
                         std::error_code error = {errno, std::generic_category()}) {
  return Error(Code::kFailedPrecondition, "cannot {} {}: {}", what, path.string(), error.message());
}

}  // namespace

DataFolder::DataFolder(fs::path path, int descriptor)
    : path_(std::move(path)), descriptor_(descriptor) {}

DataFolder::~DataFolder() { close(descriptor_); }

fs::path DataFolder::token_path() const { return path_ / client::kAdminTokenFile; }

absl::StatusOr<std::unique_ptr<DataFolder>> DataFolder::Open(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) return SystemError("make the data folder", path, error);
  const int descriptor = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return SystemError("open the data folder", path);
  std::unique_ptr<DataFolder> folder(new DataFolder(path, descriptor));

  if (flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) return SystemError("lock the data folder", path);
    return Error(Code::kFailedPrecondition,
                 "the data folder {} is already in use by another skilld\n"
                 "  stop that one, or give this one its own --data-dir",
                 path.string());
  }
  if (!fs::exists(folder->token_path(), error) && !error) RETURN_IF_ERROR(folder->WriteNewToken());
  RETURN_IF_ERROR(folder->ReadToken());
  return folder;
}

absl::Status DataFolder::WriteNewToken() const {
  std::array<char, 32> secret{};
  if (RAND_bytes(reinterpret_cast<unsigned char*>(secret.data()), secret.size()) != 1) {
    return Error(Code::kInternal, "the system gave no random bytes for the admin token");
  }
  const std::string line = "skd_" + absl::BytesToHexString({secret.data(), secret.size()}) + "\n";

  // Renamed into place, so that neither a crash nor a client sees half a token.
  const fs::path draft = token_path().string() + ".new";
  unlink(draft.c_str());
  const int file = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (file < 0) return SystemError("write", draft);
  const bool written = std::cmp_equal(write(file, line.data(), line.size()), line.size()) &&
                       fsync(file) == 0 && rename(draft.c_str(), token_path().c_str()) == 0 &&
                       fsync(descriptor_) == 0;
  absl::Status status = written ? absl::OkStatus() : SystemError("write", token_path());
  close(file);
  return status;
}

absl::Status DataFolder::ReadToken() {
  std::ifstream file(token_path());
  if (!file) return SystemError("read", token_path());
  file >> admin_token_;
  if (admin_token_.size() >= kShortestToken &&
      std::ranges::all_of(admin_token_, absl::ascii_isgraph)) {
    return absl::OkStatus();
  }
  return Error(Code::kFailedPrecondition,
               "{} does not start with a token of {} or more visible ASCII characters\n"
               "  delete it, and the next start makes a new one",
               token_path().string(), kShortestToken);
}

}  // namespace skilld::server
