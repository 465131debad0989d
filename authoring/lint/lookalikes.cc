#include "authoring/lint/lookalikes.h"

#include <algorithm>
#include <functional>
#include <string>

#include "authoring/lint/words.h"

namespace skilld::authoring::lint {
namespace {

// Texts at the threshold share a band with a chance of 1 - (1 - 0.75^4)^16, or 99.8%.
constexpr uint64_t kBands = 16;
constexpr uint64_t kRows = 4;

uint64_t Mix(uint64_t value) {
  value = (value ^ (value >> 32U)) * 0x9E3779B97F4A7C15U;
  return (value ^ (value >> 29U)) * 0xBF58476D1CE4E5B9U;
}

std::vector<uint64_t> HashWords(std::string_view text) {
  std::vector<uint64_t> hashes;
  for (const std::string& word : Words(text)) hashes.push_back(std::hash<std::string>()(word));
  std::ranges::sort(hashes);
  hashes.erase(std::ranges::unique(hashes).begin(), hashes.end());
  return hashes;
}

// The first is of the whole set.
std::array<uint64_t, kBands + 1> Signatures(const std::vector<uint64_t>& words) {
  std::array<uint64_t, kBands + 1> signatures{};
  for (const uint64_t word : words) signatures[0] = Mix(signatures[0] + word);
  for (uint64_t row = 0; row < kBands * kRows; ++row) {
    const uint64_t seed = Mix(row + 1);
    uint64_t least = UINT64_MAX;
    for (const uint64_t word : words) least = std::min(least, Mix(word ^ seed));
    uint64_t& signature = signatures[1 + row / kRows];
    signature = Mix(signature + least);
  }
  return signatures;
}

bool AreAlike(const std::vector<uint64_t>& a, const std::vector<uint64_t>& b) {
  size_t shared = 0;
  for (size_t i = 0, j = 0; i < a.size() && j < b.size();) {
    const uint64_t least = std::min(a[i], b[j]);
    shared += static_cast<size_t>(a[i] == b[j]);
    i += static_cast<size_t>(a[i] == least);
    j += static_cast<size_t>(b[j] == least);
  }
  return 4 * shared >= 3 * (a.size() + b.size() - shared);
}

}  // namespace

std::optional<size_t> Lookalikes::Add(std::string_view text) {
  const auto number = static_cast<uint32_t>(words_.size());
  const std::vector<uint64_t>& words = words_.emplace_back(HashWords(text));
  if (words.empty()) return std::nullopt;
  const auto signatures = Signatures(words);
  for (const uint64_t signature : signatures) {
    const auto found = buckets_.find(signature);
    if (found == buckets_.end()) continue;
    const Bucket& bucket = found->second;
    for (size_t i = 0; i < std::min<size_t>(bucket.count, bucket.texts.size()); ++i) {
      if (!AreAlike(words, words_[bucket.texts[i]])) continue;
      // The earlier text stands for both, except to an exact copy of this one.
      const size_t earlier = bucket.texts[i];
      buckets_.try_emplace(signatures[0], Bucket{{number}, 1});
      return earlier;
    }
  }
  for (const uint64_t signature : signatures) {
    Bucket& bucket = buckets_[signature];
    bucket.texts[bucket.count++ % bucket.texts.size()] = number;
  }
  return std::nullopt;
}

}  // namespace skilld::authoring::lint
