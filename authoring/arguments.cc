#include "authoring/arguments.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <re2/re2.h>

#include "authoring/json_parser.h"
#include "authoring/text.h"
#include "authoring/yaml.h"
#include "proto/limits.h"

namespace skilld::authoring {
namespace {

constexpr size_t kMaxArguments = 256;
constexpr size_t kMaxBytes = 64 * limits::kKiB;

// Quoted text, a list or a map, in JSON or in the looser spelling of YAML and Python.
NodePtr ParseLiteral(std::string_view text) {
  absl::StatusOr<NodePtr> value = ParseJson(text, {});
  return value.ok() ? *value : ParseYaml(text, {}).value_or(nullptr);
}

NodePtr ParseValue(std::string_view text) {
  if (text.find_first_of("\"'[{") == 0) return ParseLiteral(text);
  if (IsOneOf(text, {"null", "None"})) return std::make_shared<Node>();
  return Node::Bare(std::string(text));
}

// Removes a separator that starts `text`, if a name and "=" or the end follow it.
bool SkipSeparator(std::string_view& text) {
  static const RE2 kSeparator(R"(([,;，；\n]\s*)(?:[^\s=:,;，；]+\s*(?:=|: |：)|$))");
  if (text.find_first_of(",;\n\xEF") != 0) return false;
  re2::StringPiece rest(text.data(), text.size());
  re2::StringPiece separator;
  if (!RE2::Consume(&rest, kSeparator, &separator)) return false;
  text.remove_prefix(separator.size());
  return true;
}

// Removes a value and its separator. One in quotes or brackets may hold separators.
std::string_view TakeValue(std::string_view& text) {
  const std::string_view all = text;
  const bool literal = all.find_first_of("\"'[{") == 0;
  char quote = 0;
  int depth = 0;
  for (size_t i = 0; i < all.size(); ++i) {
    text = all.substr(i);
    if (quote == 0 && depth == 0 && SkipSeparator(text)) return all.substr(0, i);
    // What follows a line end has been looked at, and is the same for each of a run of them.
    if (all[i] == '\n') i = std::min(all.size(), all.find_first_not_of(" \t\r\n\f", i)) - 1;
    if (!literal) continue;
    if (quote != 0) {
      if (all[i] == quote) quote = 0;
      if (all[i] == '\\') ++i;
    } else if (all[i] == '"' || all[i] == '\'') {
      quote = all[i];
    } else {
      depth += static_cast<int>(all[i] == '[' || all[i] == '{');
      depth -= static_cast<int>(all[i] == ']' || all[i] == '}');
    }
  }
  text = {};
  return all;
}

bool TakeName(std::string_view& text, std::string& name) {
  static const RE2 kName(R"(([^\s=:,;，；："'(\[{]+)\s*(?:=|: |：) *)");
  re2::StringPiece rest(text.data(), text.size());
  if (!RE2::Consume(&rest, kName, &name)) return false;
  text = {rest.data(), rest.size()};
  return true;
}

}  // namespace

NodePtr ParseArguments(std::string_view text) {
  text = Trim(text);
  if (text.size() > kMaxBytes) return nullptr;
  if (text.starts_with('{')) {
    NodePtr object = ParseLiteral(text);
    return object && object->is_map() ? object : nullptr;
  }
  std::vector<Entry> entries;
  while (!text.empty()) {
    std::string name;
    if (entries.size() == kMaxArguments || !TakeName(text, name)) return nullptr;
    NodePtr value = ParseValue(Trim(TakeValue(text)));
    if (!value || std::ranges::count(entries, name, &Entry::key) > 0) return nullptr;
    entries.push_back({std::move(name), std::move(value)});
  }
  return Node::Map(std::move(entries));
}

}  // namespace skilld::authoring
