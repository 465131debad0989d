#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <absl/container/flat_hash_map.h>

namespace skilld::authoring::lint {

// Finds texts that share at least three quarters of all their words, at a cost for each that does
// not grow with their number. Equal sets of words are always found, and others nearly always
// (MinHash).
class Lookalikes {
 public:
  // Texts are numbered from 0 as they are added. Returns an earlier one that this is like.
  std::optional<size_t> Add(std::string_view text);

 private:
  // The latest few texts with one signature, so that a crowded one costs no more than any other.
  struct Bucket {
    std::array<uint32_t, 4> texts{};
    uint32_t count = 0;
  };

  std::vector<std::vector<uint64_t>> words_;  // Each text's hashes, sorted.
  absl::flat_hash_map<uint64_t, Bucket> buckets_;
};

}  // namespace skilld::authoring::lint
