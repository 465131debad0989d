#include "cli/text.h"

#include <algorithm>
#include <cstdint>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include "authoring/text.h"

namespace skilld::cli {
namespace {

// Decodes the character at `offset` and steps past it. Negative if the bytes are not UTF-8.
UChar32 Next(std::string_view text, size_t& offset) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  UChar32 c = 0;
  U8_NEXT(bytes, offset, text.size(), c);  // NOLINT(bugprone-*): inside ICU's macro.
  return c;
}

bool IsPrintableAscii(UChar32 c) { return c >= ' ' && c <= '~'; }

bool ControlsTerminal(UChar32 c) {
  if (IsPrintableAscii(c) || c == '\n' || c == '\t') return false;
  return (U_GET_GC_MASK(c) & (U_GC_CC_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK)) != 0 ||
         u_hasBinaryProperty(c, UCHAR_BIDI_CONTROL) != 0;
}

size_t Columns(UChar32 c) {
  if (IsPrintableAscii(c)) return 1;
  if ((U_GET_GC_MASK(c) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0) return 0;
  const int width = u_getIntPropertyValue(c, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

// The bytes of `text` that fit in `width` columns. An accent stays with its letter.
size_t Fit(std::string_view text, size_t width) {
  size_t used = 0;
  for (size_t offset = 0; offset < text.size();) {
    const size_t start = offset;
    used += Columns(Next(text, offset));
    if (used > width) return start;
  }
  return text.size();
}

}  // namespace

bool IsUtf8(std::string_view bytes) {
  return authoring::FindInvalidUtf8(bytes) == std::string_view::npos;
}

std::string ToUtf8(std::string_view bytes) {
  std::string text;
  icu::UnicodeString::fromUTF8(bytes).toUTF8String(text);
  return text;
}

std::string Escape(std::string_view text) {
  std::string escaped;
  escaped.reserve(text.size());
  size_t copied = 0;
  for (size_t offset = 0; offset < text.size();) {
    const size_t start = offset;
    const UChar32 c = Next(text, offset);
    if (c >= 0 && !ControlsTerminal(c)) continue;
    escaped += text.substr(copied, start - copied);
    copied = offset;
    if (text.substr(start).starts_with("\r\n")) continue;
    if (c >= 0x80) {
      escaped += fmt::format("\\u{:04x}", c);
      continue;
    }
    for (const char byte : text.substr(start, offset - start)) {
      escaped += fmt::format("\\x{:02x}", static_cast<uint8_t>(byte));
    }
  }
  escaped += text.substr(copied);
  return escaped;
}

std::string EscapeLine(std::string_view text) {
  std::string line = Escape(text);
  std::ranges::replace_if(line, [](char c) { return c == '\n' || c == '\t'; }, ' ');
  return line;
}

size_t Width(std::string_view text) {
  size_t width = 0;
  for (size_t offset = 0; offset < text.size();) width += Columns(Next(text, offset));
  return width;
}

std::string Truncate(std::string_view text, size_t width) {
  constexpr std::string_view kEllipsis = "...";
  if (Fit(text, width) == text.size()) return std::string(text);
  const size_t room = width - std::min(width, kEllipsis.size());
  return fmt::format("{}{}", text.substr(0, Fit(text, room)), kEllipsis);
}

std::string Excerpt(std::string_view text) { return Truncate(EscapeLine(text), 100); }

std::string ShellQuote(std::string_view word) {
  const auto plain = [](unsigned char c) {
    return c >= 0x80 || absl::ascii_isalnum(c) ||
           std::string_view("_.-@:/,+=").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return std::string(word);
  return "'" + absl::StrReplaceAll({word.data(), word.size()}, {{"'", R"('\'')"}}) + "'";
}

}  // namespace skilld::cli
