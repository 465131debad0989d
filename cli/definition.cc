#include "cli/definition.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <google/protobuf/text_format.h>

#include "cli/wording.h"

namespace skilld::cli {
namespace {

// All of this goes by reflection, so that a field added to the API is shown without a change here.
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

std::vector<const FieldDescriptor*> PresentFields(const Message& message) {
  std::vector<const FieldDescriptor*> fields;
  message.GetReflection()->ListFields(message, &fields);
  return fields;
}

std::string Label(const FieldDescriptor& field) {
  return absl::StrReplaceAll(field.name(), {{"_", " "}}) + ":";
}

std::string Indent(const std::string& text) { return absl::StrReplaceAll(text, {{"\n", "\n  "}}); }

std::string Value(const Message& message, const FieldDescriptor* field);

std::string Lines(const Message& message) {
  std::vector<std::string> lines;
  for (const FieldDescriptor* field : PresentFields(message)) {
    lines.push_back(Label(*field) + " " + Indent(Value(message, field)));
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
    return index < 0 ? reflection.GetString(message, field)
                     : reflection.GetRepeatedString(message, field, index);
  }
  std::string text;
  google::protobuf::TextFormat::PrintFieldValueToString(message, field, index, &text);
  return field->type() == FieldDescriptor::TYPE_ENUM ? EnumWords(text) : text;
}

// A list of words goes on one line, and any other list has a dash for each item.
std::string Value(const Message& message, const FieldDescriptor* field) {
  if (!field->is_repeated()) return Item(message, field, -1);
  std::vector<std::string> items(message.GetReflection()->FieldSize(message, field));
  for (int i = 0; i < std::ssize(items); ++i) items[i] = Indent(Item(message, field, i));
  const auto is_word = [](const std::string& item) { return item.find(' ') == std::string::npos; };
  if (std::ranges::all_of(items, is_word)) return absl::StrJoin(items, ", ");
  return "- " + absl::StrJoin(items, "\n- ");
}

}  // namespace

void AddDefinition(const v1::Skill& skill, Fields& fields) {
  for (const FieldDescriptor* field : PresentFields(skill)) {
    if (field->number() <= v1::Skill::kVersionFieldNumber) continue;
    if (field->number() == v1::Skill::kInstructionsFieldNumber) continue;
    std::string label = Label(*field);
    label[0] = absl::ascii_toupper(label[0]);
    fields.Add(label, Value(skill, field));
  }
}

void PrintInstructions(Console& console, const v1::Skill& skill) {
  if (skill.instructions().empty()) return;
  console.Print();
  console.Print("INSTRUCTIONS", Tone::kFaint);
  console.PrintBlock(skill.instructions());
}

}  // namespace skilld::cli
