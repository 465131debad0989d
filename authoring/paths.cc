#include "authoring/paths.h"

#include <algorithm>
#include <optional>
#include <string>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "authoring/file_names.h"
#include "authoring/findings.h"
#include "authoring/text.h"
#include "proto/limits.h"
#include "proto/status.h"

namespace skilld::authoring {
namespace {

constexpr size_t kPartBytes = 255;  // The most that common file systems allow.

bool IsAbsolute(std::string_view path) {
  return path.starts_with('/') ||
         (!path.empty() && absl::ascii_isalpha(path[0]) && path.substr(1).starts_with(":/"));
}

std::optional<std::string> PathFlaw(std::string_view path) {
  if (path.size() > limits::kPathBytes) return fmt::format("is over {} bytes", limits::kPathBytes);
  if (FindInvalidUtf8(path) != std::string_view::npos) return "is not UTF-8";
  if (Printable(path) != path) return "has a control character";
  if (path.find('\\') != std::string_view::npos)
    return "has a backslash, which Windows takes for /";
  if (IsAbsolute(path)) return "is absolute";
  for (const absl::string_view part :
       absl::StrSplit(absl::string_view(path.data(), path.size()), '/')) {
    if (part == "..") return "climbs out of its package";
    if (part.empty() || part == ".") return "has a part that is empty or \".\"";
    if (part.size() > kPartBytes) return fmt::format("has a part over {} bytes", kPartBytes);
  }
  return std::nullopt;
}

}  // namespace

absl::Status CheckPath(std::string_view location, std::string_view path) {
  const std::optional<std::string> flaw = PathFlaw(path);
  return flaw ? Refusal({Locate(location, path)}, "the path " + *flaw) : absl::OkStatus();
}

absl::Status CheckPathsAreDistinct(const Package& package) {
  for (auto file = package.files.begin(); file != package.files.end(); ++file) {
    if (file + 1 != package.files.end() && file[1].path == file->path) {
      return Refusal({Locate(package.location, file->path)}, "the path is in the package twice");
    }
    const std::string folder = file->path + '/';
    const auto inner = std::ranges::lower_bound(package.files, folder, {}, &File::path);
    if (inner != package.files.end() && inner->path.starts_with(folder)) {
      return Refusal({Locate(package.location, file->path)},
                     "the path is both a file and a folder");
    }
  }
  return absl::OkStatus();
}

absl::Status CheckDefinitionSize(std::string_view file, size_t size) {
  if (size <= limits::kDefinitionFileBytes) return absl::OkStatus();
  return Refusal({file}, fmt::format("is over {} MiB; move long material into other files",
                                     limits::kDefinitionFileBytes / limits::kMiB));
}

absl::Status PackageBudget::Add(std::string_view path, size_t size) {
  if (++files_ > limits::kPackageFiles) {
    return Refusal({location_}, fmt::format("has more than {} files", limits::kPackageFiles));
  }
  if (IsDefinitionFile(path)) RETURN_IF_ERROR(CheckDefinitionSize(Locate(location_, path), size));
  if (size > limits::kPackageBytes - bytes_) {
    return Refusal({Locate(location_, path)}, fmt::format("takes the package over {} MiB",
                                                          limits::kPackageBytes / limits::kMiB));
  }
  bytes_ += size;
  path_bytes_ += path.size();
  if (path_bytes_ > limits::kPackagePathBytes) {
    return Refusal({location_}, fmt::format("its paths come to over {} MiB",
                                            limits::kPackagePathBytes / limits::kMiB));
  }
  return absl::OkStatus();
}

}  // namespace skilld::authoring
