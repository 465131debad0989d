#include "tests/authoring/trees.h"

namespace skilld::authoring {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kPlain = "name: a\ndescription: A.\n";
constexpr const char* kWithInputs = "name: b\ndescription: B.\nparameters:\n  n: {type: integer}\n";

class LibraryTest : public TreeTest {
 protected:
  void List(const std::string& entries) {
    scratch_.Write("lib/manifest.json", "{\"skills\": [\n" + entries + "]}");
  }
};

TEST_F(LibraryTest, TheOtherFilesOfARepositoryAreNeitherSkillsNorErrors) {
  AddSkill("lib/a");
  for (const auto& [path, text] : std::vector<std::pair<std::string, std::string>>{
           {"package.json", R"({"name":"x","description":"X","version":"1.0.0"})"},
           {"manifest.json", R"({"name":"x","description":"skills","start_url":"/"})"},
           {"registry.json", R"({"skills":["./a"]})"},
           {"tsconfig.json", "{ // comment\n}"},
           {".github/ci.yml", "name: CI\non: push\njobs:\n  a:\n    steps: []\n"},
           {"action.yml", "name: x\ndescription: X\ninputs: {}\nruns: {}\n"},
           {"pipeline.yml", "name: x\nparameters:\n- name: a\n  type: string\nsteps: []\n"},
           {"Chart.yaml", "apiVersion: v2\nname: x\ndescription: X\n"},
           {"api.json", R"({"openapi":"3.0.0","name":"x","parameters":{"properties":{}}})"},
           {"labels.yml", "- name: bug\n  description: Broken\n"},
           {"run.json", R"({"name":"x","parameters":{"rate":0.1}})"},
           {"data.jsonl", "{\"input\":\"a\"}\n[1,2]\n"},
           {"template.yaml", "a: {{ b }}\n\t["},
           {"empty.json", ""},
           {"old.zip", "PK"},
           {"a/inner.yaml", kWithInputs}}) {
    scratch_.Write("lib/" + path, text);
  }
  EXPECT_THAT(Find({"lib"}), ElementsAre("lib/a"));
  EXPECT_THAT(tree_.problems, IsEmpty());
  EXPECT_THAT(tree_.warnings, IsEmpty());
  EXPECT_THAT(Find({"lib/package.json", "lib/manifest.json", "lib/data.jsonl", "lib/old.zip"}),
              IsEmpty());
  EXPECT_THAT(tree_.problems, ElementsAre(Refused("not a skill"), Refused("not a skill"),
                                          Refused("data.jsonl:2: this is not a function"),
                                          Refused("old.zip: is damaged")));
}

// Pruning would otherwise disable it.
TEST_F(LibraryTest, NoSlipMakesASkillVanishUnnoticed) {
  AddSkill("lib/other");
  const std::string json =
      R"({"name": "b", "description": "B.", "parameters": {"type": "object", "properties": {}}})";
  for (const auto& [file, sound] : {std::pair("lib/b.json", json), {"lib/b.yaml", kWithInputs}}) {
    for (size_t at = sound.find("B."); at < sound.size(); ++at) {
      for (const char* slip : {"", "\t", "\"", ": ", "\xB2"}) {
        const std::string text = std::string(sound).replace(at, 1, slip);
        scratch_.Write(file, text);
        const bool found = Find({"lib"}).size() == 2;
        EXPECT_TRUE(found || !tree_.problems.empty() ||
                    tree_.passed_over == std::vector<std::string>{"b"})
            << text;
      }
    }
    std::filesystem::remove(file);
  }
}

TEST_F(LibraryTest, ANameAndADescriptionMakeASkillOnlyIfNamedListedOrAlone) {
  scratch_.Write("lib/a.yaml", kPlain);
  EXPECT_THAT(Find({"lib"}), ElementsAre("lib/a.yaml"));
  scratch_.Write("lib/b.yaml", kWithInputs);
  EXPECT_THAT(Find({"lib/a.yaml"}), ElementsAre("lib/a.yaml"));
  EXPECT_THAT(Find({"lib"}), ElementsAre("lib/b.yaml"));
  EXPECT_THAT(tree_.passed_over, ElementsAre("a"));
  EXPECT_THAT(tree_.warnings.at(0).Line(), HasSubstr("lib/a.yaml: is passed over"));
  List(R"({"path": "a.yaml"})");
  EXPECT_EQ(Read("lib/manifest.json").size(), 2);
  EXPECT_THAT(warnings_, OneWarning("lib/b.yaml: is not listed in lib/manifest.json"));
}

TEST_F(LibraryTest, ASkillNamedAloneStillGetsItsEntryAndCases) {
  scratch_.Write("lib/mail/a.yaml", kPlain);
  scratch_.Write("lib/eval/cases.csv", "input,expected_skill\nMail,a\nRing,b\n");
  List(R"({"path": ".\\mail\\a.yaml", "version": 1.10, "enabled": "false"})");
  for (const char* path : {"lib", "lib/mail", "lib/mail/a.yaml"}) {
    const ParsedPackage parsed = Read(path).at(0);
    EXPECT_EQ(parsed.skill.version(), "1.10.0");
    EXPECT_EQ(parsed.skill.group(), "mail");
    EXPECT_EQ(parsed.skill.test_cases_size(), 1);
    EXPECT_TRUE(parsed.package.entry.disabled());
  }
  scratch_.Write("lib/mail/.git/HEAD", "");
  EXPECT_EQ(Read("lib/mail/a.yaml").at(0).skill.version(), "");
}

TEST_F(LibraryTest, EntriesThatLeadNowhereAreProblemsAtTheirLine) {
  scratch_.Write("lib/a.yaml", kPlain);
  scratch_.Write("lib/notes.txt", "");
  scratch_.Write("out.yaml", kPlain);
  List(
      "{\"path\": \"a.yaml\"},\n{\"path\": \"gone.yaml\"},\n{\"path\": \"../out.yaml\"},\n{},\n"
      "{\"path\": \"notes.txt\"}");
  EXPECT_THAT(Find({"lib"}), ElementsAre("lib/a.yaml"));
  EXPECT_THAT(tree_.problems, ElementsAre(Refused("manifest.json:3: \"gone.yaml\" is not in"),
                                          Refused(":4: the path \"../out.yaml\" is not inside"),
                                          Refused(":5: this entry has no"),
                                          Refused(":6: \"notes.txt\" is not a skill")));
}

TEST_F(LibraryTest, ASkillWhoseEntryIsUnclearIsRefused) {
  scratch_.Write("lib/a.yaml", kPlain);
  List(R"({"path": "a.yaml", "enabled": "maybe"})");
  EXPECT_THAT(Load(), Refused("neither true nor false"));
  List(R"({"path": "a.yaml"}, {"path": "./a.yaml"})");
  EXPECT_THAT(Load(), Refused("is also listed"));
}

TEST_F(LibraryTest, ABrokenManifestOrTableHoldsBackTheWholeLibrary) {
  AddSkill("lib/a");
  List(R"({"path": "a", "enabled": false},)");
  for (const char* path : {"lib", "lib/a"}) {
    EXPECT_THAT(Find({path}), IsEmpty());
    EXPECT_THAT(tree_.problems, ElementsAre(Refused("lib/manifest.json:2: not valid JSON")));
  }
  scratch_.Write("lib/manifest.json", "");
  EXPECT_THAT(Find({"lib"}), IsEmpty());
  List(R"({"path": "a/SKILL.md"})");
  scratch_.Write("lib/eval/cases.csv", "a,b\n");
  EXPECT_THAT(Find({"lib"}), IsEmpty());
  EXPECT_THAT(tree_.problems, ElementsAre(Refused("cases.csv: has no row of headings")));
}

TEST_F(LibraryTest, SkillsThatAreMisnamedLinkedFromOutsideOrUtf16AreNotSkipped) {
  scratch_.Write("lib/a/SKILL.md.txt", kMinimalSkill);
  scratch_.Write("out.yaml", kWithInputs);
  std::filesystem::create_symlink("../out.yaml", "lib/b.yaml");
  std::string wide = "\xFF\xFE";
  for (const char c : std::string_view(kWithInputs)) wide += {c, '\0'};
  scratch_.Write("lib/c.yaml", wide);
  EXPECT_THAT(ReadPackage(Ok(Load())), Refused("lib/c.yaml:1: not UTF-8"));
  EXPECT_THAT(tree_.problems, ElementsAre(Refused("remove the \".txt\""), Refused("leads out")));
}

}  // namespace
}  // namespace skilld::authoring
