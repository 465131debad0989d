#pragma once

#include <span>
#include <string>
#include <string_view>

namespace skilld {

inline constexpr std::string_view kDefaultNamespace = "default";
inline constexpr std::string_view kDefaultEnvironment = "production";

inline std::string_view NamespaceOrDefault(std::string_view name) {
  return name.empty() ? kDefaultNamespace : name;
}

inline std::string_view EnvironmentOrDefault(std::string_view name) {
  return name.empty() ? kDefaultEnvironment : name;
}

// Whether `text` can name a skill, namespace or environment: 1 to 128 letters of any script,
// digits, "_", "." and "-". Names become folders, so "." and ".." are none.
bool IsName(std::string_view text);

// `text` with each run of characters that no name may have replaced by one "-".
std::string ReplaceNonNameCharacters(std::string text);

// A caller's text for an error message: in quotes, cut short, with control characters escaped.
std::string Quote(std::string_view text);

// The candidate that `typed` is most likely a slip for, or empty if none is close.
std::string Nearest(std::string_view typed, std::span<const std::string> candidates);

}  // namespace skilld
