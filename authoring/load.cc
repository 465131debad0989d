#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <iterator>
#include <memory>
#include <utility>

#include <fmt/format.h>

#include "authoring/disk.h"
#include "authoring/findings.h"
#include "authoring/left_out.h"
#include "authoring/paths.h"
#include "authoring/tree.h"
#include "proto/limits.h"
#include "proto/status.h"

namespace skilld::authoring {
namespace {

namespace fs = std::filesystem;

// A few links can spell millions of empty folders, which no limit on files would stop.
constexpr size_t kMaxEntries = 8 * limits::kPackageFiles;

std::error_code LastError() { return {errno, std::generic_category()}; }

// A file that is yet to be read.
struct Listed {
  std::string path;
  fs::path real;
  size_t size = 0;
  bool executable = false;
};

// Lists a package's files and checks them against the limits, without opening any.
class Lister {
 public:
  Lister(const PackageFolder& source, Warnings& warnings)
      : source_(source), warnings_(warnings), budget_(source.location) {}

  absl::StatusOr<std::vector<Listed>> List() && {
    RETURN_IF_ERROR(AddFolder(source_.folder, ""));
    return std::move(files_);
  }

 private:
  absl::Status AddFolder(const fs::path& folder, const std::string& path) {
    ASSIGN_OR_RETURN(const auto entries, ListFolder(folder, Shown(path)));
    entries_ += entries.size();
    if (entries_ > kMaxEntries) {
      return Refusal({source_.location},
                     fmt::format("has more than {} files and folders", kMaxEntries));
    }
    open_folders_.push_back(folder);
    for (const FolderEntry& entry : entries) {
      RETURN_IF_ERROR(AddEntry(folder / entry.name, Locate(path, entry.name), entry.is_link));
    }
    open_folders_.pop_back();
    return absl::OkStatus();
  }

  absl::Status AddEntry(fs::path real, const std::string& path, bool is_link) {
    if (IsSecretPath(path)) return LeaveOut(path, kSecretLeftOut);
    RETURN_IF_ERROR(CheckPath(source_.location, path));
    if (is_link) {
      ASSIGN_OR_RETURN(real, FollowLink(real, source_.tree, Shown(path)));
      RETURN_IF_ERROR(CheckNoCycle(real, path));
      // Another name does not make .env or .git/config fit to publish.
      const std::string target = real.lexically_relative(source_.folder);
      if (IsSecretPath(target)) return LeaveOut(path, kSecretLeftOut);
      if (IsClutter(target)) return LeaveOut(path, "left out, as is what it links to");
    }
    struct stat info{};
    if (stat(real.c_str(), &info) != 0) return Unreadable(Shown(path), LastError());
    if (S_ISDIR(info.st_mode)) return AddFolder(real, path);
    if (!S_ISREG(info.st_mode)) return LeaveOut(path, "left out, since it is not a regular file");
    const auto size = static_cast<size_t>(info.st_size);
    files_.push_back({path, std::move(real), size, (info.st_mode & S_IXUSR) != 0});
    return budget_.Add(path, size);
  }

  absl::Status CheckNoCycle(const fs::path& target, const std::string& path) const {
    const auto leads_back = [&](const fs::path& folder) { return IsWithin(folder, target); };
    if (std::ranges::none_of(open_folders_, leads_back)) return absl::OkStatus();
    return Refusal({Shown(path)}, "the symbolic link leads back to a folder that holds it");
  }

  absl::Status LeaveOut(const std::string& path, std::string_view why) {
    warnings_.Add({Shown(path)}, why);
    return absl::OkStatus();
  }

  std::string Shown(const std::string& path) const { return Locate(source_.location, path); }

  const PackageFolder& source_;
  Warnings& warnings_;
  PackageBudget budget_;
  size_t entries_ = 0;
  std::vector<fs::path> open_folders_;
  std::vector<Listed> files_;
};

absl::StatusOr<File> Read(const Listed& listed, std::string_view shown) {
  const std::unique_ptr<FILE, int (*)(FILE*)> stream(std::fopen(listed.real.c_str(), "rbe"),
                                                     std::fclose);
  if (!stream) return Unreadable(shown, LastError());
  // Asking for one byte more shows whether the file has grown.
  std::string content(listed.size + 1, '\0');
  content.resize(std::fread(content.data(), 1, content.size(), stream.get()));
  if (std::ferror(stream.get()) != 0) return Unreadable(shown, LastError());
  if (content.size() != listed.size)
    return Refusal({shown}, "changed while it was read; try again");
  return File{listed.path, std::move(content), listed.executable};
}

}  // namespace

absl::StatusOr<Package> LoadPackage(const PackageFolder& source,
                                    std::vector<std::string>& warnings) {
  Warnings found;
  ASSIGN_OR_RETURN(const std::vector<Listed> listing, Lister(source, found).List());
  Package package{.location = source.location};
  for (const Listed& listed : listing) {
    const std::string shown = Locate(source.location, listed.path);
    ASSIGN_OR_RETURN(File file, Read(listed, shown));
    if (IsPrivateKeyFile(file)) {
      found.Add({shown}, kSecretLeftOut);
    } else {
      package.files.push_back(std::move(file));
    }
  }
  std::ranges::move(std::move(found).Lines(source.location), std::back_inserter(warnings));
  return package;
}

}  // namespace skilld::authoring
