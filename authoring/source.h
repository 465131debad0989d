#pragma once

#include <string>
#include <string_view>

#include <absl/status/statusor.h>

#include "authoring/findings.h"
#include "authoring/package.h"

// The text of an author's file, and where the author would look for it.
namespace skilld::authoring {

struct Origin {
  Place place() const { return {file, line}; }

  std::string file;
  int line = 1;
};

// The location of the `index`th declaration that starts on `line` of a file of several.
std::string DeclarationLocation(std::string_view file, int line, int index);

// Where the first byte of one of a package's files is.
Origin OriginOf(const Package& package, const File& file);

// Refuses bytes that are not UTF-8 text.
absl::Status CheckText(std::string_view bytes, Place start);

// Text to parse: at most 1 MiB of UTF-8, returned with LF line ends and no byte order mark.
absl::StatusOr<std::string> DefinitionText(std::string_view bytes, Place start);

}  // namespace skilld::authoring
