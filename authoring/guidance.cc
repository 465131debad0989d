#include "authoring/guidance.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include <absl/strings/ascii.h>

#include "authoring/text.h"

namespace skilld::authoring {
namespace {

constexpr size_t kMaxPassages = 100;
constexpr auto kSentenceEnds =
    std::to_array<std::string_view>({". ", "! ", "? ", "; ", "。", "！", "？", "；"});

std::string* FieldFor(std::string_view label, v1::Skill& skill) {
  if (IsOneOf(label, {"usewhen", "usethiswhen", "useitwhen", "usethisskillwhen", "usefor",
                      "whentouse", "usecases", "bestfor", "goodfor", "适用", "适用场景", "适用于",
                      "适合", "适合场景", "使用场景", "使用时机", "何时使用", "触发条件"})) {
    return skill.mutable_when_to_use();
  }
  if (IsOneOf(label,
              {"notfor", "whennottouse", "donotuse", "donotusefor", "donotusewhen", "dontusefor",
               "dontusewhen", "notsuitablefor", "avoidwhen", "不适合", "不适合场景", "不适合的场景",
               "不适用", "不适用场景", "不适用于", "不要用于", "不要使用", "何时不用"})) {
    return skill.mutable_when_not_to_use();
  }
  if (IsOneOf(label, {"confirm", "confirmfirst", "askfirst", "beforecalling",
                      "confirmbeforecalling", "beforecalling,confirm", "调用前需要确认",
                      "调用前需确认", "调用前确认", "调用前请确认", "使用前确认", "需要确认"})) {
    return skill.mutable_confirm_first();
  }
  return nullptr;
}

std::string_view TakeSentence(std::string_view& line) {
  size_t size = 0;
  for (bool ended = false; !ended && size < line.size();) {
    const auto* const end = std::ranges::find_if(
        kSentenceEnds, [&](std::string_view mark) { return line.substr(size).starts_with(mark); });
    ended = end != kSentenceEnds.end();
    size += ended ? end->size() : 1;
  }
  const std::string_view sentence = line.substr(0, size);
  line.remove_prefix(size);
  return sentence;
}

struct Passage {
  std::string* field;
  std::string_view text;  // Part of the description.
};

bool Continues(std::string_view so_far, std::string_view line) {
  if (Trim(line).empty()) return false;
  if (so_far.empty() || ListItem(line) || line.starts_with(' ')) return true;
  return !SplitLabel(line) && (absl::ascii_islower(line.front()) || so_far.ends_with(',') ||
                               so_far.ends_with("，") || so_far.ends_with("、"));
}

std::vector<Passage> FindPassages(std::string_view description, v1::Skill& skill) {
  std::vector<Passage> passages;
  bool open = false;
  while (!description.empty() && passages.size() < kMaxPassages) {
    std::string_view line = TakeLine(description);
    open = open && Continues(Trim(passages.back().text), line);
    while (!line.empty() && passages.size() < kMaxPassages) {
      const std::string_view sentence = TakeSentence(line);
      const std::optional<Labelled> label = SplitLabel(sentence);
      if (std::string* field = label ? FieldFor(label->key, skill) : nullptr;
          label && field != nullptr) {
        passages.push_back({field, label->text});
        open = true;
      } else if (open) {
        passages.back().text = {passages.back().text.begin(), sentence.end()};
      }
    }
  }
  return passages;
}

}  // namespace

void ReadGuidance(v1::Skill& skill) {
  for (const Passage& passage : FindPassages(skill.description(), skill)) {
    const std::string_view text = Trim(passage.text);
    // memmem, unlike find, takes linear time on any text.
    std::string& field = *passage.field;
    if (memmem(field.data(), field.size(), text.data(), text.size()) != nullptr) continue;
    field.append(field.empty() ? "" : "\n").append(text);
  }
}

}  // namespace skilld::authoring
