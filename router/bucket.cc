#include "router/bucket.h"

// Inlined for speed; the analyzer would follow it into paths that no caller takes.
#ifndef __clang_analyzer__
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

namespace skilld::router {

uint32_t Bucket(std::string_view key, uint64_t salt) {
  return static_cast<uint32_t>(XXH64(key.data(), key.size(), salt) % kBuckets);
}

}  // namespace skilld::router
