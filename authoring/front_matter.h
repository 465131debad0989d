#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <absl/status/statusor.h>

namespace skilld::authoring {

// The parts of a SKILL.md. They point into its text.
struct Markdown {
  std::optional<std::string_view> front_matter;  // Without the "---" lines.
  int front_matter_line = 0;
  std::string_view body;  // From its first line that is not blank.
};

// Splits `text`, which has LF line ends. Front matter that lacks a "---" line is refused.
absl::StatusOr<Markdown> SplitFrontMatter(std::string_view text, std::string_view file);

// The first paragraph of prose on one line, or else the first heading. Empty if there is neither.
std::string FirstParagraph(std::string_view markdown);

}  // namespace skilld::authoring
