#include "authoring/yaml.h"

#include "authoring/json.h"
#include "proto/limits.h"
#include "tests/authoring/packages.h"

namespace skilld::authoring {
namespace {

absl::StatusOr<NodePtr> Parse(const std::string& text) { return ParseYaml(text, {"a.yaml", 1}); }

std::string Json(const std::string& text) {
  const auto root = Parse(text);
  return root.ok() ? ToJson(**root) : Message(root.status());
}

TEST(YamlTest, ScalarsKeepTheirTypesAndSpelling) {
  EXPECT_EQ(Json("[1.10, '1.10', !!str 5, True, no, ~, -3, .5, 007, 1234e567, .inf, 2027-01-02]"),
            R"([1.10,"1.10","5",true,"no",null,-3,0.5,"007","1234e567",".inf","2027-01-02"])");
  EXPECT_EQ(Json("z:\na: ''\nnull: {dir}"), R"({"z":null,"a":"","null":{"dir":null}})");
}

TEST(YamlTest, EscapesBecomeUtf8AndValidJson) {
  EXPECT_EQ(Json(R"("\_\N\xe9à\0\"\\\n")"), "\"\u00A0\u0085éà\\u0000\\\"\\\\\\n\"");
  EXPECT_THAT(Parse(R"("\ud800")"), Refused("a.yaml:1: not valid YAML"));
}

TEST(YamlTest, AliasesAndMergesAreResolved) {
  EXPECT_EQ(Json("a: &a {x: 1, y: 2}\nb: *a\nc: {<<: *a, y: 3}"),
            R"({"a":{"x":1,"y":2},"b":{"x":1,"y":2},"c":{"y":3,"x":1}})");
}

TEST(YamlTest, NodesKnowTheirLines) {
  const auto root = ParseYaml("a: 1\nb:\n  - x\n  - y\n", {"a.md", 10});
  ASSERT_OK(root.status());
  EXPECT_EQ((*root)->entries.at(1).line, 11);
  EXPECT_EQ((*root)->Find("b")->items.at(1)->line, 13);
}

TEST(YamlTest, DuplicateKeysAndCyclesAreRefusedAtAnyDepth) {
  EXPECT_THAT(Parse("a:\n  b: 1\n  'b': 2"),
              Refused("a.yaml:3: duplicate key \"b\", first on line 2"));
  EXPECT_THAT(Parse("a: &a\n  b: {c: *a}"), Refused("a.yaml:2: an alias refers to itself"));
}

TEST(YamlTest, NestingIsLimitedWithAliasesCounted) {
  const auto nested = [](size_t depth, const std::string& inner) {
    return Repeat("[", depth) + inner + Repeat("]", depth);
  };
  EXPECT_OK(Parse(nested(limits::kNesting, "x")).status());
  EXPECT_THAT(Parse(nested(limits::kNesting + 1, "x")), Refused("nested more than 64 deep"));
  EXPECT_THAT(Parse("a: &a " + nested(40, "x") + "\nb: " + nested(40, "*a")),
              Refused(":2: nested"));
  EXPECT_THAT(ReadFrontMatter("a: " + nested(5000, "x")), Refused("nested more than"));
}

TEST(YamlTest, AliasExpansionIsBounded) {
  std::string text = "a0: &a0 []\n";
  for (int i = 1; i < 30; ++i) {
    text += fmt::format("a{0}: &a{0} [{1}]\n", i, Repeat(fmt::format("*a{},", i - 1), 9));
  }
  EXPECT_THAT(Parse(text), Refused("with its aliases expanded"));
}

TEST(YamlTest, NoTextIsDroppedSilently) {
  EXPECT_EQ(Json("---\na: 1\n---\n"), R"({"a":1})");
  EXPECT_THAT(Parse("a: 1\n---\nb: 2"), Refused("a.yaml:3: stray text or a second"));
  EXPECT_THAT(Parse("  a: 1\nb: 2"), Refused("stray text"));
  EXPECT_THAT(Parse("a: '1'\n%b"), Refused("stray text"));
  EXPECT_THAT(Parse(","), Refused("stray text"));
  EXPECT_THAT(Parse("a: 'open\nb: 2\n"), Refused("never closed"));
  EXPECT_THAT(Parse("a: 1\nwrapped\n"), Refused("a.yaml:2: not valid YAML"));
  EXPECT_THAT(Parse("a: 1\x04\nb: 2"), Refused("control character \\x04"));
}

TEST(YamlTest, CausesThatAreHardToSeeAreNamed) {
  EXPECT_THAT(Parse("a:\n  b: 1\n\tc: 2"), Refused("not tabs"));
  EXPECT_THAT(Parse("a:\u00A0x\nb: 2"), Refused("no-break space"));
  EXPECT_THAT(Parse("a: 1\nb：2"), Refused("full-width colon"));
  EXPECT_THAT(Parse("```yaml\na: 1\n```"), Refused("remove the ```"));
}

}  // namespace
}  // namespace skilld::authoring
