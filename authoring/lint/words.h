#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace skilld::authoring::lint {

size_t CountCharacters(std::string_view text);

// The words of UTF-8 text, with ASCII in lower case. Chinese and Japanese have no spaces, so there
// each pair of neighbouring characters is a word.
std::vector<std::string> Words(std::string_view text);

}  // namespace skilld::authoring::lint
