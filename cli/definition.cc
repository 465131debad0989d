#include "cli/definition.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>
#include <google/protobuf/reflection.h>

#include "cli/wording.h"

namespace skilld::cli {
namespace {

using google::protobuf::FieldDescriptor;

std::string Label(const FieldDescriptor& field) {
  std::string label = field.name() + ":";
  std::ranges::replace(label, '_', ' ');
  label[0] = absl::ascii_toupper(label[0]);
  return label;
}

std::string Examples(const v1::Skill& skill) {
  std::string lines;
  for (const v1::Example& example : skill.examples()) {
    lines += fmt::format("{}{}\n", example.negative() ? "(not for) " : "", example.input());
    if (!example.thinking().empty()) lines += fmt::format("  thinking: {}\n", example.thinking());
    if (!example.call().empty()) lines += fmt::format("  call: {}\n", example.call());
  }
  return lines;
}

// Goes by reflection, so that a field added to the API is shown without a change here.
std::string Value(const v1::Skill& skill, const FieldDescriptor* field) {
  const auto& reflection = *v1::Skill::GetReflection();
  if (field->number() == v1::Skill::kExamplesFieldNumber) return Examples(skill);
  if (field->is_repeated()) {
    if (field->type() != FieldDescriptor::TYPE_STRING) return "";
    const auto items = reflection.GetRepeatedFieldRef<std::string>(skill, field);
    std::string list;
    for (const std::string& item : items) list += (list.empty() ? "" : ", ") + item;
    return list;
  }
  switch (field->type()) {
    case FieldDescriptor::TYPE_STRING:
      return reflection.GetString(skill, field);
    case FieldDescriptor::TYPE_ENUM:
      return EnumWords(reflection.GetEnum(skill, field)->name());
    case FieldDescriptor::TYPE_BOOL:
      return "yes";
    default:
      return "";
  }
}

}  // namespace

void AddDefinition(const v1::Skill& skill, Fields& fields) {
  std::vector<const FieldDescriptor*> present;
  v1::Skill::GetReflection()->ListFields(skill, &present);
  for (const FieldDescriptor* field : present) {
    if (field->number() <= v1::Skill::kVersionFieldNumber) continue;
    if (field->number() == v1::Skill::kInstructionsFieldNumber) continue;
    fields.Add(Label(*field), Value(skill, field));
  }
}

void PrintInstructions(Console& console, const v1::Skill& skill) {
  if (skill.instructions().empty()) return;
  console.Print();
  console.Print("INSTRUCTIONS", Tone::kFaint);
  console.PrintBlock(skill.instructions());
}

}  // namespace skilld::cli
