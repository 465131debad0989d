#include "authoring/fields.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "authoring/examples.h"
#include "authoring/json.h"
#include "authoring/schema_spellings.h"
#include "authoring/steps.h"
#include "authoring/text.h"
#include "authoring/yaml.h"
#include "proto/names.h"
#include "proto/semver.h"

namespace skilld::authoring {
namespace {

using v1::Skill;
using Strings = google::protobuf::RepeatedPtrField<std::string>;

std::optional<std::vector<std::string>> ScalarItems(const Node& node) {
  if (!node.is_list()) return std::nullopt;
  std::vector<std::string> texts;
  for (const NodePtr& item : node.items) {
    if (!item->is_scalar()) return std::nullopt;
    texts.emplace_back(Trim(item->text));
  }
  return texts;
}

template <std::string* (Skill::*Field)()>
Outcome ReadWord(const NodePtr& value, Skill& skill) {
  if (!value->is_scalar()) return Outcome::kWrongShape;
  *(skill.*Field)() = Trim(value->text);
  return Outcome::kRead;
}

// A list becomes one line an item.
template <std::string* (Skill::*Field)()>
Outcome ReadProse(const NodePtr& value, Skill& skill) {
  const auto lines = ScalarItems(*value);
  return ReadWord<Field>(lines ? Node::Text(absl::StrJoin(*lines, "\n")) : value, skill);
}

template <Strings* (Skill::*Field)()>
Outcome ReadLabels(const NodePtr& value, Skill& skill) {
  auto labels = ScalarItems(*value);
  if (value->is_scalar()) labels = std::vector<std::string>(absl::StrSplit(value->text, ','));
  if (!labels) return Outcome::kWrongShape;
  for (const std::string& label : *labels) {
    if (!Trim(label).empty()) (skill.*Field)()->Add(std::string(Trim(label)));
  }
  return Outcome::kRead;
}

template <std::string* (Skill::*Field)()>
Outcome ReadSchema(const NodePtr& value, Skill& skill) {
  // The Agent Skills format allows only text under `metadata`, so a schema may come as JSON text.
  const bool is_json = Trim(value->text).starts_with('{');
  const NodePtr schema = ToJsonSchema(is_json ? ParseYaml(value->text, {}).value_or(value) : value);
  if (!schema) return Outcome::kWrongShape;
  *(skill.*Field)() = ToJson(*schema);
  return Outcome::kRead;
}

template <bool Negative>
Outcome AddExamples(const NodePtr& value, Skill& skill) {
  std::optional<Examples> examples = ReadExamples(*value, Negative);
  if (!examples) return Outcome::kWrongShape;
  for (v1::Example& example : examples->list) *skill.add_examples() = std::move(example);
  return examples->complete ? Outcome::kRead : Outcome::kPartlyRead;
}

Outcome ReadInstructions(const NodePtr& value, Skill& skill) {
  if (!value->is_scalar()) return ReadProse<&Skill::mutable_instructions>(value, skill);
  skill.set_instructions(value->text);
  return Outcome::kRead;
}

Outcome ReadVersion(const NodePtr& value, Skill& skill) {
  const std::optional<SemVer> version = SemVer::Parse(Trim(value->text));
  if (!version) return Outcome::kWrongShape;
  skill.set_version(version->ToString());
  return Outcome::kRead;
}

Outcome ReadKind(const NodePtr& value, Skill& skill) {
  Skill::Kind kind{};
  if (!Skill::Kind_Parse("KIND_" + absl::AsciiStrToUpper(value->text), &kind)) {
    return Outcome::kWrongShape;
  }
  skill.set_kind(kind);
  return Outcome::kRead;
}

Outcome ReadTrigger(const NodePtr& value, Skill& skill) {
  const std::string word = CanonicalKey(value->text);
  if (word == "model" || word == "auto" || word == "automatic") {
    skill.set_trigger(Skill::TRIGGER_MODEL);
  } else if (word == "request" || word == "onrequest" || word == "manual" || word == "user") {
    skill.set_trigger(Skill::TRIGGER_REQUEST);
  } else {
    return Outcome::kWrongShape;
  }
  return Outcome::kRead;
}

Outcome ReadModelMayNotInvoke(const NodePtr& value, Skill& skill) {
  const std::optional<bool> disabled = value->AsBool();
  if (!disabled) return Outcome::kWrongShape;
  skill.set_trigger(*disabled ? Skill::TRIGGER_REQUEST : Skill::TRIGGER_MODEL);
  return Outcome::kRead;
}

Outcome ReadDefault(const NodePtr& value, Skill& skill) {
  const std::optional<bool> is_default = value->AsBool();
  if (!is_default) return Outcome::kWrongShape;
  skill.set_is_default(*is_default);
  return Outcome::kRead;
}

Outcome ReadReplaces(const NodePtr& value, Skill& skill) {
  if (!IsName(Trim(value->text))) return Outcome::kWrongShape;
  return ReadWord<&Skill::mutable_replaces>(value, skill);
}

template <Strings* (Skill::*Field)()>
Outcome AddRules(const NodePtr& value, Skill& skill) {
  for (std::string& rule : ReadRules(value)) (skill.*Field)()->Add(std::move(rule));
  return Outcome::kRead;
}

struct Field {
  // Canonical keys. The first is the field's own. The others are what other tools call it: they
  // count only in its absence, and draw no warning, since they may mean something else.
  std::array<std::string_view, 3> keys;
  Outcome (*read)(const NodePtr&, Skill&);
  std::string_view expected = "text";
  FieldShape shape = FieldShape::kProse;
};

constexpr auto kWord = FieldShape::kWord;
constexpr auto kCollection = FieldShape::kCollection;

constexpr auto kFields = std::to_array<Field>({
    {{"name"}, ReadWord<&Skill::mutable_name>, "text", kWord},
    {{"version", "skillversion"}, ReadVersion, "a version such as 1.2.0", kWord},
    {{"description"}, ReadProse<&Skill::mutable_description>},
    {{"owner", "author", "skillauthor"}, ReadWord<&Skill::mutable_owner>},
    {{"group"}, ReadWord<&Skill::mutable_group>},
    {{"tags"}, ReadLabels<&Skill::mutable_tags>, "a list of words", kCollection},
    {{"kind", "type"}, ReadKind, "tool, knowledge, cognitive or collaborative", kWord},
    {{"trigger"}, ReadTrigger, "model or request"},
    {{"default", "isdefault"}, ReadDefault, "true or false", kWord},
    {{"whentouse"}, ReadProse<&Skill::mutable_when_to_use>},
    {{"whennottouse", "notfor"}, ReadProse<&Skill::mutable_when_not_to_use>},
    {{"confirmfirst", "confirm"}, ReadProse<&Skill::mutable_confirm_first>},
    {{"inputschema", "parameters", "parametersjsonschema"},
     ReadSchema<&Skill::mutable_input_schema>,
     "a schema",
     kCollection},
    {{"outputschema"}, ReadSchema<&Skill::mutable_output_schema>, "a schema", kCollection},
    {{"outputformat"}, ReadProse<&Skill::mutable_output_format>},
    {{"errorhandling"}, ReadProse<&Skill::mutable_error_handling>},
    {{"examples"}, AddExamples<false>, "a list of examples", kCollection},
    {{"positiveexamples"}, AddExamples<false>, "a list of examples", kCollection},
    {{"negativeexamples"}, AddExamples<true>, "a list of examples", kCollection},
    {{"conflictswith"}, ReadLabels<&Skill::mutable_conflicts_with>, "a list of names", kCollection},
    {{"replaces"}, ReadReplaces, "the name of one skill", kWord},
    {{"executor"}, ReadExecutor, "a tool's name or a URL", kCollection},
    {{"steps"}, ReadSteps, "a list of steps", kCollection},
    {{"decisionrules"}, AddRules<&Skill::mutable_decision_rules>},
    {{"validationrules"}, AddRules<&Skill::mutable_validation_rules>},
    {{"failback", "fallback", "fallbackrules"}, AddRules<&Skill::mutable_fallback_rules>},
});

constexpr Field kModelMayNotInvoke = {
    {"disablemodelinvocation"}, ReadModelMayNotInvoke, "true or false"};
constexpr Field kInstructions = {{"instructions"}, ReadInstructions};

// Collections that are read elsewhere.
constexpr auto kOtherCollections = std::to_array<std::string_view>(
    {"metadata", "meta", "requires", "components", "tests", "testcases"});

// Fills `field` from the first of its entries that has the right shape.
void Read(const Field& field, FieldMap& fields, Skill& skill, Warnings& warnings) {
  const Entry* source = nullptr;
  for (const std::string_view key : field.keys) {
    const bool own_key = key == field.keys.front();
    for (const Entry* entry : fields.All(key)) {
      if (source != nullptr) {
        const bool same = entry->value->is_scalar() && entry->value->text == source->value->text;
        if (own_key && !same) {
          fields.Decline(*entry, fmt::format("is also given on line {}", source->line), warnings);
        }
      } else if (const auto outcome = field.read(entry->value, skill);
                 outcome != Outcome::kWrongShape) {
        fields.Use(field.keys.front(), *entry, outcome);
        source = entry;
      } else if (own_key) {
        fields.Decline(*entry, fmt::format("is not {}", field.expected), warnings);
      }
    }
  }
}

const Field* FindField(std::string_view word) {
  const auto* const field = std::ranges::find_if(
      kFields, [&](const Field& known) { return std::ranges::count(known.keys, word) > 0; });
  return word.empty() || field == kFields.end() ? nullptr : field;
}

}  // namespace

void ReadFields(FieldMap& fields, Skill& skill, Warnings& warnings) {
  for (const Field& field : kFields) Read(field, fields, skill, warnings);
  if (skill.trigger() == Skill::TRIGGER_UNSPECIFIED)
    Read(kModelMayNotInvoke, fields, skill, warnings);
  if (skill.instructions().empty()) Read(kInstructions, fields, skill, warnings);
}

FieldShape ShapeOfField(std::string_view key) {
  const std::string word = CanonicalKey(key);
  if (const Field* field = FindField(word)) return field->shape;
  return std::ranges::count(kOtherCollections, word) > 0 ? kCollection : FieldShape::kProse;
}

bool IsKnownField(std::string_view key) {
  const std::string word = CanonicalKey(key);
  return FindField(word) != nullptr || std::ranges::count(kOtherCollections, word) > 0 ||
         IsOneOf(word, {"instructions", "changelog"});
}

}  // namespace skilld::authoring
