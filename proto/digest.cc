#include "proto/digest.h"

#include <array>
#include <cstdlib>

#include <absl/strings/escaping.h>
#include <openssl/evp.h>
#include <openssl/sha.h>

namespace skilld {

std::string Digest(std::string_view bytes) {
  // Looking the algorithm up costs more than hashing a small file.
  static const EVP_MD* const kSha256 = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  std::array<char, SHA256_DIGEST_LENGTH> hash{};
  if (EVP_Digest(bytes.data(), bytes.size(), reinterpret_cast<unsigned char*>(hash.data()), nullptr,
                 kSha256, nullptr) != 1) {
    std::abort();
  }
  return std::string(kDigestPrefix) + absl::BytesToHexString({hash.data(), hash.size()});
}

}  // namespace skilld
