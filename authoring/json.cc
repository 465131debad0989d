#include "authoring/json.h"

#include <cmath>
#include <optional>

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <fmt/format.h>
#include <re2/re2.h>

// nlohmann-json would respell 1.10 and long integers, and its ordered maps are quadratic.
namespace skilld::authoring {
namespace {

void AppendString(std::string_view text, std::string& json) {
  json += '"';
  for (const char c : text) {
    if (c == '"' || c == '\\') {
      json += {'\\', c};
    } else if (c == '\n') {
      json += "\\n";
    } else if (absl::ascii_iscntrl(c)) {
      json += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      json += c;
    }
  }
  json += '"';
}

// The JSON for bare text that YAML takes for a boolean or a decimal number.
std::optional<std::string> Literal(const std::string& text) {
  if (text == "true" || text == "True" || text == "TRUE") return "true";
  if (text == "false" || text == "False" || text == "FALSE") return "false";
  // A commit such as 1234e567 overflows, and JSON parsers would refuse it as a number.
  double number = 0;
  if (!absl::SimpleAtod(text, &number) || !std::isfinite(number)) return std::nullopt;
  static const RE2 kJsonNumber(R"(-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?)");
  if (RE2::FullMatch(text, kJsonNumber)) return text;
  static const RE2 kYamlNumber(R"([-+]?(?:(?:0|[1-9]\d*)(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?)");
  if (RE2::FullMatch(text, kYamlNumber)) return fmt::format("{}", number);
  return std::nullopt;
}

void Append(const Node& node, std::string& json);

void AppendList(const Node& list, std::string& json) {
  json += '[';
  for (const NodePtr& item : list.items) {
    if (&item != list.items.data()) json += ',';
    Append(*item, json);
  }
  json += ']';
}

void AppendMap(const Node& map, std::string& json) {
  json += '{';
  for (const Entry& entry : map.entries) {
    if (&entry != map.entries.data()) json += ',';
    AppendString(entry.key, json);
    json += ':';
    Append(*entry.value, json);
  }
  json += '}';
}

void Append(const Node& node, std::string& json) {
  if (node.is_null()) {
    json += "null";
  } else if (node.is_list()) {
    AppendList(node, json);
  } else if (node.is_map()) {
    AppendMap(node, json);
  } else if (auto literal = node.kind == Node::Kind::kBare ? Literal(node.text) : std::nullopt) {
    json += *literal;
  } else {
    AppendString(node.text, json);
  }
}

}  // namespace

std::string ToJson(const Node& node) {
  std::string json;
  Append(node, json);
  return json;
}

}  // namespace skilld::authoring
