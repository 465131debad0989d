#include <absl/strings/str_replace.h>
#include <google/protobuf/text_format.h>

#include "tests/authoring/packages.h"

namespace skilld::authoring {
namespace {

using testing::IsEmpty;

constexpr const char* kEveryField = R"(
version: v1.2
owner: ops
group: mail
tags: [a, 2]
kind: Tool
trigger: on_request
default: true
when_to_use: [Asked, Told]
when-not-to-use: >
  Never
  mind
confirmFirst: Recipients
input_schema: {type: object}
output_schema: {type: string}
output_format: JSON
error_handling: Retry
examples:
  - {input: Mail Ann, thinking: A mail, call: send()}
negative_examples: [Call Ann]
conflicts_with: sms, fax)";

constexpr const char* kEveryFieldRead = R"(
name: "demo" description: "Demo." version: "1.2.0" owner: "ops" group: "mail"
tags: ["a", "2"] kind: KIND_TOOL trigger: TRIGGER_REQUEST is_default: true
when_to_use: "Asked\nTold" when_not_to_use: "Never mind" confirm_first: "Recipients"
input_schema: '{"type":"object"}' output_schema: '{"type":"string"}'
output_format: "JSON" error_handling: "Retry" conflicts_with: ["sms", "fax"]
examples { input: "Mail Ann" thinking: "A mail" call: 'send()' }
examples { input: "Call Ann" negative: true })";

std::string EveryFieldRead(const std::string& instructions) {
  v1::Skill skill;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(kEveryFieldRead, &skill));
  skill.set_instructions(instructions);
  return skill.DebugString();
}

TEST(FieldsTest, EveryFieldIsReadFromSkillYaml) {
  const ParsedPackage parsed = Ok(ReadYaml(std::string("instructions: Go.") + kEveryField));
  EXPECT_EQ(parsed.skill.DebugString(), EveryFieldRead("Go."));
  EXPECT_THAT(parsed.warnings, IsEmpty());
}

TEST(FieldsTest, EveryFieldIsReadFromUnderMetadata) {
  const std::string indented = absl::StrReplaceAll(kEveryField, {{"\n", "\n  "}});
  EXPECT_EQ(Ok(ReadFrontMatter("description: Demo.\nmetadata:" + indented)).skill.DebugString(),
            EveryFieldRead("Body.\n"));
}

TEST(FieldsTest, UnknownFieldsAreKeptInOrder) {
  const ParsedPackage parsed =
      Ok(ReadYaml("z: 1\ntype: other\nrequires: [jq]\nmetadata: {owner: x, y: [no]}"));
  EXPECT_EQ(parsed.skill.extra(),
            R"({"z":1,"type":"other","requires":["jq"],"metadata":{"y":["no"]}})");
  EXPECT_THAT(parsed.warnings, IsEmpty());
}

TEST(FieldsTest, AFieldOfUnexpectedShapeIsKeptAsExtraWithAWarning) {
  for (const std::string key :
       {"steps", "replaces", "executor", "owner", "tags", "kind", "trigger", "default",
        "when_to_use", "input_schema", "examples", "conflicts_with"}) {
    const ParsedPackage parsed = Ok(ReadYaml(key + ": [[1]]"));
    EXPECT_EQ(parsed.skill.extra(), fmt::format(R"({{"{}":[[1]]}})", key));
    EXPECT_THAT(parsed.warnings, OneWarning("skill.yaml:3: \"" + key + "\" is not"));
  }
}

TEST(FieldsTest, ADescriptionInSeveralLanguagesDoesNotRefuseTheSkill) {
  const v1::Skill skill = Ok(ReadFrontMatter("description:\n  en: Hi\n  de: Hallo")).skill;
  EXPECT_EQ(skill.description(), "Body.");
  EXPECT_EQ(skill.extra(), R"({"description":{"en":"Hi","de":"Hallo"}})");
}

TEST(FieldsTest, TheTopLevelWinsOverMetadataAndSaysSo) {
  const ParsedPackage parsed = Ok(ReadYaml("metadata: {version: 1}\nversion: 2"));
  EXPECT_EQ(parsed.skill.version(), "2.0.0");
  EXPECT_EQ(parsed.skill.extra(), "");
  EXPECT_THAT(parsed.warnings, OneWarning(":3: \"version\" is also given on line 4"));
}

TEST(FieldsTest, OtherToolsKeysCountOnlyInTheAbsenceOfOurs) {
  const std::string theirs = "author: Ann\ndisable-model-invocation: 'true'\n";
  const v1::Skill alone = Ok(ReadYaml(theirs)).skill;
  EXPECT_EQ(alone.owner(), "Ann");
  EXPECT_EQ(alone.trigger(), v1::Skill::TRIGGER_REQUEST);
  const v1::Skill both = Ok(ReadYaml(theirs + "owner: ops\ntrigger: model")).skill;
  EXPECT_EQ(both.owner(), "ops");
  EXPECT_EQ(both.trigger(), v1::Skill::TRIGGER_MODEL);
  EXPECT_EQ(both.extra(), R"({"author":"Ann","disable-model-invocation":"true"})");
}

TEST(FieldsTest, ExamplesMayBeGrouped) {
  const v1::Skill skill = Ok(ReadYaml("examples: {positive: [a], negative: [{input: b}]}")).skill;
  ASSERT_EQ(skill.examples_size(), 2);
  EXPECT_EQ(skill.examples(0).ShortDebugString(), R"(input: "a")");
  EXPECT_EQ(skill.examples(1).ShortDebugString(), R"(input: "b" negative: true)");
}

TEST(FieldsTest, ExamplesWithUnknownPartsAreAlsoKeptWhole) {
  const v1::Skill skill = Ok(ReadYaml("examples: [{input: a, output: b}]")).skill;
  EXPECT_EQ(skill.examples_size(), 1);
  EXPECT_EQ(skill.extra(), R"({"examples":[{"input":"a","output":"b"}]})");
}

TEST(FieldsTest, VersionsAreReadAsWritten) {
  EXPECT_EQ(Ok(ReadYaml("version: 1.10")).skill.version(), "1.10.0");
  EXPECT_EQ(Ok(ReadYaml("version:")).skill.version(), "");
  const ParsedPackage dated = Ok(ReadYaml("version: 2027-01-02 abc123"));
  EXPECT_EQ(dated.skill.version(), "");
  EXPECT_THAT(dated.warnings, OneWarning("is not a version"));
}

absl::StatusOr<ParsedPackage> ReadName(const std::string& name) {
  return ReadMarkdown("---\nname: " + name + "\ndescription: Demo.\n---\n");
}

TEST(FieldsTest, NamesOfAnyScriptAreKeptAndCountedInCharacters) {
  for (const std::string& name :
       std::vector<std::string>{"007", "1.10", "Été_v2.x", Repeat("报", 128)}) {
    EXPECT_EQ(Ok(ReadName(name)).skill.name(), name);
  }
  EXPECT_THAT(ReadName(Repeat("报", 129)), Refused("cannot name a skill"));
  EXPECT_THAT(ReadName(".."), Refused("SKILL.md:2: \"..\" cannot name a skill"));
}

TEST(FieldsTest, OtherCharactersInANameBecomeHyphens) {
  const ParsedPackage parsed = Ok(ReadName("a / b:c"));
  EXPECT_EQ(parsed.skill.name(), "a-b-c");
  EXPECT_THAT(parsed.warnings, OneWarning("becomes \"a-b-c\""));
  EXPECT_EQ(Ok(ReadPackage({"x/My Skill/", {{"SKILL.md", "Text."}}})).skill.name(), "My-Skill");
}

}  // namespace
}  // namespace skilld::authoring
