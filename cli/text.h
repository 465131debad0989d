#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// Other people's text, made fit for a terminal.
namespace skilld::cli {

bool IsUtf8(std::string_view bytes);

// `bytes` with U+FFFD for whatever is not UTF-8, as a protobuf string must be.
std::string ToUtf8(std::string_view bytes);

// `text` with control characters, bidi overrides and stray bytes spelled out, as in "\x1b".
// Line ends and tabs are kept.
std::string Escape(std::string_view text);

// The same on one line: line ends and tabs become spaces.
std::string EscapeLine(std::string_view text);

// The terminal columns that escaped text takes.
size_t Width(std::string_view text);

// Escaped text, cut between characters and ended with "..." if it is wider than `width`.
std::string Truncate(std::string_view text, size_t width);

// The start of a long text, escaped, for a cell of a table.
std::string Excerpt(std::string_view text);

// `word` as a shell would read it back.
std::string ShellQuote(std::string_view word);

}  // namespace skilld::cli
