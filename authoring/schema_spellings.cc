#include "authoring/schema_spellings.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include <absl/container/flat_hash_set.h>

#include "authoring/text.h"

namespace skilld::authoring {
namespace {

// JSON Schema's name for a type.
std::optional<std::string> TypeName(const Node& node) {
  constexpr auto kSynonyms =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"str", "string"},
                                                                    {"int", "integer"},
                                                                    {"float", "number"},
                                                                    {"bool", "boolean"},
                                                                    {"list", "array"},
                                                                    {"dict", "object"}});
  const std::string word = node.is_null() ? "null" : Lower(Trim(node.text));
  for (const auto& [synonym, name] : kSynonyms) {
    if (word == synonym || word == name) return std::string(name);
  }
  return word == "null" ? std::optional(word) : std::nullopt;
}

template <typename Function>
NodePtr MapItems(const Node& list, Function function) {
  std::vector<NodePtr> items(list.items.size());
  std::ranges::transform(list.items, items.begin(), function);
  return Node::List(std::move(items));
}

bool IsTrue(const Node* node) { return node != nullptr && node->AsBool() == true; }

NodePtr NormalizeType(const NodePtr& type) {
  if (type->is_list()) return MapItems(*type, NormalizeType);
  const std::optional<std::string> name = TypeName(*type);
  return name ? Node::Text(*name) : type;
}

NodePtr Normalize(const NodePtr& schema);

NodePtr NormalizeValues(const NodePtr& map) {
  if (!map->is_map()) return map;
  std::vector<Entry> entries = map->entries;
  for (Entry& entry : entries) entry.value = Normalize(entry.value);
  return Node::Map(std::move(entries));
}

// Only keywords that hold schemas are entered: `default`, `enum` and the like hold data.
NodePtr NormalizeKeyword(const Node& schema, const Entry& entry) {
  if (entry.key == "type") {
    NodePtr type = NormalizeType(entry.value);
    const bool gemini = entry.value->is_scalar() && type->text != entry.value->text;
    if (!gemini || !IsTrue(schema.Find("nullable")) || type->text == "null") return type;
    return Node::List({type, Node::Text("null")});
  }
  if (IsOneOf(entry.key, {"properties", "patternProperties", "definitions", "$defs"})) {
    return NormalizeValues(entry.value);
  }
  if (IsOneOf(entry.key, {"items", "prefixItems", "additionalItems", "additionalProperties",
                          "contains", "allOf", "anyOf", "oneOf", "not", "if", "then", "else"})) {
    return Normalize(entry.value);
  }
  return entry.value;
}

// Adds the properties that say `required: true` to the `required` list among `keywords`.
void ListRequired(const Node& properties, std::vector<Entry>& keywords) {
  auto listed = std::ranges::find(keywords, "required", &Entry::key);
  std::vector<NodePtr> names;
  if (listed != keywords.end()) names = listed->value->items;
  absl::flat_hash_set<std::string> seen;
  for (const NodePtr& name : names) seen.insert(name->text);
  for (const Entry& property : properties.entries) {
    if (IsTrue(property.value->Find("required")) && !seen.contains(property.key)) {
      names.push_back(Node::Text(property.key));
    }
  }
  if (names.empty()) return;
  if (listed == keywords.end()) listed = keywords.insert(listed, {"required"});
  listed->value = Node::List(std::move(names));
}

NodePtr Normalize(const NodePtr& schema) {
  if (schema->is_list()) return MapItems(*schema, Normalize);
  if (!schema->is_map()) return schema;
  std::vector<Entry> keywords;
  for (const Entry& entry : schema->entries) {
    if (entry.key == "required" && entry.value->AsBool().has_value()) continue;
    keywords.push_back({entry.key, NormalizeKeyword(*schema, entry), entry.line});
  }
  if (const Node* properties = schema->Find("properties")) ListRequired(*properties, keywords);
  return Node::Map(std::move(keywords));
}

// Whether `entry` can only be a keyword. An argument may be called "type" or "properties" too.
bool IsKeyword(const Entry& entry) {
  const Node& value = *entry.value;
  if (entry.key == "type") return value.is_list() || (value.is_scalar() && TypeName(value));
  if (entry.key == "properties") {
    const Node* type = value.Find("type");
    return value.is_map() && (type == nullptr || type->is_map());
  }
  if (IsOneOf(entry.key, {"allOf", "anyOf", "oneOf", "enum"})) return value.is_list();
  if (entry.key == "additionalProperties") return value.AsBool().has_value();
  return entry.key.starts_with('$');
}

// Gathers arguments into an object schema, for Normalize to finish.
class Arguments {
 public:
  enum class List { kNone, kRequired, kOptional };

  // Takes a map of names, or a list of names, `name: value` pairs and maps that have a `name`.
  bool AddAll(const Node& fields, List list) {
    const auto add_entry = [&](const Entry& entry) { return Add(entry.key, entry.value, list); };
    const auto add_item = [&](const NodePtr& item) { return AddItem(*item, list); };
    return !fields.is_scalar() && std::ranges::all_of(fields.entries, add_entry) &&
           std::ranges::all_of(fields.items, add_item);
  }

  NodePtr Schema() && {
    std::vector<Entry> keywords = {{"type", Node::Text("object")},
                                   {"properties", Node::Map(std::move(all_))}};
    if (!required_.empty()) keywords.push_back({"required", Node::List(std::move(required_))});
    return Node::Map(std::move(keywords));
  }

 private:
  bool AddItem(const Node& item, List list) {
    if (item.is_scalar()) return Add(item.text, std::make_shared<Node>(), list);
    if (item.entries.size() == 1) return AddAll(item, list);
    const Node* name = item.Find("name");
    if (name == nullptr || !name->is_scalar()) return false;
    std::vector<Entry> keywords = item.entries;
    std::erase_if(keywords, [](const Entry& entry) { return entry.key == "name"; });
    return Add(name->text, Node::Map(std::move(keywords)), list);
  }

  bool Add(const std::string& name, const NodePtr& value, List list) {
    std::vector<Entry> keywords = value->entries;
    if (list == List::kOptional && (value->is_scalar() || value->is_list())) {
      keywords = {{"default", value}};
    } else if (value->is_scalar()) {
      keywords = {{TypeName(*value) ? "type" : "description", Node::Text(value->text)}};
    } else if (value->is_list()) {
      return false;
    }
    if (list == List::kRequired) required_.push_back(Node::Text(name));
    all_.push_back({name, Node::Map(std::move(keywords))});
    return names_.insert(name).second;
  }

  std::vector<Entry> all_;
  std::vector<NodePtr> required_;
  absl::flat_hash_set<std::string> names_;
};

bool IsListOfNames(const Entry& entry) {
  return IsOneOf(entry.key, {"required", "optional"}) && entry.value->Find("type") == nullptr &&
         !entry.value->is_scalar();
}

}  // namespace

NodePtr ToJsonSchema(const NodePtr& spelling) {
  if (std::ranges::any_of(spelling->entries, IsKeyword)) {
    // Draft 3 is the one draft in which `required: true` on a property is right.
    const Node* draft = spelling->Find("$schema");
    const bool draft_3 = draft != nullptr && draft->text.find("draft-03") != std::string::npos;
    return draft_3 ? spelling : Normalize(spelling);
  }
  Arguments arguments;
  if (spelling->is_map() && std::ranges::all_of(spelling->entries, IsListOfNames)) {
    for (const Entry& entry : spelling->entries) {
      const auto list =
          entry.key == "required" ? Arguments::List::kRequired : Arguments::List::kOptional;
      if (!arguments.AddAll(*entry.value, list)) return nullptr;
    }
  } else if (!arguments.AddAll(*spelling, Arguments::List::kNone)) {
    return nullptr;
  }
  return Normalize(std::move(arguments).Schema());
}

}  // namespace skilld::authoring
