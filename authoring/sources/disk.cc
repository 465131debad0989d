#include "authoring/sources/disk.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include <absl/cleanup/cleanup.h>

#include "authoring/findings.h"
#include "authoring/text.h"

namespace skilld::authoring {
namespace {

namespace fs = std::filesystem;

absl::Status Failure(std::error_code error = {errno, std::generic_category()}) {
  return absl::InvalidArgumentError(error.message());
}

// Not every file system gives the type with the name.
unsigned char TypeOf(const dirent& entry, const std::string& folder) {
  if (entry.d_type != DT_UNKNOWN) return entry.d_type;
  struct stat info{};
  return lstat(Locate(folder, entry.d_name).c_str(), &info) == 0 ? IFTODT(info.st_mode)
                                                                 : entry.d_type;
}

class DiskVolume final : public Volume {
 public:
  absl::StatusOr<std::vector<FolderEntry>> List(const std::string& folder) const override {
    DIR* stream = opendir(folder.c_str());
    if (stream == nullptr) return Failure();
    const absl::Cleanup closer = [stream] { closedir(stream); };
    std::vector<FolderEntry> entries;
    while (true) {
      errno = 0;
      const dirent* entry = readdir(stream);
      if (entry == nullptr) break;
      if (IsOneOf(entry->d_name, {".", ".."})) continue;
      const unsigned char type = TypeOf(*entry, folder);
      entries.push_back({entry->d_name, type == DT_LNK, type == DT_DIR});
    }
    if (errno != 0) return Failure();
    return entries;
  }

  absl::StatusOr<FileFacts> Stat(const std::string& path) const override {
    struct stat info{};
    if (stat(path.c_str(), &info) != 0) return Failure();
    if (S_ISDIR(info.st_mode)) return FileFacts{FileFacts::Type::kFolder};
    if (!S_ISREG(info.st_mode)) return FileFacts{FileFacts::Type::kOther};
    return FileFacts{FileFacts::Type::kFile, static_cast<size_t>(info.st_size),
                     (info.st_mode & S_IXUSR) != 0};
  }

  absl::StatusOr<std::string> Canonical(const std::string& path) const override {
    std::error_code error;
    std::string target = fs::canonical(path, error);
    if (error) return Failure(error);
    return target;
  }

  absl::StatusOr<std::string> Read(const std::string& path, size_t max_bytes) const override {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return Failure();
    const absl::Cleanup closer = [file] { close(file); };
    std::string bytes(max_bytes, '\0');
    size_t size = 0;
    while (size < max_bytes) {
      const ssize_t got = read(file, bytes.data() + size, max_bytes - size);
      if (got == 0) break;
      if (got < 0 && errno != EINTR) return Failure();
      if (got > 0) size += got;
    }
    bytes.resize(size);
    return bytes;
  }
};

}  // namespace

std::shared_ptr<const Volume> Disk() {
  static const auto kDisk = std::make_shared<const DiskVolume>();
  return kDisk;
}

}  // namespace skilld::authoring
