#include "storage/folder.h"

#include <limits>
#include <utility>

#include <absl/strings/numbers.h>
#include <rocksdb/env.h>

#include "proto/limits.h"
#include "proto/status.h"
#include "storage/database.h"

namespace skilld::storage {
namespace {

constexpr const char* kFormatFile = "FORMAT";
constexpr const char* kMarkFile = "ACKNOWLEDGED";
constexpr const char* kReserveFile = "RESERVE";
constexpr const char* kErasingFile = "ERASING";
constexpr uint64_t kReserveBytes = 4 * limits::kMiB;

// Always the same length, so that an update overwrites one sector in place.
std::string MarkText(uint64_t revision) { return fmt::format("{:020}\n", revision); }

absl::StatusOr<uint64_t> ReadNumber(rocksdb::Env& env, const std::filesystem::path& file) {
  std::string text;
  const rocksdb::Status status = rocksdb::ReadFileToString(&env, file, &text);
  if (!status.ok() && !status.IsPathNotFound()) return FromRocks(status);
  uint64_t number = 0;
  if (!absl::SimpleAtoi(text, &number)) {
    return Error(Code::kDataLoss, "{} is missing or garbled", file.string());
  }
  return number;
}

}  // namespace

absl::Status SyncFolder(rocksdb::Env& env, const std::filesystem::path& path) {
  std::unique_ptr<rocksdb::Directory> folder;
  RETURN_IF_ERROR(FromRocks(env.NewDirectory(path, &folder)));
  return FromRocks(folder->Fsync());
}

Folder::Folder(rocksdb::Env& env, std::filesystem::path path)
    : env_(&env), path_(std::move(path)) {}
Folder::Folder(Folder&&) noexcept = default;

Folder::~Folder() {
  if (mark_ != nullptr) mark_->Sync().PermitUncheckedError();
}

absl::Status Folder::Create(rocksdb::Env& env, const std::filesystem::path& path) {
  RETURN_IF_ERROR(FromRocks(rocksdb::WriteStringToFile(&env, MarkText(0), path / kMarkFile, true)));
  return FromRocks(rocksdb::WriteStringToFile(&env, fmt::format("{}\n", kFormatVersion),
                                              path / kFormatFile, true));
}

absl::StatusOr<Folder> Folder::Open(rocksdb::Env& env, const std::filesystem::path& path) {
  ASSIGN_OR_RETURN(const uint64_t format, ReadNumber(env, path / kFormatFile));
  if (format > kFormatVersion) {
    return Error(Code::kFailedPrecondition,
                 "the store in {} has format {}, and this skilld reads up to format {}\n"
                 "  run the newer skilld that wrote it",
                 path.string(), format, kFormatVersion);
  }
  Folder folder(env, path);
  ASSIGN_OR_RETURN(folder.acknowledged_, ReadNumber(env, path / kMarkFile));
  RETURN_IF_ERROR(FromRocks(env.NewRandomRWFile(path / kMarkFile, &folder.mark_, {})));
  uint64_t reserved = 0;
  folder.has_reserve_ =
      env.GetFileSize(path / kReserveFile, &reserved).ok() && reserved == kReserveBytes;
  return folder;
}

void Folder::Acknowledge(uint64_t revision) {
  // The commit is durable either way, and a mark that lags only detects less.
  mark_->Write(0, MarkText(revision)).PermitUncheckedError();
}

bool Folder::IsErasing() const { return env_->FileExists(path_ / kErasingFile).ok(); }

absl::Status Folder::SetErasing(bool erasing) {
  if (!erasing) return FromRocks(env_->DeleteFile(path_ / kErasingFile));
  RETURN_IF_ERROR(FromRocks(rocksdb::WriteStringToFile(env_, "", path_ / kErasingFile, true)));
  return SyncFolder(*env_, path_);
}

absl::Status Folder::RequireSpace(uint64_t bytes) {
  const uint64_t needed = bytes + (has_reserve_ ? 0 : kReserveBytes);
  if (const uint64_t free = FreeBytes(); free < needed) {
    return Error(Code::kResourceExhausted,
                 "the server's disk is full: {} KiB are free and this write needs {} KiB; nothing "
                 "was changed\n  reads, rollback and disable still work; free some space and retry",
                 free / limits::kKiB, needed / limits::kKiB);
  }
  if (!has_reserve_) {
    RETURN_IF_ERROR(FromRocks(rocksdb::WriteStringToFile(env_, std::string(kReserveBytes, '\0'),
                                                         path_ / kReserveFile, true)));
    has_reserve_ = true;
  }
  return absl::OkStatus();
}

void Folder::FreeSpace(uint64_t bytes) {
  if (FreeBytes() >= bytes) return;
  env_->DeleteFile(path_ / kReserveFile).PermitUncheckedError();
  has_reserve_ = false;
}

uint64_t Folder::FreeBytes() const {
  // Where the file system cannot say, the write itself finds out.
  uint64_t free = 0;
  return env_->GetFreeSpace(path_, &free).ok() ? free : std::numeric_limits<uint64_t>::max();
}

}  // namespace skilld::storage
