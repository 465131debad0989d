#pragma once

#include <string>
#include <string_view>

namespace skilld {

inline constexpr std::string_view kDigestPrefix = "sha256:";

// "sha256:" and 64 lower-case hex digits.
std::string Digest(std::string_view bytes);

}  // namespace skilld
