#pragma once

#include <cstdint>
#include <memory>
#include <random>

#include <rocksdb/env.h>

namespace skilld::test {

// The real file system, with a power switch and a size that tests control. Killing a process loses
// nothing that it wrote, so only this shows that commits are synced.
class FaultyDisk {
 public:
  FaultyDisk();

  rocksdb::Env* env() { return env_.get(); }

  // Every operation that changes a file fails after this many more.
  void LosePowerAfter(int operations);

  // Cuts each file somewhere in its unsynced end, or blanks sectors of that end, and switches the
  // power back on. Close the store first.
  void Reboot(std::mt19937& random);

  // What the disk says is free.
  void SetFreeBytes(uint64_t bytes);

 private:
  class FileSystem;

  std::shared_ptr<FileSystem> file_system_;
  std::unique_ptr<rocksdb::Env> env_;
};

}  // namespace skilld::test
