#include "authoring/sources/archive.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <clocale>
#include <memory>
#include <string>
#include <utility>

#include <absl/cleanup/cleanup.h>
#include <fmt/format.h>

#include "authoring/findings.h"
#include "authoring/left_out.h"
#include "authoring/paths.h"
#include "authoring/sources/memory_volume.h"
#include "proto/limits.h"
#include "proto/status.h"

namespace skilld::authoring {
namespace {

using Item = MemoryVolume::Item;

// An entry's name as a package's path. Empty for the root.
std::string PathOf(std::string name) {
  std::ranges::replace(name, '\\', '/');
  size_t start = 0;
  while (name.compare(start, 2, "./") == 0) start += 2;
  name.erase(0, start);
  if (name.ends_with('/')) name.pop_back();
  return name == "." ? "" : name;
}

// A hard link names its target from the root, and a symbolic one from its own folder.
std::string AsRelativeTarget(const std::string& path, const char* target) {
  std::string relative;
  for (auto depth = std::ranges::count(path, '/'); depth > 0; --depth) relative += "../";
  return relative + PathOf(target);
}

class Unpacker {
 public:
  Unpacker(std::string_view bytes, const std::string& shown) : bytes_(bytes), shown_(shown) {}

  absl::StatusOr<Site> Run() && {
    archive_read_support_filter_gzip(reader());
    archive_read_support_format_tar(reader());
    archive_read_support_format_zip_seekable(reader());
    if (archive_read_open_memory(reader(), bytes_.data(), bytes_.size()) != ARCHIVE_OK)
      return Damaged();
    if (archive_filter_count(reader()) > 2) return Refusal({shown_}, "is compressed twice");
    archive_entry* entry = nullptr;
    for (int result = 0; (result = archive_read_next_header(reader(), &entry)) != ARCHIVE_EOF;) {
      if (result < ARCHIVE_WARN) return Damaged();
      RETURN_IF_ERROR(AddEntry(entry));
    }
    return Site{std::move(volume_), std::string(MemoryVolume::kRoot), shown_};
  }

 private:
  absl::Status AddEntry(archive_entry* entry) {
    const char* name = archive_entry_pathname(entry);
    if (name == nullptr) return Refusal({shown_}, "has a file whose name is not UTF-8; rename it");
    const std::string path = PathOf(name);
    // The sizes are checked before anything is inflated, and no more than they say is read.
    const auto size = static_cast<size_t>(archive_entry_size(entry));
    RETURN_IF_ERROR(Charge(size));
    if (path.empty()) return absl::OkStatus();
    RETURN_IF_ERROR(CheckPath(shown_, path));
    if (IsClutter(path)) return absl::OkStatus();
    if (archive_entry_is_encrypted(entry) != 0) {
      return Refusal({shown_}, "is protected by a password; pack it again without one");
    }
    const bool is_folder =
        archive_entry_filetype(entry) == AE_IFDIR || std::string_view(name).ends_with('\\');
    ASSIGN_OR_RETURN(Item item,
                     is_folder ? Item{{FileFacts::Type::kFolder}} : ReadItem(entry, path, size));
    if (!volume_->Add(path, std::move(item))) {
      return Refusal({Locate(shown_, path)},
                     "the path is in the archive twice, or lies below a file");
    }
    return Charge(0);
  }

  absl::StatusOr<Item> ReadItem(archive_entry* entry, const std::string& path, size_t size) {
    const char* hard = archive_entry_hardlink(entry);
    if (const char* target = hard != nullptr ? hard : archive_entry_symlink(entry)) {
      if (std::string_view(target).size() > limits::kPathBytes) return Damaged();
      return Item{{}, true, hard != nullptr ? AsRelativeTarget(path, hard) : target};
    }
    if (archive_entry_filetype(entry) != AE_IFREG) return Item{{FileFacts::Type::kOther}};
    // Asking for one byte more has the checksum verified, and shows a size that lies.
    std::string content(size + 1, '\0');
    if (std::cmp_not_equal(archive_read_data(reader(), content.data(), size + 1), size))
      return Damaged();
    content.pop_back();
    const bool executable = (archive_entry_perm(entry) & S_IXUSR) != 0;
    return Item{{FileFacts::Type::kFile, size, executable}, false, std::move(content)};
  }

  absl::Status Charge(size_t size) {
    declared_ += std::min(size, limits::kArchiveBytes + 1);
    // A tar's headers can be made huge too.
    const size_t unpacked = std::max<size_t>(declared_, archive_filter_bytes(reader(), 0));
    if (std::max<size_t>(archive_file_count(reader()), volume_->size()) > limits::kArchiveEntries) {
      return Refusal({shown_}, fmt::format("has more than {} files and folders; split it up",
                                           limits::kArchiveEntries));
    }
    if (unpacked > limits::kArchiveBytes) {
      return Refusal({shown_}, fmt::format("unpacks to over {} MiB; split it up",
                                           limits::kArchiveBytes / limits::kMiB));
    }
    if (unpacked > std::max(limits::kArchiveRatioFrom, limits::kArchiveRatio * bytes_.size())) {
      return Refusal({shown_}, fmt::format("unpacks to over {} times its size; if that is right, "
                                           "unpack it and publish the folder",
                                           limits::kArchiveRatio));
    }
    return absl::OkStatus();
  }

  absl::Status Damaged() const {
    const char* cause = archive_error_string(reader());
    return Refusal({shown_}, fmt::format("is damaged, or is no zip or tar.gz ({}); pack it again",
                                         cause == nullptr ? "an entry has a wrong size" : cause));
  }

  archive* reader() const { return reader_.get(); }

  std::string_view bytes_;
  const std::string& shown_;
  std::unique_ptr<archive, int (*)(archive*)> reader_{archive_read_new(), archive_read_free};
  std::shared_ptr<MemoryVolume> volume_ = std::make_shared<MemoryVolume>();
  size_t declared_ = 0;
};

}  // namespace

absl::StatusOr<Site> Unpack(std::string_view bytes, const std::string& shown) {
  // libarchive gives names in the thread's character set, and none that does not fit it.
  static const locale_t kUtf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const absl::Cleanup restore = [before = uselocale(kUtf8)] { uselocale(before); };
  return Unpacker(bytes, shown).Run();
}

}  // namespace skilld::authoring
