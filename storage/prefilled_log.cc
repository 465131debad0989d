#include "storage/prefilled_log.h"

#include <string>
#include <utility>

#include <rocksdb/file_system.h>

#include "proto/limits.h"

namespace skilld::storage {
namespace {

using rocksdb::IODebugContext;
using rocksdb::IOOptions;
using rocksdb::IOStatus;

// A multiple of the log's block size, so that the zeros never end inside a record's header.
constexpr uint64_t kStepBytes = 256 * limits::kKiB;

class PrefilledLog final : public rocksdb::FSWritableFileOwnerWrapper {
 public:
  // Both are the same file.
  PrefilledLog(std::unique_ptr<FSWritableFile> log, std::unique_ptr<rocksdb::FSRandomRWFile> ahead)
      : FSWritableFileOwnerWrapper(std::move(log)), ahead_(std::move(ahead)) {}

  IOStatus Append(const rocksdb::Slice& data, const IOOptions& options,
                  IODebugContext* debug) override {
    IOStatus status = target()->Append(data, options, debug);
    if (!status.ok()) return status;
    written_ += data.size();
    if (written_ > filled_) {
      filled_ = (written_ / kStepBytes + 1) * kStepBytes;
      // Without the zeros, the log is only slower.
      ahead_->Write(written_, std::string(filled_ - written_, '\0'), options, debug)
          .PermitUncheckedError();
    }
    return status;
  }

  IOStatus Append(const rocksdb::Slice& data, const IOOptions& options,
                  const rocksdb::DataVerificationInfo& /*checksum*/,
                  IODebugContext* debug) override {
    return Append(data, options, debug);
  }

  // Starts the disk on the new bytes, so that it works while RocksDB updates its memory.
  IOStatus Flush(const IOOptions& options, IODebugContext* debug) override {
    IOStatus status = target()->Flush(options, debug);
    if (status.ok() && flushed_ < written_) {
      status = target()->RangeSync(flushed_, written_ - flushed_, options, debug);
    }
    flushed_ = written_;
    return status;
  }

  IOStatus Close(const IOOptions& options, IODebugContext* debug) override {
    target()->Truncate(written_, options, debug).PermitUncheckedError();
    return target()->Close(options, debug);
  }

 private:
  const std::unique_ptr<rocksdb::FSRandomRWFile> ahead_;
  uint64_t written_ = 0;
  uint64_t flushed_ = 0;
  uint64_t filled_ = 0;
};

class PrefillingFileSystem final : public rocksdb::FileSystemWrapper {
 public:
  using FileSystemWrapper::FileSystemWrapper;

  const char* Name() const override { return "PrefilledLogs"; }

  IOStatus NewWritableFile(const std::string& name, const rocksdb::FileOptions& options,
                           std::unique_ptr<rocksdb::FSWritableFile>* file,
                           IODebugContext* debug) override {
    IOStatus status = target()->NewWritableFile(name, options, file, debug);
    if (!status.ok() || !name.ends_with(".log")) return status;
    std::unique_ptr<rocksdb::FSRandomRWFile> ahead;
    status = target()->NewRandomRWFile(name, options, &ahead, debug);
    if (status.ok()) *file = std::make_unique<PrefilledLog>(std::move(*file), std::move(ahead));
    return status;
  }
};

}  // namespace

std::unique_ptr<rocksdb::Env> WithPrefilledLogs(rocksdb::Env& base) {
  return rocksdb::NewCompositeEnv(std::make_shared<PrefillingFileSystem>(base.GetFileSystem()));
}

}  // namespace skilld::storage
