#include "router/routes.h"

#include <array>
#include <utility>

// Inlined for speed; the analyzer would follow it into paths that no caller takes.
#ifndef __clang_analyzer__
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

namespace skilld::router {
namespace {

constexpr int kBitsPerLevel = 4;
constexpr int kLevelsPerHash = 64 / kBitsPerLevel;
constexpr size_t kSlots = 1U << kBitsPerLevel;

// Names whose hashes are equal part further down, under the next seed.
uint64_t HashAt(std::string_view name, int depth) {
  return XXH3_64bits_withSeed(name.data(), name.size(), depth / kLevelsPerHash) >>
         (depth % kLevelsPerHash * kBitsPerLevel);
}

}  // namespace

// A slot has a route, a child or neither.
struct Routes::Node {
  struct Slot {
    std::shared_ptr<const Route> route;
    std::shared_ptr<Node> child;
  };
  std::array<Slot, kSlots> slots;
};

const Route* Routes::Find(std::string_view name) const {
  uint64_t hash = 0;
  int depth = 0;
  for (const Node* node = trie_.get(); node != nullptr; ++depth) {
    hash = depth % kLevelsPerHash == 0 ? HashAt(name, depth) : hash >> kBitsPerLevel;
    const Node::Slot& slot = node->slots[hash % kSlots];
    if (slot.route) return slot.route->name == name ? slot.route.get() : nullptr;
    node = slot.child.get();
  }
  return nullptr;
}

void Routes::Put(std::shared_ptr<const Route> route) {
  in_order_.Edit(route->name) = route.get();
  Put(trie_, 0, std::move(route));
}

void Routes::Put(std::shared_ptr<Node>& node, int depth, std::shared_ptr<const Route> route) {
  Node::Slot& slot = Own(node).slots[HashAt(route->name, depth) % kSlots];
  if (slot.route && slot.route->name != route->name) {
    Put(slot.child, depth + 1, std::exchange(slot.route, nullptr));
  }
  if (slot.child) {
    Put(slot.child, depth + 1, std::move(route));
  } else {
    slot.route = std::move(route);
  }
}

}  // namespace skilld::router
