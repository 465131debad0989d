#pragma once

#include <cstdint>
#include <string_view>

namespace skilld::router {

// One bucket is 0.01% of callers.
inline constexpr uint32_t kBuckets = 10'000;

// XXH64(key, seed = salt) mod 10000. Programs in other languages compute the same; it never
// changes.
uint32_t Bucket(std::string_view key, uint64_t salt);

}  // namespace skilld::router
