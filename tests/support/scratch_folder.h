#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace skilld::test {

// An empty folder that is removed with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

  // Writes a file, making its folders, and returns its full path.
  std::filesystem::path Write(const std::filesystem::path& relative,
                              std::string_view content) const;

 private:
  std::filesystem::path path_;
};

std::string ReadFile(const std::filesystem::path& path);

// Whether any file in `folder` has `text`. It looks again if files come or go meanwhile.
bool FolderHolds(const std::filesystem::path& folder, std::string_view text);

// The folder of public test data: $SKILLD_TEST_DATA, or `shared/data` beside the checkout. Tests
// that need it skip when it is missing.
std::filesystem::path PublicData();

}  // namespace skilld::test
