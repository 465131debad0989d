#include "authoring/diff/shape.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include "authoring/json.h"
#include "proto/limits.h"

namespace skilld::authoring {
namespace {

using Shapes = std::vector<Shape>;

class Flattener {
 public:
  Flattener(const Node& root, int64_t& budget) : root_(root), budget_(budget) {}

  // What satisfies both `schema` and one of `shapes`.
  Shapes Constrain(Shapes shapes, const Node& schema) {
    if (schema.AsBool() == false) return {};
    if (open_.size() > limits::kNesting) budget_ = -1;
    if (budget_ < 0 || std::ranges::count(open_, &schema) > 0) return shapes;
    open_.push_back(&schema);
    for (Shape& shape : shapes) Merge(schema, shape);
    for (const Entry& entry : schema.entries) {
      if (entry.key == "$ref") {
        const Node* target = Follow(entry.value->text);
        if (target != nullptr) shapes = Constrain(std::move(shapes), *target);
      } else if (entry.key == "allOf") {
        for (const NodePtr& part : entry.value->items) shapes = Constrain(std::move(shapes), *part);
      } else if (entry.key == "anyOf" || entry.key == "oneOf") {
        shapes = Branch(shapes, *entry.value);
      }
    }
    open_.pop_back();
    return shapes;
  }

 private:
  Shapes Branch(const Shapes& shapes, const Node& branches) {
    int64_t copy_cost = 1;
    for (const Shape& shape : shapes) copy_cost += shape.weight;
    Shapes all;
    for (const NodePtr& branch : branches.items) {
      budget_ -= copy_cost;
      if (budget_ < 0) break;
      std::ranges::move(Constrain(shapes, *branch), std::back_inserter(all));
    }
    return all;
  }

  void Merge(const Node& schema, Shape& shape) {
    --budget_;
    for (const Entry& entry : schema.entries) {
      const Node& value = *entry.value;
      const int64_t weight =
          1 + ssize(value.items) + (entry.key == "properties" ? ssize(value.entries) : 0);
      shape.weight += weight;
      budget_ -= weight;
      if (budget_ < 0) return;
      shape.keywords.emplace(entry.key, &value);
      if (entry.key == "required") {
        for (const NodePtr& name : value.items) shape.required.insert(name->text);
      } else if (entry.key == "properties") {
        for (const Entry& field : value.entries) {
          shape.properties.emplace(field.key, field.value.get());
        }
      }
    }
  }

  // Null for a reference to another document, or to nothing.
  const Node* Follow(const std::string& reference) {
    if (reference != "#" && !reference.starts_with("#/")) return nullptr;
    const Node* node = &root_;
    for (const absl::string_view step :
         absl::StrSplit(reference.substr(1), '/', absl::SkipEmpty())) {
      budget_ -= ssize(node->entries) / 16;  // Comparing keys is cheap beside the rest.
      node = node->Find(absl::StrReplaceAll(step, {{"~1", "/"}, {"~0", "~"}}));
      if (node == nullptr) break;
    }
    return node;
  }

  const Node& root_;
  int64_t& budget_;
  std::vector<const Node*> open_;  // The schemas being merged, so that a cycle ends.
};

std::string TypeOf(const Node& value) {
  if (value.is_null()) return "null";
  if (value.is_list()) return "array";
  if (value.is_map()) return "object";
  if (value.kind == Node::Kind::kText) return "string";
  if (value.AsBool().has_value()) return "boolean";
  return value.text.find_first_of(".eE") == std::string::npos ? "integer" : "number";
}

// Describes each value of `const` or `enum`.
std::set<std::string> MapValues(const Shape& shape, std::string (*describe)(const Node&)) {
  if (const Node* only = shape.Find("const")) return {describe(*only)};
  std::set<std::string> descriptions;
  if (const Node* values = shape.Find("enum")) {
    for (const NodePtr& value : values->items) descriptions.insert(describe(*value));
  }
  return descriptions;
}

}  // namespace

const Node* Shape::Find(std::string_view keyword) const {
  const auto found = keywords.find(keyword);
  return found == keywords.end() ? nullptr : found->second;
}

std::set<std::string> Shape::Types() const {
  const Node* type = Find("type");
  if (type == nullptr) {
    return properties.empty() ? MapValues(*this, TypeOf) : std::set<std::string>{"object"};
  }
  if (type->is_scalar()) return {type->text};
  std::set<std::string> types;
  for (const NodePtr& item : type->items) types.insert(item->is_null() ? "null" : item->text);
  return types;
}

std::set<std::string> Shape::Values() const {
  if (Types() == std::set<std::string>{"null"}) return {"null"};
  return MapValues(*this, ToJson);
}

std::vector<Shape> ShapesOf(const Node& schema, const Node& root, int64_t& budget) {
  return Flattener(root, budget).Constrain({Shape()}, schema);
}

}  // namespace skilld::authoring
