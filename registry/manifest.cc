#include "registry/manifest.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include "proto/status.h"

namespace skilld::registry {

std::string WriteManifest(std::span<const v1::FileInfo> files) {
  std::string manifest;
  for (const v1::FileInfo& file : files) {
    manifest += fmt::format("{} {} {} {}\n", file.digest(), file.size_bytes(),
                            file.executable() ? 'x' : '-', file.path());
  }
  return manifest;
}

absl::StatusOr<std::vector<v1::FileInfo>> LoadManifest(const storage::Store& store,
                                                       const std::string& digest) {
  ASSIGN_OR_RETURN(const std::string manifest, store.GetBlob(digest));
  std::vector<v1::FileInfo> files;
  for (const absl::string_view line : absl::StrSplit(manifest, '\n', absl::SkipEmpty())) {
    const std::vector<std::string> fields = absl::StrSplit(line, absl::MaxSplits(' ', 3));
    uint64_t size = 0;
    if (fields.size() != 4 || !absl::SimpleAtoi(fields[1], &size)) {
      return Error(Code::kDataLoss, "a stored file list cannot be read");
    }
    v1::FileInfo& file = files.emplace_back();
    file.set_digest(fields[0]);
    file.set_size_bytes(size);
    file.set_executable(fields[2] == "x");
    file.set_path(fields[3]);
  }
  return files;
}

}  // namespace skilld::registry
