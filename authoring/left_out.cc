#include "authoring/left_out.h"

#include <algorithm>
#include <array>
#include <string>

#include "authoring/file_names.h"
#include "authoring/text.h"

namespace skilld::authoring {
namespace {

constexpr auto kClutter = std::to_array<std::string_view>(
    {".git", ".DS_Store", "__MACOSX", "node_modules", "__pycache__"});
constexpr auto kKeyNames = std::to_array<std::string_view>(
    {"id_rsa", "id_dsa", "id_ecdsa", "id_ecdsa_sk", "id_ed25519", "id_ed25519_sk"});
constexpr auto kKeyStoreExtensions =
    std::to_array<std::string_view>({".p12", ".pfx", ".ppk", ".jks", ".keystore"});
constexpr auto kPemExtensions =
    std::to_array<std::string_view>({".pem", ".key", ".p8", ".asc", ""});
constexpr auto kTemplateWords =
    std::to_array<std::string_view>({"example", "sample", "template", "tmpl", ".tpl", ".dist"});

bool AnyPart(std::string_view path, bool (*matches)(std::string_view)) {
  for (size_t slash = 0; (slash = path.find('/')) != std::string_view::npos;) {
    if (matches(path.substr(0, slash))) return true;
    path.remove_prefix(slash + 1);
  }
  return matches(path);
}

bool IsEnvironmentFile(std::string_view part) {
  const std::string name = Lower(part);
  if (name != ".env" && !name.starts_with(".env.")) return false;
  return std::ranges::none_of(
      kTemplateWords, [&](std::string_view word) { return name.find(word) != std::string::npos; });
}

}  // namespace

bool IsClutter(std::string_view path) {
  return AnyPart(path, [](std::string_view part) {
    // Where file names ignore case, a pulled ".GIT" would be the repository.
    return part.starts_with("._") || std::ranges::count(kClutter, part) > 0 ||
           (part.starts_with('.') && Lower(part) == ".git");
  });
}

bool IsSecretPath(std::string_view path) {
  return AnyPart(path, IsEnvironmentFile) || std::ranges::count(kKeyNames, BaseName(path)) > 0 ||
         std::ranges::count(kKeyStoreExtensions, Extension(path)) > 0;
}

bool IsPrivateKeyFile(const File& file) {
  const std::string extension = Extension(file.path);
  if (std::ranges::count(kPemExtensions, extension) == 0) return false;
  // A script has no extension either, and may well mention keys.
  if (extension.empty() && !file.content.starts_with("-----BEGIN ")) return false;
  return file.content.find("PRIVATE KEY-----") != std::string::npos ||
         file.content.find("PRIVATE KEY BLOCK-----") != std::string::npos;
}

}  // namespace skilld::authoring
