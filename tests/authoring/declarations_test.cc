#include <random>

#include "tests/authoring/trees.h"

namespace skilld::authoring {
namespace {

using testing::ElementsAre;

class DeclarationsTest : public TreeTest {};

constexpr const char* kFields = R"("name":"a","description":"A \ud83d\ude00 }",)";
constexpr const char* kSchema = R"({"type":"object","properties":{"n":{"maximum":1.10}}})";

TEST_F(DeclarationsTest, EveryWrapperGivesOneSkillAndAFileOfOneIsKeptWhole) {
  for (const char* form : {
           R"({{{}"parameters":{}}})",
           "\xEF\xBB\xBF[\r\n\t{{{}\"input_schema\":{}}}\r\n]\r\n",
           R"({{"type":"function","function":{{{}"parameters":{}}}}})",
           R"({{"type":"function",{}"parameters":{}}})",
           R"({{"tools":[{{{}"inputSchema":{}}}]}})",
           R"({{"tools":[{{"functionDeclarations":[{{{}"parametersJsonSchema":{}}}]}}]}})",
       }) {
    const std::string text = fmt::format(fmt::runtime(form), kFields, kSchema);
    SCOPED_TRACE(text);
    scratch_.Write("lib/one.json", text);
    const ParsedPackage parsed = Read("lib").at(0);
    EXPECT_EQ(parsed.skill.description(), "A 😀 }");
    EXPECT_EQ(parsed.skill.input_schema(), kSchema);
    EXPECT_EQ(parsed.skill.extra(), "");
    EXPECT_THAT(Paths(parsed.package), ElementsAre("one.json"));
    EXPECT_EQ(parsed.package.files.at(0).content, text);
  }
}

TEST_F(DeclarationsTest, EachOfSeveralHoldsExactlyItsOwnBytes) {
  std::mt19937 random(1);
  const auto space = [&] { return std::array{"", " ", "\n", "\r\n\t"}[random() % 4]; };
  for (int round = 0; round < 40; ++round) {
    const bool array = round % 2 == 0;
    std::vector<std::string> written;
    std::string text = array ? "[" : "";
    for (int i = 0; i < 2 + round % 3; ++i) {
      written.push_back(fmt::format(R"({{{}"name":"f{}",{}"description":"报\"]}}","n":1{}}})",
                                    space(), i, space(), space()));
      text += (i > 0 && array ? "," : "") + (space() + written.back()) + space();
    }
    scratch_.Write("all.json", text + (array ? "]" : ""));
    std::vector<std::string> read;
    for (const ParsedPackage& parsed : Read("all.json"))
      read.push_back(parsed.package.files.at(0).content);
    EXPECT_EQ(read, written);
  }
}

TEST_F(DeclarationsTest, ABadDeclarationFailsAloneAtItsLineOfTheFile) {
  scratch_.Write("all.json", R"([{"name":"a","description":"A."},
{"name":"b",
 "name":"c"},
{"description":"D."}])");
  ASSERT_THAT(Find({"all.json"}), ElementsAre("all.json:1", "all.json:2", "all.json:4"));
  const auto read = [&](int i) {
    return ReadPackage(Ok(LoadPackage(tree_.packages[i], warnings_)));
  };
  EXPECT_OK(read(0));
  EXPECT_THAT(read(1), Refused("all.json:3: duplicate key \"name\", first on line 2"));
  EXPECT_THAT(read(2), Refused("all.json:4: the declaration has no name"));
}

TEST_F(DeclarationsTest, OneHugeValueIsRefusedBeforeItIsHeld) {
  for (const std::string start : {"[\"", "["}) {
    scratch_.Write("all.json", start + std::string(2 << 20, ' ') + "!");
    Find({"all.json"});
    EXPECT_THAT(tree_.problems, ElementsAre(Refused("has a value over 1 MiB")));
  }
}

TEST_F(DeclarationsTest, TheServerTakesOneSoundDeclarationAPackage) {
  EXPECT_THAT(ReadFiles({{"f.json", R"([{"name":"a"},{"name":"b"}])"}}), Refused("has 2 function"));
  EXPECT_THAT(ReadFiles({{"f.json", ""}}), Refused("has 0 function"));
  EXPECT_THAT(ReadFiles({{"f.json", "[{}, ]"}}), Refused("remove the comma"));
  EXPECT_THAT(ReadFiles({{"f.json", "// Tools\n[]"}}), Refused("remove the comment"));
  EXPECT_THAT(ReadFiles({{"f.json", "[1]"}}), Refused("not a function declaration"));
  EXPECT_THAT(ReadFiles({{"f.json", "{\n\"name\": \"a\",\n}"}}),
              Refused("f.json:3: not valid JSON"));
  EXPECT_THAT(ReadFiles({{"f.json", Repeat("[", 100'000)}}), Refused("nested more than 64"));
  EXPECT_THAT(ReadFiles({{"f.json", "{}"}, {"g.json", "{}"}}),
              Refused("not a single YAML or JSON"));
}

}  // namespace
}  // namespace skilld::authoring
