#include "authoring/lenient.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "authoring/fields.h"
#include "authoring/json.h"
#include "authoring/text.h"
#include "authoring/yaml.h"
#include "proto/names.h"
#include "proto/status.h"

namespace skilld::authoring {
namespace {

constexpr size_t kNone = std::string_view::npos;

using Lines = std::span<const std::string_view>;

std::vector<std::string_view> SplitLines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) lines.push_back(TakeLine(text));
  return lines;
}

bool IsSpace(char c) { return c == ' ' || c == '\t'; }

size_t Indent(std::string_view line) { return std::min(line.size(), line.find_first_not_of(' ')); }

bool StartsWithAny(std::string_view text, std::string_view characters) {
  return !text.empty() && characters.find(text.front()) != kNone;
}

// The offset of the first colon that YAML takes for the end of a key.
size_t FindColon(std::string_view text) {
  size_t at = text.find(':');
  while (at != kNone && at + 1 < text.size() && !IsSpace(text[at + 1])) at = text.find(':', at + 1);
  return at;
}

// `text` up to the first "#" that YAML takes for a comment.
std::string_view WithoutComment(std::string_view text) {
  size_t at = text.find('#');
  while (at != kNone && at > 0 && !IsSpace(text[at - 1])) at = text.find('#', at + 1);
  return Trim(text.substr(0, at));
}

// A line of the form "key: value", perhaps as a list item. A quoted or block item has no key.
struct FieldLine {
  std::string_view head;  // Up to and with the colon.
  std::string_view key;
  std::string_view value;
  size_t indent = 0;  // The key's.
};

std::optional<FieldLine> ReadFieldLine(std::string_view line) {
  size_t indent = Indent(line);
  while (line.substr(indent).starts_with("- ")) indent += 1 + Indent(line.substr(indent + 1));
  const std::string_view rest = line.substr(indent);
  if (StartsWithAny(rest, "\"'|>")) {
    const size_t close = rest.find(rest.front(), 1);
    if (close == kNone || !rest.substr(close + 1).starts_with(':')) {
      return indent > Indent(line) ? std::optional(FieldLine{{}, {}, rest, Indent(line)})
                                   : std::nullopt;
    }
  }
  const size_t colon = FindColon(line);
  if (colon == kNone || colon <= indent || StartsWithAny(rest, "#[{@`")) {
    return std::nullopt;
  }
  return FieldLine{line.substr(0, colon + 1), Trim(line.substr(indent, colon - indent)),
                   Trim(line.substr(colon + 1)), indent};
}

// The unquoted value of a field, taken as the author's sentence.
struct Sentence {
  std::string text;
  size_t lines = 1;  // With the key's.
  bool has_colon = false;
  bool has_comment = false;
  bool wraps = false;  // Goes on in a line that is not indented.

  void Append(std::string_view piece, size_t blank_lines) {
    if (!text.empty()) text += blank_lines == 0 ? " " : std::string(blank_lines, '\n');
    text += piece;
    has_colon |= FindColon(WithoutComment(piece)) != kNone;
    has_comment |= WithoutComment(piece) != piece;
  }
};

// Whether a line that is not indented under `field` goes on with its sentence.
bool IsWrap(std::string_view line, const FieldLine& field, const Sentence& so_far) {
  if (so_far.text.empty() || Trim(line).starts_with('#')) return false;
  if (Trim(line).starts_with('-') && field.indent > 0) return false;
  const std::optional<FieldLine> next = ReadFieldLine(line);
  // "Use when: asked" is a valid field, so it counts as prose only amid other prose.
  return !next || (so_far.wraps && next->key.find(' ') != kNone);
}

// Reads the value of `field`, which is the first of `lines`.
Sentence ReadSentence(const FieldLine& field, Lines lines) {
  Sentence sentence;
  sentence.Append(field.value, 0);
  size_t blank_lines = 0;
  for (size_t i = 1; i < lines.size(); ++i) {
    const std::string_view piece = Trim(lines[i]);
    const bool indented = Indent(lines[i]) > field.indent;
    if (piece.empty()) {
      ++blank_lines;
    } else if (!indented && (i > sentence.lines || !IsWrap(lines[i], field, sentence))) {
      break;
    } else if (piece != "#" && !piece.starts_with("# ")) {
      sentence.Append(piece, std::exchange(blank_lines, 0));
      sentence.wraps |= !indented;
      sentence.lines = i + 1;
    }
  }
  return sentence;
}

// Whether the value of a field starts with "[" and yet is no list.
bool IsBracketedText(const FieldLine& field, Lines lines) {
  const std::string_view last = lines.size() == 1 ? field.value : Trim(lines.back());
  if (!last.ends_with(']') && !WithoutComment(last).ends_with(']')) return true;
  const std::string_view value(field.value.begin(), last.end());
  return IsSyntaxError(ParseYaml(fmt::format("key: {}", value), {}).status());
}

// Why YAML cannot read a field that is meant as text, or nothing if it can or it is not.
std::optional<std::string_view> Flaw(const FieldLine& field, const Sentence& sentence,
                                     Lines lines) {
  if (StartsWithAny(sentence.text, "\"'{|>&*!#")) return std::nullopt;
  const FieldShape shape = ShapeOfField(field.key);
  if (shape == FieldShape::kCollection && field.indent == 0) return std::nullopt;
  if (shape == FieldShape::kWord && sentence.lines > 1) return std::nullopt;
  if (sentence.text.starts_with('[')) {
    if (field.value.empty() || !IsBracketedText(field, lines)) return std::nullopt;
    return "starts with [ but is not a list";
  }
  if (StartsWithAny(sentence.text, "@`")) return "starts with a character that YAML reserves";
  if (sentence.wraps) return "goes on in a line that is not indented";
  if (sentence.has_colon) return "has an unquoted \": \"";
  if (sentence.has_comment && sentence.lines > 1 && field.key == "description") {
    return "has an unquoted \" #\"";
  }
  return std::nullopt;
}

// Whether a field's value is the list or map in the lines below it.
bool OpensCollection(const FieldLine& field, Lines lines) {
  std::string_view value = WithoutComment(field.value);
  if (StartsWithAny(value, "&!") && value.find(' ') == kNone) value = {};
  if (!value.empty()) return false;
  const Lines below = lines.subspan(1);
  const auto next = std::ranges::find_if(
      below, [](std::string_view line) { return !WithoutComment(line).empty(); });
  if (next == below.end() || Trim(*next).starts_with('-')) return true;
  const std::optional<FieldLine> inner = ReadFieldLine(*next);
  return inner && (field.key != "description" || inner->key.find(' ') == kNone);
}

// Puts each flawed field in quotes, in one pass, keeping every line's number.
std::string QuoteFlawedFields(Lines lines, Place place, Warnings& warnings) {
  std::string text;
  while (!lines.empty()) {
    const std::optional<FieldLine> field = ReadFieldLine(lines.front());
    const bool has_value = field && !OpensCollection(*field, lines);
    const Sentence sentence = has_value ? ReadSentence(*field, lines) : Sentence{};
    const Lines own = lines.first(sentence.lines);
    if (const auto flaw = has_value ? Flaw(*field, sentence, own) : std::nullopt) {
      warnings.Add(place, fmt::format("{} {}, so it is read as text; put it in quotes",
                                      Quote(field->key), *flaw));
      text.append(field->head).append(" ").append(ToJson(*Node::Text(sentence.text)));
      text.append(own.size(), '\n');
    } else {
      for (const std::string_view line : own) text.append(line).append("\n");
    }
    lines = lines.subspan(own.size());
    place.line += static_cast<int>(own.size());
  }
  return text;
}

// Why YAML's reading of an unquoted description is not what its author wrote, if it is not.
std::optional<std::string_view> Misreading(const Node& value, const FieldLine& field,
                                           const Sentence& sentence) {
  if (StartsWithAny(sentence.text, "\"'{|>&*!")) return std::nullopt;
  if (value.is_list() && field.value.starts_with('[')) return "starts with [";
  if (value.is_map() && !value.entries.empty() && value.entries[0].key.find(' ') != kNone) {
    return "has an unquoted \": \"";
  }
  const bool cut = field.value.starts_with('#') ? value.is_null() && !field.value.starts_with("# ")
                                                : value.kind == Node::Kind::kBare;
  if (cut && sentence.has_comment) return "has an unquoted \" #\"";
  return std::nullopt;
}

NodePtr WithWholeDescription(NodePtr root, Lines lines, Place start, Warnings& warnings) {
  const auto entry = std::ranges::find(root->entries, "description", &Entry::key);
  if (entry == root->entries.end()) return root;
  lines = lines.subspan(std::min<size_t>(lines.size(), entry->line - start.line));
  const auto field = lines.empty() ? std::nullopt : ReadFieldLine(lines.front());
  if (!field || field->key != "description") return root;
  Sentence sentence = ReadSentence(*field, lines);
  const auto flaw = Misreading(*entry->value, *field, sentence);
  if (!flaw) return root;
  warnings.Add(
      {start.file, entry->line},
      fmt::format("\"description\" {}, so all of it is read as text; put it in quotes", *flaw));
  auto changed = std::make_shared<Node>(*root);
  changed->entries[entry - root->entries.begin()].value = Node::Text(std::move(sentence.text));
  return changed;
}

}  // namespace

absl::StatusOr<NodePtr> ParseFrontMatter(std::string_view text, Place start, Warnings& warnings) {
  absl::StatusOr<NodePtr> root = ParseYaml(text, start);
  std::string quoted;
  if (IsSyntaxError(root.status())) {
    quoted = QuoteFlawedFields(SplitLines(text), start, warnings);
    if (quoted != text) root = ParseYaml(quoted, start);
    text = quoted;
  }
  RETURN_IF_ERROR(root.status());
  return WithWholeDescription(*std::move(root), SplitLines(text), start, warnings);
}

}  // namespace skilld::authoring
