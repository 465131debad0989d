#include "router/bucket.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace skilld::router {

uint32_t Bucket(std::string_view key, uint64_t salt) {
  return static_cast<uint32_t>(XXH64(key.data(), key.size(), salt) % kBuckets);
}

}  // namespace skilld::router
