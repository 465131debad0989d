#include "tests/authoring/packages.h"

namespace skilld::authoring {
namespace {

std::string Schema(const std::string& yaml) {
  return Ok(ReadYaml("input_schema: " + yaml)).skill.input_schema();
}

TEST(SchemaSpellingsTest, JsonSchemaIsServedAsWritten) {
  for (
      const std::string schema :
      {R"({"type":"object","properties":{"z":{"type":["string","null"]},"a":true},"required":["z"]})",
       R"({"properties":{"type":{"default":{"type":"STRING","required":true}}}})",
       R"({"$ref":"#/$defs/a","$defs":{"a":{"minimum":0.10,"nullable":true,"type":"number"}}})",
       R"({"$schema":"http://json-schema.org/draft-03/schema","properties":{"a":{"required":true}}})",
       R"({"oneOf":[{"required":["a"]},{"required":[]}]})"}) {
    EXPECT_EQ(Schema(schema), schema);
    EXPECT_EQ(Schema("'" + schema + "'"), schema);
  }
}

TEST(SchemaSpellingsTest, GeminiTypesAreLoweredOnlyWhereTheyAreTypes) {
  EXPECT_EQ(
      Schema(
          "{type: OBJECT, properties: {a: {type: ARRAY, items: {type: STRING, enum: [STRING]}}}}"),
      R"({"type":"object","properties":{"a":{"type":"array",)"
      R"("items":{"type":"string","enum":["STRING"]}}}})");
  EXPECT_EQ(Schema("{type: NUMBER, nullable: true}"),
            R"({"type":["number","null"],"nullable":true})");
}

TEST(SchemaSpellingsTest, FieldsWithTheirOwnRequiredBecomeAnObject) {
  const std::string expected =
      R"({"type":"object","properties":{"z":{"type":"integer"},"a":{"type":"string"}},"required":["z"]})";
  EXPECT_EQ(Schema("{z: {type: int, required: true}, a: {type: string, required: false}}"),
            expected);
  EXPECT_EQ(Schema("{z: {type: integer, required: yes}, a: string}"), expected);
  EXPECT_EQ(Schema("[{name: z, type: integer, required: true}, {name: a, type: str}]"), expected);
}

TEST(SchemaSpellingsTest, NestedFieldsHaveTheirOwnRequiredList) {
  EXPECT_EQ(Schema("{a: {required: true, properties: {b: {required: true}}}}"),
            R"({"type":"object","properties":{"a":{"properties":{"b":{}},"required":["b"]}},)"
            R"("required":["a"]})");
}

TEST(SchemaSpellingsTest, FieldsMayBeNamedLikeKeywords) {
  for (const char* name : {"type", "properties", "required", "items", "description"}) {
    EXPECT_EQ(
        Schema(fmt::format("{{{}: {{type: string}}}}", name)),
        fmt::format(R"({{"type":"object","properties":{{"{}":{{"type":"string"}}}}}})", name));
  }
}

TEST(SchemaSpellingsTest, RequiredAndOptionalListsKeepTheirDefaults) {
  EXPECT_EQ(Schema("{required: [to, from], optional: [days: 14, unit: string, note]}"),
            R"({"type":"object","properties":{"to":{},"from":{},"days":{"default":14},)"
            R"("unit":{"default":"string"},"note":{}},"required":["to","from"]})");
}

TEST(SchemaSpellingsTest, WhatIsNoSchemaIsNotServedAsOne) {
  EXPECT_EQ(Schema("see the manual"), "");
  EXPECT_EQ(Schema("{required: [a], optional: [a]}"), "");
}

}  // namespace
}  // namespace skilld::authoring
