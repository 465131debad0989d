#include "authoring/json_parser.h"

#include <algorithm>
#include <istream>
#include <streambuf>
#include <utility>
#include <vector>

#include <absl/container/flat_hash_map.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "authoring/text.h"
#include "proto/limits.h"
#include "proto/status.h"

namespace skilld::authoring {
namespace {

using Json = nlohmann::json;
using Kind = Node::Kind;

constexpr size_t kMaxValues = 1'000'000;

// The parser reports no positions, so it reads through a buffer that does. It also keeps all that
// it has read since the last text or number, and copies that many times over for an error, so the
// buffer lets it read only so far ahead.
class Input final : public std::streambuf {
 public:
  Input(std::string_view text, int first_line) : text_(text), counted_{0, first_line} {
    char* begin = const_cast<char*>(text.data());  // Never written to.
    setg(begin, begin + text.size() - WithoutByteOrderMark(text).size(), begin + text.size());
    AllowMore();
  }

  void AllowMore() {
    const size_t end = std::min(text_.size(), gptr() - eback() + limits::kDefinitionFileBytes);
    setg(eback(), gptr(), eback() + end);
  }

  std::string_view read() const { return {eback(), gptr()}; }
  bool was_held_back() const { return gptr() == egptr() && egptr() != text_.data() + text_.size(); }

  bool HasMore() const {
    return text_.find_first_not_of(" \t\r\n", gptr() - eback()) != std::string_view::npos;
  }

  // The line is that of the last character read.
  JsonVisitor::Position Here() {
    const auto offset = static_cast<size_t>(gptr() - eback());
    for (; counted_.offset + 1 < offset; ++counted_.offset) {
      if (text_[counted_.offset] == '\n') ++counted_.line;
    }
    return {offset, counted_.line};
  }

 private:
  std::string_view text_;
  JsonVisitor::Position counted_;
};

// "unexpected '}'", out of the parser's long account.
std::string Gist(const std::string& what) {
  const size_t dash = what.find(" - ");
  const size_t start = dash != std::string::npos ? dash + 3 : what.find("] ") + 2;
  return what.substr(start, what.find(';', start) - start);
}

// The likely fix, from the text up to and with the character that the parser stopped at.
std::string_view Advice(std::string_view read) {
  if (read.ends_with('`')) return "remove the ``` lines";
  if (read.ends_with('/') || read.ends_with('#'))
    return "remove the comment, which JSON cannot have";
  if ((read.ends_with('}') || read.ends_with(']')) &&
      Trim(read.substr(0, read.size() - 1)).ends_with(',')) {
    return "remove the comma after the last item";
  }
  return "check the commas, double quotes and brackets here and on the line above";
}

class Scanner final : public Json::json_sax_t {
 public:
  Scanner(Input& input, std::string_view file, JsonVisitor& visitor)
      : input_(input), file_(file), visitor_(visitor) {}

  const absl::Status& status() const { return status_; }

  bool null() override { return Leaf(Kind::kNull, ""); }
  bool boolean(bool value) override { return Leaf(Kind::kBare, value ? "true" : "false"); }
  bool number_integer(int64_t value) override { return Leaf(Kind::kBare, std::to_string(value)); }
  bool number_unsigned(uint64_t value) override { return Leaf(Kind::kBare, std::to_string(value)); }
  bool number_float(double /*value*/, const std::string& text) override {
    return Leaf(Kind::kBare, text);
  }
  bool string(std::string& text) override { return Leaf(Kind::kText, std::move(text)); }
  bool binary(Json::binary_t& /*bytes*/) override { return false; }
  bool key(std::string& key) override {
    input_.AllowMore();
    return Keep(visitor_.Key(std::move(key), input_.Here()));
  }
  bool start_object(size_t /*size*/) override { return Open(Kind::kMap); }
  bool start_array(size_t /*size*/) override { return Open(Kind::kList); }
  bool end_object() override { return Close(); }
  bool end_array() override { return Close(); }

  bool parse_error(size_t /*offset*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    if (input_.was_held_back()) {
      return Refuse(
          fmt::format("has a value over {} MiB", limits::kDefinitionFileBytes / limits::kMiB));
    }
    return Refuse(
        fmt::format("not valid JSON ({}); {}", Gist(error.what()), Advice(input_.read())));
  }

 private:
  bool Leaf(Kind kind, std::string text) {
    if (kind == Kind::kText || (kind == Kind::kBare && !IsOneOf(text, {"true", "false"})))
      input_.AllowMore();
    return Keep(visitor_.Leaf(kind, std::move(text), input_.Here()));
  }

  bool Open(Kind kind) {
    if (++depth_ <= limits::kNesting) return Keep(visitor_.Open(kind, input_.Here()));
    return Refuse(fmt::format("nested more than {} deep", limits::kNesting));
  }

  bool Close() {
    --depth_;
    return Keep(visitor_.Close(input_.Here()));
  }

  bool Refuse(std::string_view what) {
    return Keep(Refusal({file_, input_.Here().line}, what, Cause::kSyntax));
  }

  bool Keep(absl::Status status) {
    status_ = std::move(status);
    return status_.ok();
  }

  Input& input_;
  std::string_view file_;
  JsonVisitor& visitor_;
  size_t depth_ = 0;
  absl::Status status_;
};

class TreeBuilder final : public JsonVisitor {
 public:
  explicit TreeBuilder(std::string_view file) : file_(file) {}

  const NodePtr& root() const { return root_; }

  absl::Status Open(Kind kind, Position at) override {
    open_.push_back({{kind, at.line}});
    return absl::OkStatus();
  }

  absl::Status Close(Position /*at*/) override {
    Node done = std::move(open_.back().node);
    open_.pop_back();
    return Add(std::move(done));
  }

  absl::Status Key(std::string key, Position at) override {
    if (const auto [first, added] = open_.back().key_lines.emplace(key, at.line); !added) {
      return Refusal({file_, at.line}, DuplicateKey(key, first->second), Cause::kSyntax);
    }
    open_.back().node.entries.push_back({std::move(key), nullptr, at.line});
    return absl::OkStatus();
  }

  absl::Status Leaf(Kind kind, std::string text, Position at) override {
    return Add({kind, at.line, std::move(text)});
  }

 private:
  struct Collection {
    Node node;
    absl::flat_hash_map<std::string, int> key_lines;
  };

  absl::Status Add(Node node) {
    if (root_)
      return Refusal({file_, node.line}, "a second JSON value starts here", Cause::kSyntax);
    if (++values_ > kMaxValues)
      return Refusal({file_}, fmt::format("has over {} values", kMaxValues));
    NodePtr value = std::make_shared<Node>(std::move(node));
    if (open_.empty()) {
      root_ = std::move(value);
    } else if (open_.back().node.is_list()) {
      open_.back().node.items.push_back(std::move(value));
    } else {
      open_.back().node.entries.back().value = std::move(value);
    }
    return absl::OkStatus();
  }

  std::string_view file_;
  NodePtr root_;
  size_t values_ = 0;
  std::vector<Collection> open_;
};

}  // namespace

absl::Status ScanJson(std::string_view text, Place start, JsonVisitor& visitor) {
  Input input(text, start.line);
  std::istream stream(&input);
  Scanner scanner(input, start.file, visitor);
  while (scanner.status().ok() && input.HasMore()) {
    Json::sax_parse(stream, &scanner, Json::input_format_t::json, /*strict=*/false);
  }
  return scanner.status();
}

absl::StatusOr<NodePtr> ParseJson(std::string_view text, Place start) {
  TreeBuilder builder(start.file);
  RETURN_IF_ERROR(ScanJson(text, start, builder));
  if (!builder.root()) return Refusal({start.file}, "is empty", Cause::kSyntax);
  return builder.root();
}

}  // namespace skilld::authoring
