#pragma once

#include <string_view>

#include "authoring/package.h"

// Which files of a folder are no part of its package. Paths have "/" between folders.
namespace skilld::authoring {

// What tools and operating systems leave behind, such as .git. It is left out silently.
bool IsClutter(std::string_view path);

// Whether the path alone shows a file to hold secrets, such as .env or id_rsa.
bool IsSecretPath(std::string_view path);

// Whether a file is a private key. A .pem file may as well be a certificate, so its bytes decide.
bool IsPrivateKeyFile(const File& file);

// The warning for either of the last two.
inline constexpr std::string_view kSecretLeftOut =
    "left out, since such files hold secrets; keep it outside the skill's folder";

}  // namespace skilld::authoring
