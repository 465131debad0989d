#include "authoring/cases.h"

#include <algorithm>
#include <utility>

#include <re2/re2.h>

#include "authoring/arguments.h"
#include "authoring/json.h"
#include "authoring/text.h"
#include "proto/names.h"

namespace skilld::authoring {
namespace {

bool MeansNone(std::string_view text) {
  return IsOneOf(Lower(text), {"", "none", "null", "n/a", "-", "/", "—", "无", "（无）", "(none)"});
}

// What a case says, before the gaps are filled.
struct Expectation {
  v1::TestCase test;
  bool no_skill = false;  // No skill at all is to be called.
  bool no_call = false;   // The skill that the case is about is not to be called.
};

// Reads the clauses "call X", "do not call X" and "no call", and passes over any others.
void ReadBehaviour(std::string_view text, Expectation& expected) {
  static const RE2 kClause(R"(([^,;，；。(（]+))");
  static const RE2 kCall(
      R"((?i)(?:should[ _])?(no[ _-]|not[ _-]|do not |don't |never |不应该?|不要|不得|不)?)"
      R"((?:应该?)?(?:(?:call|trigger)(?:ed)?\b|调用|触发)\s*)"
      R"((?:(any ?\w*|任何.*)|it|(?:the |this )?skill|[本该此]?技能|(\S+?))?\.?)");
  re2::StringPiece rest(text.data(), text.size());
  for (std::string clause, negation, any, name; RE2::FindAndConsume(&rest, kClause, &clause);) {
    if (!RE2::FullMatch(std::string(Trim(clause)), kCall, &negation, &any, &name)) continue;
    if (!name.empty() && !IsName(name)) continue;
    if (negation.empty()) {
      if (expected.test.expected_skill().empty()) expected.test.set_expected_skill(name);
    } else if (name.empty()) {
      (any.empty() ? expected.no_call : expected.no_skill) = true;
    } else {
      expected.test.set_not_skill(name);
    }
  }
}

void ReadParams(const Entry& part, std::string_view file, v1::TestCase& test, Warnings& warnings) {
  const std::string text = part.value->AsProse();
  if (!part.value->is_map() && MeansNone(text)) return;
  const NodePtr params = part.value->is_map() ? part.value : ParseArguments(text);
  if (!params) {
    warnings.Add({file, part.line},
                 "the expected parameters cannot be read, so they are not tested; write them as "
                 "name=value, name=value");
  } else if (!params->entries.empty()) {
    test.set_expected_params(ToJson(*params));
  }
}

// `expected: {skill: a}` says the same as `expected_skill: a`.
std::vector<Entry> Parts(const Node& item) {
  std::vector<Entry> parts = item.entries;
  if (const Node* expected = item.Find("expected")) {
    parts.insert(parts.end(), expected->entries.begin(), expected->entries.end());
  }
  std::ranges::stable_sort(parts, {}, [](const Entry& part) { return CasePartOf(part.key); });
  return parts;
}

Expectation ReadParts(const Node& item, std::string_view file, Warnings& warnings) {
  Expectation expected;
  for (const Entry& part : Parts(item)) {
    const std::string text(Trim(part.value->text));
    const std::string name = MeansNone(text) ? "" : text;
    switch (CasePartOf(part.key)) {
      case CasePart::kInput:
        expected.test.set_input(text);
        break;
      case CasePart::kSkill:
        expected.test.set_expected_skill(name);
        expected.no_skill = name.empty();
        break;
      case CasePart::kParams:
        ReadParams(part, file, expected.test, warnings);
        break;
      case CasePart::kBehaviour:
        ReadBehaviour(text, expected);
        break;
      case CasePart::kShouldCall:
        expected.no_call |= part.value->AsBool() == false;
        break;
      case CasePart::kNotSkill:
        expected.test.set_not_skill(name);
        break;
      case CasePart::kNone:
        break;
    }
  }
  return expected;
}

v1::TestCase Settle(Expectation expected, const std::string& own_name) {
  v1::TestCase& test = expected.test;
  const std::string named = test.expected_skill();
  if (expected.no_call && test.not_skill().empty()) {
    // In a skill's own tests, "another skill, no call" means that the other is called in its place.
    const bool about_own = !own_name.empty() && !expected.no_skill;
    test.set_not_skill(about_own ? own_name : named);
  }
  if (!named.empty() && test.not_skill() == named) test.clear_expected_skill();
  if (named.empty() && !expected.no_skill && !expected.no_call && test.not_skill() != own_name) {
    test.set_expected_skill(own_name);
  }
  if (test.expected_skill().empty()) test.clear_expected_params();
  return std::move(test);
}

bool HasInput(const NodePtr& item) {
  return std::ranges::any_of(
      item->entries, [](const Entry& part) { return CasePartOf(part.key) == CasePart::kInput; });
}

const Node* CaseList(const Node& node) {
  for (const Entry& entry : node.entries) {
    if (IsOneOf(CanonicalKey(entry.key), {"cases", "tests", "testcases"})) return entry.value.get();
  }
  return &node;
}

}  // namespace

CasePart CasePartOf(std::string_view key) {
  const std::string word = CanonicalKey(Trim(key));
  if (IsOneOf(word, {"input", "userinput", "query", "用户输入", "输入"})) return CasePart::kInput;
  if (IsOneOf(word, {"shouldtrigger", "shouldcall"})) return CasePart::kShouldCall;
  if (word == "notskill") return CasePart::kNotSkill;
  std::string_view noun = word;
  for (const std::string_view prefix : {"expected", "期望", "预期"}) {
    if (noun.starts_with(prefix)) noun.remove_prefix(prefix.size());
  }
  if (IsOneOf(noun, {"skill", "技能"})) return CasePart::kSkill;
  if (IsOneOf(noun, {"params", "parameters", "args", "arguments", "参数"}))
    return CasePart::kParams;
  return IsOneOf(noun, {"behavior", "behaviour", "行为"}) ? CasePart::kBehaviour : CasePart::kNone;
}

std::optional<Case> ReadCase(const Node& map, std::string_view file, std::string_view own_name,
                             Warnings& warnings) {
  v1::TestCase test = Settle(ReadParts(map, file, warnings), std::string(own_name));
  if (!test.input().empty()) return Case{std::move(test), {std::string(file), map.line}};
  warnings.Add({file, map.line},
               "this test case has no input, so it is not run; add what the user says");
  return std::nullopt;
}

std::optional<std::vector<Case>> ReadCases(const Node& node, std::string_view file,
                                           std::string_view own_name, Warnings& warnings) {
  const Node& list = *CaseList(node);
  if (!list.is_list()) return std::nullopt;
  if (!list.items.empty() && std::ranges::none_of(list.items, HasInput)) return std::nullopt;
  std::vector<Case> cases;
  for (const NodePtr& item : list.items) {
    if (auto found = ReadCase(*item, file, own_name, warnings)) cases.push_back(*std::move(found));
  }
  return cases;
}

}  // namespace skilld::authoring
