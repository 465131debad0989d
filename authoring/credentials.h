#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace skilld::authoring {

struct Credential {
  std::string_view kind;  // For a message, such as "a GitHub token".
  size_t offset = 0;
  size_t size = 0;
};

// The first real-looking credential in `bytes`. Placeholders, such as documentation uses, are
// passed over. Takes linear time. Thread-safe.
std::optional<Credential> FindCredential(std::string_view bytes);

// `text` with each credential replaced by "[credential]".
std::string MaskCredentials(std::string_view text);

}  // namespace skilld::authoring
