#include "authoring/diff/changes.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string_view>

#include "authoring/diff/breaking.h"
#include "authoring/diff/patch.h"
#include "authoring/text.h"
#include "proto/digest.h"
#include "proto/limits.h"
#include "proto/semver.h"

namespace skilld::authoring {
namespace {

using diff::FileChange;

constexpr size_t kLargestPatchedFile = limits::kMiB;

// Either is null if that version lacks the file.
struct FilePair {
  const File* before = nullptr;
  const File* after = nullptr;
};

std::string AsLines(const std::string& text) {
  return text.empty() || text.ends_with('\n') ? text : text + '\n';
}

bool IsText(std::string_view bytes) {
  return bytes.find('\0') == std::string_view::npos &&
         FindInvalidUtf8(bytes) == std::string_view::npos;
}

std::string_view Content(const File* file) {
  return file == nullptr ? std::string_view() : file->content;
}

void SetState(const File& file, FileChange::State& state) {
  state.set_digest(Digest(file.content));
  state.set_size_bytes(file.content.size());
  state.set_executable(file.executable);
}

void CompareContent(std::string_view before, std::string_view after, FileChange& change) {
  if (!IsText(before) || !IsText(after)) return change.set_binary(true);
  const std::string old_text = NormalizeText(before);
  const std::string new_text = NormalizeText(after);
  if (old_text == new_text) {
    if (change.kind() == FileChange::KIND_CHANGED) change.set_kind(FileChange::KIND_LINE_ENDS);
  } else if (std::max(before.size(), after.size()) > kLargestPatchedFile) {
    change.set_too_large(true);
  } else {
    change.set_patch(UnifiedPatch(old_text, new_text));
  }
}

FileChange::Kind KindOf(FilePair pair) {
  if (pair.before == nullptr) return FileChange::KIND_ADDED;
  if (pair.after == nullptr) return FileChange::KIND_REMOVED;
  if (pair.before->content != pair.after->content) return FileChange::KIND_CHANGED;
  return pair.before->executable != pair.after->executable ? FileChange::KIND_MODE
                                                           : FileChange::KIND_UNSPECIFIED;
}

void CompareFile(std::string_view path, FilePair pair, diff::SkillDiff& diff) {
  const FileChange::Kind kind = KindOf(pair);
  if (kind == FileChange::KIND_UNSPECIFIED) return;
  FileChange& change = *diff.add_files();
  change.set_path(std::string(path));
  change.set_kind(kind);
  if (pair.before != nullptr) SetState(*pair.before, *change.mutable_before());
  if (pair.after != nullptr) SetState(*pair.after, *change.mutable_after());
  if (kind == FileChange::KIND_MODE) return;
  CompareContent(Content(pair.before), Content(pair.after), change);
}

}  // namespace

void CompareFields(std::span<const FieldText> before, std::span<const FieldText> after,
                   diff::SkillDiff& diff) {
  for (size_t i = 0; i < before.size(); ++i) {
    if (before[i].text == after[i].text) continue;
    diff::FieldChange& change = *diff.add_fields();
    change.set_name(after[i].name);
    change.set_before(before[i].text);
    change.set_after(after[i].text);
    change.set_patch(UnifiedPatch(AsLines(before[i].text), AsLines(after[i].text)));
  }
}

void CompareFiles(std::span<const File> before, std::span<const File> after,
                  diff::SkillDiff& diff) {
  std::map<std::string_view, FilePair> pairs;
  for (const File& file : before) pairs[file.path].before = &file;
  for (const File& file : after) pairs[file.path].after = &file;
  for (const auto& [path, pair] : pairs) CompareFile(path, pair, diff);
}

bool OnlyLineEndsDiffer(const diff::SkillDiff& diff) {
  return !diff.files().empty() && std::ranges::all_of(diff.files(), [](const FileChange& file) {
    return file.kind() == FileChange::KIND_LINE_ENDS &&
           file.before().executable() == file.after().executable();
  });
}

void CompareSchemas(const v1::Skill& before, const v1::Skill& after, diff::SkillDiff& diff) {
  for (std::string& change : BreakingChanges(before, after)) {
    diff.add_breaking_changes(std::move(change));
  }
  if (diff.breaking_changes().empty() || before.name() != after.name()) return;
  const std::optional<SemVer> from = SemVer::Parse(before.version());
  const std::optional<SemVer> to = SemVer::Parse(after.version());
  if (from && to && from->major == to->major && from->SortKey() <= to->SortKey()) {
    diff.set_needs_version(SemVer{.major = from->major + 1}.ToString());
  }
}

}  // namespace skilld::authoring
