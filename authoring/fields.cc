#include "authoring/fields.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "authoring/examples.h"
#include "authoring/json.h"
#include "authoring/schema_spellings.h"
#include "authoring/text.h"
#include "authoring/yaml.h"
#include "proto/names.h"
#include "proto/semver.h"

namespace skilld::authoring {
namespace {

using v1::Skill;
using Strings = google::protobuf::RepeatedPtrField<std::string>;

enum class Outcome { kRead, kPartlyRead, kWrongShape };

// when_to_use, when-to-use and whenToUse are one key.
std::string Canonical(std::string_view key) {
  std::string word = Lower(key);
  std::erase_if(word, [](char c) { return c == '-' || c == '_' || c == ' '; });
  return word;
}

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
  const std::string word = Canonical(value->text);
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
    {{"inputschema", "parameters"},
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
});

constexpr Field kModelMayNotInvoke = {
    {"disablemodelinvocation"}, ReadModelMayNotInvoke, "true or false"};
constexpr Field kInstructions = {{"instructions"}, ReadInstructions};

// Collections that have no field of their own.
constexpr auto kOtherCollections =
    std::to_array<std::string_view>({"metadata", "requires", "components", "executor", "steps"});

class FieldReader {
 public:
  FieldReader(const Node& root, std::string_view file, Warnings& warnings)
      : root_(root), file_(file), warnings_(warnings) {
    Index(root);
    if (const Node* metadata = root.Find("metadata")) Index(*metadata);
  }

  // Fills `field` from the first of its entries that has the right shape.
  void Read(const Field& field, Skill& skill) {
    const Entry* source = nullptr;
    for (const std::string_view key : field.keys) {
      for (const Entry* entry : Entries(key)) {
        const bool own_key = key == field.keys.front();
        if (source != nullptr) {
          if (own_key) NoteRepeat(*entry, *source);
        } else if (Fill(field, *entry, skill)) {
          source = entry;
        } else if (own_key) {
          Warn(*entry, fmt::format("is not {}", field.expected));
        }
      }
    }
  }

  // What Read has not taken, as a JSON object; empty if there is none.
  std::string Extra() const {
    std::vector<Entry> rest = Untaken(root_);
    const auto metadata = std::ranges::find(rest, "metadata", &Entry::key);
    if (metadata != rest.end() && metadata->value->is_map()) {
      metadata->value = Node::Map(Untaken(*metadata->value));
      if (metadata->value->entries.empty()) rest.erase(metadata);
    }
    return rest.empty() ? "" : ToJson(*Node::Map(std::move(rest)));
  }

 private:
  void Index(const Node& map) {
    for (const Entry& entry : map.entries) {
      const bool blank =
          entry.value->is_null() || (entry.value->is_scalar() && Trim(entry.value->text).empty());
      if (!blank) by_key_[Canonical(entry.key)].push_back(&entry);
    }
  }

  std::span<const Entry* const> Entries(std::string_view key) const {
    const auto found = by_key_.find(absl::string_view(key.data(), key.size()));
    if (key.empty() || found == by_key_.end()) return {};
    return found->second;
  }

  bool Fill(const Field& field, const Entry& entry, Skill& skill) {
    const Outcome outcome = field.read(entry.value, skill);
    if (outcome == Outcome::kRead) taken_.insert(&entry);
    return outcome != Outcome::kWrongShape;
  }

  void NoteRepeat(const Entry& repeat, const Entry& source) {
    if (repeat.value->is_scalar() && repeat.value->text == source.value->text) return;
    Warn(repeat, fmt::format("is also given on line {}", source.line));
  }

  void Warn(const Entry& entry, std::string_view why) {
    warnings_.Add(
        {file_, entry.line},
        fmt::format("{} {}, so this one is only kept as an extra field", Quote(entry.key), why));
  }

  std::vector<Entry> Untaken(const Node& map) const {
    std::vector<Entry> rest;
    for (const Entry& entry : map.entries) {
      if (!taken_.contains(&entry)) rest.push_back(entry);
    }
    return rest;
  }

  const Node& root_;
  const std::string_view file_;
  Warnings& warnings_;
  absl::flat_hash_map<std::string, std::vector<const Entry*>> by_key_;  // Top level first.
  absl::flat_hash_set<const Entry*> taken_;
};

}  // namespace

void ReadFields(const Node& root, std::string_view file, Skill& skill, Warnings& warnings) {
  FieldReader reader(root, file, warnings);
  for (const Field& field : kFields) reader.Read(field, skill);
  if (skill.trigger() == Skill::TRIGGER_UNSPECIFIED) reader.Read(kModelMayNotInvoke, skill);
  if (skill.instructions().empty()) reader.Read(kInstructions, skill);
  skill.set_extra(reader.Extra());
}

FieldShape ShapeOfField(std::string_view key) {
  const std::string word = Canonical(key);
  for (const Field& field : kFields) {
    if (word == field.keys[0] || word == field.keys[1]) return field.shape;
  }
  return std::ranges::count(kOtherCollections, word) > 0 ? kCollection : FieldShape::kProse;
}

}  // namespace skilld::authoring
