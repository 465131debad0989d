#include "authoring/yaml.h"

#include <algorithm>
#include <optional>
#include <sstream>
#include <utility>
#include <vector>

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <absl/strings/cord.h>
#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include "authoring/text.h"
#include "proto/limits.h"

namespace skilld::authoring {
namespace {

constexpr const char* kSyntaxErrorPayload = "skilld/yaml-syntax";

// Well-formed YAML that is not accepted. Throwing is the only way to stop yaml-cpp's parser.
struct Rejection {
  int line;
  std::string what;
};

// yaml-cpp turns the escapes \N and \_ into Latin-1 bytes, each one lead byte short of UTF-8.
std::string MendEscapes(std::string_view text) {
  std::string mended;
  for (size_t stray = 0; (stray = FindInvalidUtf8(text)) != std::string_view::npos;) {
    mended.append(text.substr(0, stray)).append(text[stray] == '\x85' ? "\u0085" : "\u00A0");
    text.remove_prefix(stray + 1);
  }
  return mended.append(text);
}

bool IsBare(std::string_view tag) {
  return tag == "?" || tag.ends_with(":int") || tag.ends_with(":float") || tag.ends_with(":bool");
}

// Builds a tree from the parser's events, counting what each alias would expand to.
class TreeBuilder final : public YAML::EventHandler {
 public:
  explicit TreeBuilder(int first_line) : first_line_(first_line) {}

  const NodePtr& root() const { return root_; }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // yaml-cpp takes a last line that has no colon for a key, and marks its value at the key.
    if (!open_.empty() && open_.back().block && open_.back().key &&
        open_.back().key_mark.pos == mark.pos) {
      throw YAML::ParserException(mark, "expected \"key: value\"");
    }
    AddLeaf(mark, anchor, Node::Kind::kNull, "");
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    AddLeaf(mark, anchor, IsBare(tag) ? Node::Kind::kBare : Node::Kind::kText, MendEscapes(value));
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto target = anchors_.find(anchor);
    if (target == anchors_.end())
      throw Rejection{Line(mark), "an alias refers to itself; write the value out"};
    CheckDepth(mark, target->second.depth);
    Grow(mark, target->second.size);
    Add(mark, YAML::NullAnchor, target->second);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    Open(mark, anchor, Node::Kind::kList, style);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    Open(mark, anchor, Node::Kind::kMap, style);
  }
  void OnSequenceEnd() override { Close(); }
  void OnMapEnd() override { Close(); }

 private:
  struct Value {
    NodePtr node;
    size_t size = 0;  // With aliases expanded.
    size_t depth = 0;
  };

  struct Collection {
    Node node;
    YAML::Mark mark;
    YAML::anchor_t anchor = YAML::NullAnchor;
    bool block = false;
    size_t size_before = 0;
    size_t inner_depth = 0;
    NodePtr key;  // Awaits its value.
    YAML::Mark key_mark;
    absl::flat_hash_map<std::string, int> key_lines;
    std::vector<NodePtr> merged;
  };

  int Line(const YAML::Mark& mark) const { return first_line_ + mark.line; }

  void Grow(const YAML::Mark& mark, size_t bytes) {
    size_ += bytes;
    if (size_ <= limits::kDefinitionBytes) return;
    throw Rejection{Line(mark),
                    fmt::format("with its aliases expanded, the definition is over {} MiB",
                                limits::kDefinitionBytes / limits::kMiB)};
  }

  void CheckDepth(const YAML::Mark& mark, size_t depth) const {
    if (open_.size() + depth <= limits::kNesting) return;
    throw Rejection{Line(mark), fmt::format("nested more than {} deep", limits::kNesting)};
  }

  void AddLeaf(const YAML::Mark& mark, YAML::anchor_t anchor, Node::Kind kind, std::string text) {
    const size_t size = text.size() + 1;
    Grow(mark, size);
    Add(mark, anchor, {std::make_shared<Node>(Node{kind, Line(mark), std::move(text)}), size});
  }

  void Open(const YAML::Mark& mark, YAML::anchor_t anchor, Node::Kind kind,
            YAML::EmitterStyle::value style) {
    CheckDepth(mark, 1);
    open_.push_back({{kind, Line(mark)}, mark, anchor, style == YAML::EmitterStyle::Block, size_});
    Grow(mark, 1);
  }

  void Close() {
    Collection done = std::move(open_.back());
    open_.pop_back();
    for (const NodePtr& source : done.merged) {
      for (const Entry& entry : source->entries) {
        if (done.key_lines.emplace(entry.key, entry.line).second)
          done.node.entries.push_back(entry);
      }
    }
    Add(done.mark, done.anchor,
        {std::make_shared<Node>(std::move(done.node)), size_ - done.size_before,
         done.inner_depth + 1});
  }

  void Add(const YAML::Mark& mark, YAML::anchor_t anchor, Value value) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = value;
    if (open_.empty()) {
      root_ = std::move(value.node);
      return;
    }
    Collection& parent = open_.back();
    parent.inner_depth = std::max(parent.inner_depth, value.depth);
    if (parent.node.is_list()) {
      parent.node.items.push_back(std::move(value.node));
    } else if (parent.key) {
      AddEntry(parent, std::move(value.node));
    } else if (value.depth > 0) {
      throw YAML::ParserException(mark, "a key must be text, not a list or a map");
    } else {
      parent.key = std::move(value.node);
      parent.key_mark = mark;
    }
  }

  void AddEntry(Collection& map, NodePtr value) const {
    const NodePtr key = std::exchange(map.key, nullptr);
    const int line = Line(map.key_mark);
    if (key->kind == Node::Kind::kBare && key->text == "<<") {
      for (const NodePtr& source : value->is_list() ? value->items : std::vector{value}) {
        if (!source->is_map()) throw Rejection{line, "\"<<\" can only merge maps"};
        map.merged.push_back(source);
      }
      return;
    }
    std::string name = key->is_null() ? "null" : key->text;
    if (const auto [first, added] = map.key_lines.emplace(name, line); !added) {
      throw Rejection{line, DuplicateKey(name, first->second)};
    }
    map.node.entries.push_back({std::move(name), std::move(value), line});
  }

  const int first_line_;
  NodePtr root_ = std::make_shared<Node>();
  size_t size_ = 0;
  std::vector<Collection> open_;
  absl::flat_hash_map<YAML::anchor_t, Value> anchors_;  // Finished nodes only.
};

NodePtr ParseOneDocument(std::string_view text, int first_line) {
  // The first line keeps yaml-cpp from guessing an encoding. Without the last, it would let an
  // unclosed quote swallow the rest of the text.
  std::istringstream stream(fmt::format("#\n{}{}...\n", text, text.ends_with('\n') ? "" : "\n"));
  YAML::Parser parser(stream);
  TreeBuilder first(first_line - 1);
  parser.HandleNextDocument(first);
  // A closing "---" starts an empty document, and so does a line that starts with "%", which would
  // be lost. There is no loop, since "," yields empty documents forever.
  TreeBuilder second(first_line - 1);
  if (parser.HandleNextDocument(second) &&
      (!second.root()->is_null() || parser || text.find("\n%") != std::string_view::npos)) {
    throw Rejection{second.root()->line, "stray text or a second YAML document starts here"};
  }
  return first.root();
}

// What to do about a value that YAML cannot take as it is written; empty if it looks sound.
std::string_view QuotingAdvice(std::string_view value) {
  if (value == "*" || value.starts_with(">=")) return R"(put the range in quotes, as in ">=1.0")";
  if (value.starts_with("{{")) return "write a placeholder with one pair of braces";
  if (value.starts_with('{') && value.find('}') < value.size() - 1 && !value.ends_with('}')) {
    return "put text that starts with a {placeholder} in quotes";
  }
  if (value.starts_with('"') && std::ranges::count(value, '"') > 2) {
    return "put text that has double quotes in it between single quotes";
  }
  const bool bare = value.find_first_of("\"'{[") != 0;
  return bare && value.find(": ") != std::string_view::npos ? "put text that has a colon in quotes"
                                                            : "";
}

// The likely fix for a syntax error on `line`. The parser often stumbles one line after the cause.
std::string_view Advice(std::string_view text, int line) {
  for (int number = 1; number <= line; ++number) {
    const std::string_view near = TakeLine(text);
    if (number < line - 1) continue;
    const std::string_view key = near.substr(0, near.find(": "));
    if (near.starts_with('\t')) return "indent with spaces, not tabs";
    if (near.starts_with("```")) return "remove the ``` lines";
    if (key.find("\u00A0") != std::string_view::npos) return "retype the no-break space by the key";
    if (key.find("\uFF1A") != std::string_view::npos)
      return "retype the full-width colon as \": \"";
    const std::string_view value = Trim(near.substr(std::min(near.size(), key.size() + 2)));
    if (number == line && !QuotingAdvice(value).empty()) return QuotingAdvice(value);
  }
  return "check indentation, and put text that has punctuation in quotes";
}

absl::Status Explain(const YAML::Exception& error, std::string_view text, Place start) {
  const int last_line = LineAt(text, text.size() - (text.ends_with('\n') ? 1 : 0));
  const int line = std::clamp(error.mark.line, 1, last_line);
  const Place place{start.file, start.line + line - 1};
  if (error.msg == YAML::ErrorMsg::UNKNOWN_ANCHOR) {
    return Refusal(place, "an alias has no anchor; put text that starts with * in quotes",
                   Cause::kSyntax);
  }
  absl::Status status =
      Refusal(place,
              error.msg == YAML::ErrorMsg::DOC_IN_SCALAR
                  ? "not valid YAML: a quote opened on or above this line is never closed"
                  : fmt::format("not valid YAML ({}); {}", error.msg, Advice(text, line)),
              Cause::kSyntax);
  status.SetPayload(kSyntaxErrorPayload, absl::Cord());
  return status;
}

}  // namespace

absl::StatusOr<NodePtr> ParseYaml(std::string_view text, Place start) {
  // YAML forbids these, and yaml-cpp takes some for the end of its input.
  const auto* const control = std::ranges::find_if(
      text, [](char c) { return absl::ascii_iscntrl(c) && c != '\n' && c != '\t'; });
  if (control != text.end()) {
    return Refusal({start.file, start.line + LineAt(text, control - text.begin()) - 1},
                   fmt::format("YAML cannot hold the control character {}", *control),
                   Cause::kSyntax);
  }
  try {
    return ParseOneDocument(text, start.line);
  } catch (const Rejection& rejection) {
    return Refusal({start.file, rejection.line}, rejection.what, Cause::kSyntax);
  } catch (const YAML::Exception& error) {
    return Explain(error, text, start);
  }
}

bool IsSyntaxError(const absl::Status& status) {
  return status.GetPayload(kSyntaxErrorPayload).has_value();
}

}  // namespace skilld::authoring
