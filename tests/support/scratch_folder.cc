#include "tests/support/scratch_folder.h"

#include <cstdlib>
#include <fstream>
#include <set>
#include <sstream>

namespace skilld::test {

namespace fs = std::filesystem;

ScratchFolder::ScratchFolder() {
  std::string name = fs::temp_directory_path() / "skilld-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) std::abort();
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path ScratchFolder::Write(const fs::path& relative, std::string_view content) const {
  fs::path file = path_ / relative;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << content;
  return file;
}

std::string ReadFile(const fs::path& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

bool FolderHolds(const fs::path& folder, std::string_view text) {
  const auto list = [&] { return std::set<fs::path>(fs::directory_iterator(folder), {}); };
  for (std::set<fs::path> files, next = list(); files != next; next = list()) {
    files = next;
    for (const fs::path& file : files) {
      if (ReadFile(file).find(text) != std::string::npos) return true;
    }
  }
  return false;
}

fs::path PublicData() {
  const char* set = std::getenv("SKILLD_TEST_DATA");
  return set != nullptr ? set : fs::path(SKILLD_SOURCE_DIR).parent_path() / "shared/data";
}

}  // namespace skilld::test
