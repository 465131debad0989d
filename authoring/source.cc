#include "authoring/source.h"

#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>

#include "authoring/file_names.h"
#include "authoring/paths.h"
#include "authoring/text.h"
#include "proto/status.h"

namespace skilld::authoring {

std::string DeclarationLocation(std::string_view file, int line, int index) {
  return index == 0 ? fmt::format("{}:{}", file, line)
                    : fmt::format("{}:{}#{}", file, line, index + 1);
}

Origin OriginOf(const Package& package, const File& file) {
  if (package.files.size() == 1 && !IsDefinitionFile(file.path)) {
    if (BaseName(package.location) == file.path) return {package.location};
    static const RE2 kDeclaration(R"((.+):([1-9]\d{0,8})(?:#\d+)?)");
    Origin origin;
    if (RE2::FullMatch(package.location, kDeclaration, &origin.file, &origin.line)) return origin;
  }
  return {Locate(package.location, file.path)};
}

absl::Status CheckText(std::string_view bytes, Place start) {
  const size_t stray = std::min(FindInvalidUtf8(bytes), bytes.find('\0'));
  if (stray == std::string_view::npos) return absl::OkStatus();
  return Refusal({start.file, start.line + LineAt(bytes, stray) - 1},
                 fmt::format("{}not UTF-8 text; save the file as UTF-8",
                             bytes[stray] == '\0' ? "has a NUL byte, so it is " : ""),
                 Cause::kSyntax);
}

absl::StatusOr<std::string> DefinitionText(std::string_view bytes, Place start) {
  RETURN_IF_ERROR(CheckDefinitionSize(start.file, bytes.size()));
  std::string text = NormalizeText(bytes);
  RETURN_IF_ERROR(CheckText(text, start));
  return text;
}

}  // namespace skilld::authoring
