#include "tests/storage/faulty_disk.h"

#include <atomic>
#include <filesystem>
#include <fstream>
#include <limits>
#include <map>
#include <mutex>
#include <string>

#include <rocksdb/file_system.h>

namespace skilld::test {

using rocksdb::IODebugContext;
using rocksdb::IOOptions;
using rocksdb::IOStatus;

namespace {

void BlankSectors(const std::string& name, uint64_t begin, uint64_t end, std::mt19937& random) {
  constexpr uint64_t kSector = 512;
  std::fstream file(name, std::ios::in | std::ios::out | std::ios::binary);
  for (uint64_t at = begin, next = 0; at < end; at = next) {
    next = std::min(end, (at / kSector + 1) * kSector);
    if (random() % 4 != 0) continue;
    file.seekp(static_cast<std::streamoff>(at)) << std::string(next - at, '\0');
  }
}

}  // namespace

class FaultyDisk::FileSystem : public rocksdb::FileSystemWrapper {
 public:
  FileSystem() : FileSystemWrapper(rocksdb::FileSystem::Default()) {}

  const char* Name() const override { return "FaultyDisk"; }

  IOStatus NewWritableFile(const std::string& name, const rocksdb::FileOptions& options,
                           std::unique_ptr<rocksdb::FSWritableFile>* file,
                           IODebugContext* debug) override {
    if (!Powered()) return NoPower();
    IOStatus status = target()->NewWritableFile(name, options, file, debug);
    if (!status.ok()) return status;
    const std::scoped_lock lock(mutex_);
    *file =
        std::make_unique<File>(*this, std::move(*file), synced_[name] = std::make_shared<Size>());
    return status;
  }

  IOStatus RenameFile(const std::string& from, const std::string& to, const IOOptions& options,
                      IODebugContext* debug) override {
    if (!Powered()) return NoPower();
    const std::scoped_lock lock(mutex_);
    if (auto entry = synced_.extract(from)) synced_[to] = entry.mapped();
    return target()->RenameFile(from, to, options, debug);
  }

  IOStatus DeleteFile(const std::string& name, const IOOptions& options,
                      IODebugContext* debug) override {
    return Powered() ? target()->DeleteFile(name, options, debug) : NoPower();
  }

  IOStatus GetFreeSpace(const std::string&, const IOOptions&, uint64_t* free,
                        IODebugContext*) override {
    *free = free_bytes;
    return IOStatus::OK();
  }

  void CutUnsyncedBytes(std::mt19937& random) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [name, synced] : synced_) {
      if (!std::filesystem::exists(name)) continue;
      const uint64_t size = std::filesystem::file_size(name);
      // Only a file that is written in place can keep its size and lose what is inside.
      if (name.ends_with(".log") && random() % 2 == 0) {
        BlankSectors(name, *synced, size, random);
        continue;
      }
      std::uniform_int_distribution<uint64_t> anywhere(*synced, size);
      std::filesystem::resize_file(name, random() % 2 == 0 ? synced->load() : anywhere(random));
    }
    synced_.clear();
  }

  std::atomic<int64_t> operations_left = std::numeric_limits<int64_t>::max();
  std::atomic<uint64_t> free_bytes = uint64_t{1} << 40U;

 private:
  using Size = std::atomic<uint64_t>;

  class File : public rocksdb::FSWritableFileOwnerWrapper {
   public:
    File(FileSystem& disk, std::unique_ptr<FSWritableFile> file, std::shared_ptr<Size> synced)
        : FSWritableFileOwnerWrapper(std::move(file)), disk_(disk), synced_(std::move(synced)) {}

    IOStatus Append(const rocksdb::Slice& data, const IOOptions& options,
                    IODebugContext* debug) override {
      if (!disk_.Powered()) return NoPower();
      written_ += data.size();
      return target()->Append(data, options, debug);
    }
    IOStatus Append(const rocksdb::Slice& data, const IOOptions& options,
                    const rocksdb::DataVerificationInfo&, IODebugContext* debug) override {
      return Append(data, options, debug);
    }
    IOStatus Sync(const IOOptions&, IODebugContext*) override {
      if (!disk_.Powered()) return NoPower();
      *synced_ = written_.load();
      return IOStatus::OK();
    }
    IOStatus Fsync(const IOOptions& options, IODebugContext* debug) override {
      return Sync(options, debug);
    }

   private:
    FileSystem& disk_;
    std::shared_ptr<Size> synced_;
    Size written_ = 0;
  };

  bool Powered() { return operations_left-- > 0; }
  static IOStatus NoPower() { return IOStatus::IOError("no power"); }

  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Size>> synced_;
};

FaultyDisk::FaultyDisk()
    : file_system_(std::make_shared<FileSystem>()), env_(rocksdb::NewCompositeEnv(file_system_)) {}

void FaultyDisk::LosePowerAfter(int operations) { file_system_->operations_left = operations; }

void FaultyDisk::Reboot(std::mt19937& random) {
  file_system_->CutUnsyncedBytes(random);
  file_system_->operations_left = std::numeric_limits<int64_t>::max();
}

void FaultyDisk::SetFreeBytes(uint64_t bytes) { file_system_->free_bytes = bytes; }

}  // namespace skilld::test
