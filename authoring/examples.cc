#include "authoring/examples.h"

#include <algorithm>
#include <string>
#include <utility>

#include <re2/re2.h>

#include "authoring/json.h"
#include "authoring/text.h"

namespace skilld::authoring {
namespace {

bool ReadPart(const Entry& part, v1::Example& example) {
  if (part.value->is_null()) return true;
  if (part.key == "call" && part.value->is_map()) {
    example.set_call(ToJson(*part.value));
    return true;
  }
  if (!part.value->is_scalar()) return false;
  const std::string text(Trim(part.value->text));
  if (part.key == "input") {
    example.set_input(text);
  } else if (part.key == "thinking") {
    example.set_thinking(text);
  } else if (part.key == "call") {
    example.set_call(text);
  } else if (const auto flag = part.value->AsBool(); flag && part.key == "negative") {
    example.set_negative(*flag);
  } else {
    return false;
  }
  return true;
}

bool AddOne(const Node& node, bool negative, Examples& examples) {
  v1::Example& example = examples.list.emplace_back();
  example.set_negative(negative);
  example.set_input(std::string(Trim(node.text)));
  for (const Entry& part : node.entries) examples.complete &= ReadPart(part, example);
  return !example.input().empty();
}

bool AddAll(const Node& node, bool negative, Examples& examples) {
  if (node.is_null()) return true;
  if (!node.is_list()) return AddOne(node, negative, examples);
  return std::ranges::all_of(
      node.items, [&](const NodePtr& item) { return AddOne(*item, negative, examples); });
}

bool IsGroup(const Entry& entry) { return entry.key == "positive" || entry.key == "negative"; }

class PageReader {
 public:
  void AddLine(std::string_view line) {
    if (Trim(line).starts_with("```")) in_code_ = !in_code_;
    if (in_code_) return;
    if (line.starts_with('#')) return StartSection(line);
    const std::optional<std::string_view> item = ListItem(line);
    const std::optional<Labelled> label = SplitLabel(item.value_or(line));
    if (label && AddPart(*label)) return;
    if (item && !labelled_ && !line.starts_with("  ")) Start(*item);
  }

  std::vector<v1::Example> Result() && { return std::move(examples_); }

 private:
  void StartSection(std::string_view heading) {
    static const RE2 kNegative(
        R"((?i)negative|counter|\bnot\b|n't|\bbad\b|反例|反面|负例|负面|不适|不应|不要|不该)");
    const size_t level = heading.find_first_not_of('#');
    if (level <= negative_level_) negative_level_ = 0;
    if (negative_level_ == 0 && RE2::PartialMatch({heading.data(), heading.size()}, kNegative)) {
      negative_level_ = level;
    }
    labelled_ = false;
  }

  bool AddPart(const Labelled& part) {
    if (IsOneOf(part.key, {"input", "user", "request", "输入", "用户", "用户输入"})) {
      labelled_ = true;
      Start(part.text);
    } else if (!examples_.empty() && IsOneOf(part.key, {"thinking", "思考"})) {
      examples_.back().set_thinking(std::string(part.text));
    } else if (!examples_.empty() && IsOneOf(part.key, {"call", "调用"})) {
      examples_.back().set_call(std::string(part.text));
      std::erase(*examples_.back().mutable_call(), '`');
    } else {
      return false;
    }
    return true;
  }

  void Start(std::string_view input) {
    if (input.empty()) return;
    examples_.emplace_back().set_input(std::string(input));
    examples_.back().set_negative(negative_level_ > 0);
  }

  std::vector<v1::Example> examples_;
  bool in_code_ = false;
  bool labelled_ = false;  // The section labels its requests, so its other items are none.
  size_t negative_level_ = 0;
};

}  // namespace

std::optional<Examples> ReadExamples(const Node& node, bool negative) {
  Examples examples;
  const auto add_group = [&](const Entry& group) {
    return AddAll(*group.value, group.key == "negative", examples);
  };
  const bool grouped = node.is_map() && std::ranges::all_of(node.entries, IsGroup);
  if (grouped ? std::ranges::all_of(node.entries, add_group) : AddAll(node, negative, examples)) {
    return examples;
  }
  return std::nullopt;
}

std::vector<v1::Example> ReadExamplesPage(std::string_view markdown) {
  PageReader reader;
  while (!markdown.empty()) reader.AddLine(TakeLine(markdown));
  return std::move(reader).Result();
}

}  // namespace skilld::authoring
