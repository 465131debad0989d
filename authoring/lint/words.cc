#include "authoring/lint/words.h"

#include <utility>

#include <unicode/uchar.h>

#include "authoring/text.h"

namespace skilld::authoring::lint {
namespace {

bool IsUnspaced(int32_t character) {
  return (character >= 0x3040 && character <= 0x9FFF) ||
         (character >= 0x0E00 && character <= 0x0EFF);
}

}  // namespace

size_t CountCharacters(std::string_view text) {
  size_t count = 0;
  for (size_t next = 0; next < text.size(); ++count) NextCharacter(text, next);
  return count;
}

std::vector<std::string> Words(std::string_view text) {
  std::vector<std::string> words;
  size_t word_start = 0;
  size_t pair_start = std::string_view::npos;
  const auto add = [&](size_t from, size_t to) {
    if (from < to) words.push_back(Lower(text.substr(from, to - from)));
  };
  for (size_t next = 0; next < text.size();) {
    const size_t start = next;
    const int32_t character = NextCharacter(text, next);
    const size_t previous = std::exchange(pair_start, std::string_view::npos);
    if (IsUnspaced(character)) {
      add(previous, next);
      pair_start = start;
    } else if (character >= 0 &&
               (U_GET_GC_MASK(character) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK)) != 0) {
      continue;
    }
    add(std::exchange(word_start, next), start);
  }
  add(word_start, text.size());
  return words;
}

}  // namespace skilld::authoring::lint
