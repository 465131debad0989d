#include "authoring/text.h"

#include <algorithm>
#include <cstdint>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <unicode/utf8.h>

namespace skilld::authoring {

int32_t NextCharacter(std::string_view bytes, size_t& offset) {
  const auto* data = reinterpret_cast<const uint8_t*>(bytes.data());
  UChar32 character = 0;
  U8_NEXT(data, offset, bytes.size(), character);  // NOLINT(bugprone-*): ICU's macro.
  return character;
}

size_t FindInvalidUtf8(std::string_view bytes) {
  for (size_t next = 0; next < bytes.size();) {
    const size_t start = next;
    if (U8_IS_SINGLE(bytes[next])) {
      ++next;
    } else if (NextCharacter(bytes, next) < 0) {
      return start;
    }
  }
  return std::string_view::npos;
}

int LineAt(std::string_view text, size_t offset) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
}

std::string_view WithoutByteOrderMark(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  while (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  return text;
}

std::string NormalizeText(std::string_view text) {
  text = WithoutByteOrderMark(text);
  if (text.find('\r') == std::string_view::npos) return std::string(text);
  std::string clean = absl::StrReplaceAll({text.data(), text.size()}, {{"\r\n", "\n"}});
  std::ranges::replace(clean, '\r', '\n');
  return clean;
}

std::string Printable(std::string_view bytes) {
  std::string text;
  for (size_t next = 0; next < bytes.size();) {
    const size_t start = next;
    const UChar32 character = NextCharacter(bytes, next);
    const std::string_view piece = bytes.substr(start, next - start);
    if (character >= 0xA0 || (character >= 0x20 && character < 0x7F)) {
      text += piece;
    } else {
      for (const char byte : piece) text += fmt::format("\\x{:02x}", static_cast<uint8_t>(byte));
    }
  }
  return text;
}

std::string Abridge(std::string_view text, size_t max_bytes) {
  if (text.size() <= max_bytes) return std::string(text);
  size_t head = (max_bytes - 3) / 2;
  size_t tail = text.size() - head;
  while (head > 0 && U8_IS_TRAIL(text[head])) --head;
  while (tail < text.size() && U8_IS_TRAIL(text[tail])) ++tail;
  return fmt::format("{}...{}", text.substr(0, head), text.substr(tail));
}

std::string_view TakeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

std::string_view Trim(std::string_view text) {
  const absl::string_view trimmed = absl::StripAsciiWhitespace({text.data(), text.size()});
  return {trimmed.data(), trimmed.size()};
}

std::string Lower(std::string_view text) {
  return absl::AsciiStrToLower(absl::string_view(text.data(), text.size()));
}

std::string CanonicalKey(std::string_view key) {
  std::string word = Lower(key);
  std::erase_if(word, [](char c) { return c == '-' || c == '_' || c == ' '; });
  return word;
}

bool IsOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

std::optional<std::string_view> ListItem(std::string_view line) {
  line = Trim(line);
  const size_t digits = std::min(line.size(), line.find_first_not_of("0123456789"));
  const std::string_view mark = line.substr(digits, 2);
  if (digits > 0 ? !IsOneOf(mark, {". ", ") "}) : !IsOneOf(mark, {"- ", "* ", "+ "})) {
    return std::nullopt;
  }
  return Trim(line.substr(digits + 2));
}

std::optional<Labelled> SplitLabel(std::string_view line) {
  constexpr std::string_view kWideColon = "：";
  const std::string_view head = line.substr(0, 64);
  const size_t colon = std::min(head.find(':'), head.find(kWideColon));
  if (colon == std::string_view::npos) return std::nullopt;
  std::string key = CanonicalKey(Trim(line.substr(0, colon)));
  std::erase_if(key, [](char c) { return c == '*' || c == '"' || c == '\''; });
  line.remove_prefix(colon + (line[colon] == ':' ? 1 : kWideColon.size()));
  if (line.starts_with("**")) line.remove_prefix(2);
  return Labelled{std::move(key), Trim(line)};
}

}  // namespace skilld::authoring
