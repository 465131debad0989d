#pragma once

#include <algorithm>
#include <iterator>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace skilld::router {

// The node, made or copied so that no other tree has it. One that is already so is edited in place,
// so a bulk load copies nothing.
template <typename Node>
Node& Own(std::shared_ptr<Node>& node) {
  if (node == nullptr) {
    node = std::make_shared<Node>();
  } else if (node.use_count() > 1) {
    node = std::make_shared<Node>(*node);
  }
  return *node;
}

// An ordered map from text to Value whose copies share structure: a copy costs one pointer, and an
// edit copies only the B-tree nodes on its path. Values should be cheap to copy.
//
// Any number of threads may read a map. Edit only a copy that no other thread can see, and keep
// the original until the edits are done.
template <typename Value>
class PersistentMap {
 public:
  // Null if there is no such key.
  const Value* Find(std::string_view key) const {
    const Node* node = root_.get();
    if (node == nullptr) return nullptr;
    while (!node->children.empty()) node = node->children[node->CountUpTo(key)].get();
    const size_t count = node->CountUpTo(key);
    return count > 0 && node->keys[count - 1] == key ? &node->values[count - 1] : nullptr;
  }

  // The value under `key`, added if there is none. The reference lasts until the next edit.
  Value& Edit(std::string_view key) {
    if (Own(root_).Full()) {
      auto root = std::make_shared<Node>();
      root->children.push_back(std::move(root_));
      root_ = std::move(root);
      root_->SplitChild(0);
    }
    Node* node = root_.get();
    while (!node->children.empty()) {
      // Splitting on the way down means that a parent always has room.
      if (const size_t index = node->CountUpTo(key); Own(node->children[index]).Full()) {
        node->SplitChild(index);
      }
      node = node->children[node->CountUpTo(key)].get();
    }
    const size_t count = node->CountUpTo(key);
    if (count > 0 && node->keys[count - 1] == key) return node->values[count - 1];
    node->keys.emplace(At(node->keys, count), key);
    return *node->values.emplace(At(node->values, count));
  }

  // Calls `visit(value)` in key order.
  template <typename Visit>
  void ForEach(const Visit& visit) const {
    if (root_ != nullptr) root_->ForEach(visit);
  }

 private:
  template <typename T>
  static auto At(std::vector<T>& items, size_t index) {
    return items.begin() + static_cast<std::ptrdiff_t>(index);
  }

  template <typename T>
  static std::vector<T> TakeFrom(std::vector<T>& items, size_t index) {
    std::vector<T> tail(std::make_move_iterator(At(items, index)),
                        std::make_move_iterator(items.end()));
    items.resize(index);
    return tail;
  }

  // A leaf has a value for each key. In an inner node, keys[i] is the first key of children[i + 1].
  struct Node {
    bool Full() const { return keys.size() >= 32; }

    size_t CountUpTo(std::string_view key) const {
      return std::upper_bound(keys.begin(), keys.end(), key) - keys.begin();
    }

    void SplitChild(size_t index) {
      Node& left = *children[index];
      const size_t half = left.keys.size() / 2;
      auto right = std::make_shared<Node>();
      keys.insert(At(keys, index), left.keys[half]);
      if (left.children.empty()) {
        right->keys = TakeFrom(left.keys, half);
        right->values = TakeFrom(left.values, half);
      } else {
        right->keys = TakeFrom(left.keys, half + 1);
        right->children = TakeFrom(left.children, half + 1);
        left.keys.pop_back();
      }
      children.insert(At(children, index + 1), std::move(right));
    }

    template <typename Visit>
    void ForEach(const Visit& visit) const {
      for (const Value& value : values) visit(value);
      for (const auto& child : children) child->ForEach(visit);
    }

    std::vector<std::string> keys;
    std::vector<Value> values;
    std::vector<std::shared_ptr<Node>> children;
  };

  std::shared_ptr<Node> root_;
};

}  // namespace skilld::router
