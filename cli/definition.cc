#include "cli/definition.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <google/protobuf/text_format.h>

#include "authoring/json.h"
#include "authoring/json_parser.h"
#include "cli/wording.h"

namespace skilld::cli {
namespace {

constexpr size_t kJsonLineBytes = 72;

// Fields are read by reflection, so that a field added to the API is shown without a change here.
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

std::vector<const FieldDescriptor*> PresentFields(const Message& message) {
  std::vector<const FieldDescriptor*> fields;
  message.GetReflection()->ListFields(message, &fields);
  return fields;
}

std::string Label(const std::string& name) { return absl::StrReplaceAll(name, {{"_", " "}}) + ":"; }

std::string Indent(const std::string& text) { return absl::StrReplaceAll(text, {{"\n", "\n  "}}); }

// What is short stays on one line, so that a schema reads, and compares, a property a line.
std::string LayOut(const authoring::Node& node) {
  std::string compact = authoring::ToJson(node);
  if (compact.size() <= kJsonLineBytes || node.is_scalar()) return compact;
  std::vector<std::string> lines;
  lines.reserve(node.items.size() + node.entries.size());
  for (const authoring::NodePtr& item : node.items) lines.push_back(LayOut(*item));
  for (const authoring::Entry& entry : node.entries) {
    lines.push_back(authoring::ToJson(*authoring::Node::Text(entry.key)) + ": " +
                    LayOut(*entry.value));
  }
  return compact.front() + Indent("\n" + absl::StrJoin(lines, ",\n")) + "\n" + compact.back();
}

std::string Text(const FieldDescriptor& field, const std::string& text) {
  if (!field.name().ends_with("_schema") && field.name() != "extra") return text;
  const auto json = authoring::ParseJson(text, {});
  return json.ok() ? LayOut(**json) : text;
}

std::string Value(const Message& message, const FieldDescriptor* field);

std::string Lines(const Message& message) {
  if (const auto* needed = dynamic_cast<const v1::Dependency*>(&message)) {
    return needed->name() + " " + needed->range();
  }
  std::vector<std::string> lines;
  for (const FieldDescriptor* field : PresentFields(message)) {
    lines.push_back(Label(field->name()) + " " + Indent(Value(message, field)));
  }
  return absl::StrJoin(lines, "\n");
}

// An `index` of -1 is the value of a field that is not repeated.
std::string Item(const Message& message, const FieldDescriptor* field, int index) {
  const auto& reflection = *message.GetReflection();
  if (field->type() == FieldDescriptor::TYPE_MESSAGE) {
    return Lines(index < 0 ? reflection.GetMessage(message, field)
                           : reflection.GetRepeatedMessage(message, field, index));
  }
  if (field->type() == FieldDescriptor::TYPE_STRING) {
    return index < 0 ? Text(*field, reflection.GetString(message, field))
                     : reflection.GetRepeatedString(message, field, index);
  }
  std::string text;
  google::protobuf::TextFormat::PrintFieldValueToString(message, field, index, &text);
  return field->type() == FieldDescriptor::TYPE_ENUM ? EnumWords(text) : text;
}

// A list of words goes on one line, and any other list has a star for each item, as a dash would
// read as a removal in a diff.
std::string Value(const Message& message, const FieldDescriptor* field) {
  if (!field->is_repeated()) return Item(message, field, -1);
  std::vector<std::string> items(message.GetReflection()->FieldSize(message, field));
  for (int i = 0; i < std::ssize(items); ++i) items[i] = Indent(Item(message, field, i));
  const auto is_word = [](const std::string& item) { return item.find(' ') == std::string::npos; };
  if (std::ranges::all_of(items, is_word)) return absl::StrJoin(items, ", ");
  return "* " + absl::StrJoin(items, "\n* ");
}

}  // namespace

std::vector<authoring::FieldText> FieldTexts(const v1::Skill& skill) {
  std::vector<authoring::FieldText> texts;
  for (int i = 0; i < v1::Skill::descriptor()->field_count(); ++i) {
    const FieldDescriptor* field = v1::Skill::descriptor()->field(i);
    // The rest of the summary view says which version this is, and why it was served.
    const bool summary = field->number() < v1::Skill::kOwnerFieldNumber;
    if (summary && field->number() != v1::Skill::kDescriptionFieldNumber) continue;
    const bool set = field->is_repeated() || v1::Skill::GetReflection()->HasField(skill, field);
    texts.push_back({field->name(), set ? Value(skill, field) : ""});
  }
  return texts;
}

std::string FieldLabel(const std::string& name) {
  std::string label = Label(name);
  label[0] = absl::ascii_toupper(label[0]);
  return label;
}

void AddDefinition(const v1::Skill& skill, Fields& fields) {
  for (const FieldDescriptor* field : PresentFields(skill)) {
    if (field->number() <= v1::Skill::kVersionFieldNumber) continue;
    if (field->number() == v1::Skill::kInstructionsFieldNumber) continue;
    fields.Add(FieldLabel(field->name()), Value(skill, field));
  }
}

void PrintInstructions(Console& console, const v1::Skill& skill) {
  if (skill.instructions().empty()) return;
  console.Print();
  console.Print("INSTRUCTIONS", Tone::kFaint);
  console.PrintBlock(skill.instructions());
}

}  // namespace skilld::cli
