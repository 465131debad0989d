#pragma once

namespace skilld {

// Whether a character of UTF-8 text begins at this byte.
inline bool StartsCharacter(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}

}  // namespace skilld
