#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace skilld::authoring {

// Steps over one character. The result is negative for bytes that are none.
int32_t NextCharacter(std::string_view bytes, size_t& offset);

// The offset of the first byte that is not UTF-8, or npos.
size_t FindInvalidUtf8(std::string_view bytes);

// The number of the line that holds `offset`, from 1.
int LineAt(std::string_view text, size_t offset);

std::string_view WithoutByteOrderMark(std::string_view text);

// `text` without a byte order mark, and with every line end as LF.
std::string NormalizeText(std::string_view text);

// One line of UTF-8: control characters and stray bytes are written as \xNN.
std::string Printable(std::string_view bytes);

// UTF-8 `text`, with its middle replaced by "..." if it is longer than `max_bytes`.
std::string Abridge(std::string_view text, size_t max_bytes);

// Removes the first line from `text` and returns it without its LF.
std::string_view TakeLine(std::string_view& text);

// Abseil's ASCII functions, for std::string_view.
std::string_view Trim(std::string_view text);
std::string Lower(std::string_view text);

// when_to_use, when-to-use and whenToUse are one key: "whentouse".
std::string CanonicalKey(std::string_view key);

bool IsOneOf(std::string_view word, std::initializer_list<std::string_view> words);

// A line of Markdown without its leading "-", "*" or "1.", or nothing if it is no list item.
std::optional<std::string_view> ListItem(std::string_view line);

// "Label: text", with a colon of either width and perhaps in bold.
struct Labelled {
  std::string key;  // Canonical.
  std::string_view text;
};
std::optional<Labelled> SplitLabel(std::string_view line);

}  // namespace skilld::authoring
