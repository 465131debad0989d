#include "authoring/credentials.h"

#include <random>

#include "tests/authoring/packages.h"

namespace skilld::authoring {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// Made at run time, so that no file here looks as if it held a credential.
class CredentialsTest : public testing::Test {
 protected:
  std::string Random(size_t size,
                     std::string_view alphabet = "ABCDEFGHJKLMNPQRSTabcdefghijkmnpqrst0123456789") {
    std::string text(size, ' ');
    for (char& c : text) c = alphabet[random_() % alphabet.size()];
    return text;
  }

  static std::string Pem(const std::string& label, const std::string& body) {
    return fmt::format("-----BEGIN {0}-----{1}-----END {0}-----\n", label, body);
  }

  std::string PrivateKey() { return Pem("RSA PRIVATE KEY", "\n" + Random(64) + "\n"); }

  std::vector<std::string> OneOfEachShape() {
    return {"AKIA" + Random(16, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"),
            "aws_secret_access_key = " + Random(40),
            "ghp_" + Random(36),
            "github_pat_" + Random(22) + "_" + Random(59),
            "glpat-" + Random(20),
            "xoxb-123456789012-1234567890123-" + Random(24),
            "https://hooks.slack.com/services/T01AB/B02CD/" + Random(24),
            "sk-ant-api03-" + Random(95),
            "sk-proj-" + Random(60) + "_" + Random(60),
            "sk-" + Random(48),
            "AIza" + Random(35),
            "GOCSPX-" + Random(28),
            "sk_live_" + Random(24),
            "npm_" + Random(36),
            "pypi-AgEIcHlwaS5vcmc" + Random(70),
            "hf_" + Random(34),
            "SG." + Random(22) + "." + Random(43),
            PrivateKey(),
            Pem("PRIVATE KEY", "\\n" + Random(64) + "\\n"),
            Pem("RSA PRIVATE KEY",
                "\r\nProc-Type: 4,ENCRYPTED\r\nDEK-Info: AES-128-CBC,1F\r\n\r\n" + Random(64))};
  }

  std::mt19937 random_{1};
};

TEST_F(CredentialsTest, ARealLookingOneIsRefusedByFileAndLineButNeverQuoted) {
  for (int round = 0; round < 10; ++round) {
    for (const std::string& secret : OneOfEachShape()) {
      const auto result = ReadWith({"docs/setup.md", "One\r\ntwo\nkey=\"" + secret + "\"\n"});
      EXPECT_THAT(result, Refused("skills/demo/docs/setup.md:3: holds a credential")) << secret;
      EXPECT_THAT(Message(result.status()), Not(HasSubstr(secret.substr(secret.size() - 12))));
    }
  }
}

TEST_F(CredentialsTest, PlaceholdersAndOrdinaryWordsPass) {
  for (const std::string& text : std::vector<std::string>{
           std::string("AKIA") + "IOSFODNN7EXAMPLE", "sk-" + Repeat("x", 48),
           "ghp_" + Repeat("0", 36), "sk-ant-api03-" + Repeat("put-the-key-here-", 3),
           "sk-" + Repeat("1234567890abcdef", 2), "sk-proj-YOUR_Key_" + Random(40),
           "OPENAI_API_KEY=your-key-here", "xoxb-your-token", "task-" + Random(40),
           "sk_test_" + Random(24), Pem("PRIVATE KEY", "\nMIIEvQ...\n"),
           Pem("CERTIFICATE", "\n" + Random(64) + "\n")}) {
    EXPECT_FALSE(FindCredential(text).has_value()) << text;
  }
}

TEST_F(CredentialsTest, OneIsFoundAfterAPlaceholderAndAmidBinaryData) {
  const std::string before = "ghp_" + Repeat("x", 36) + std::string("\xFF\0\x80", 3);
  const auto found = FindCredential(before + "ghp_" + Random(36));
  ASSERT_TRUE(found.has_value());
  EXPECT_EQ(found->offset, before.size());
  EXPECT_EQ(found->kind, "a GitHub token");
}

TEST_F(CredentialsTest, NoOtherMessageQuotesOne) {
  const std::string tail = Random(36);
  const std::string secret = "ghp_" + tail;
  for (const auto& result :
       {ReadWith({secret + ".txt", ""}), ReadWith({"../" + secret, ""}),
        ReadYaml(fmt::format("{0}: 1\n{0}: 2", secret)),
        ReadYaml(fmt::format("\"\\x67hp_{0}\": 1\n\"\\x67hp_{0}\": 2", tail))}) {
    EXPECT_FALSE(result.ok());
    EXPECT_THAT(Message(result.status()), Not(HasSubstr(tail)));
  }
}

TEST_F(CredentialsTest, FilesOfSecretsAreLeftOutWithAWarning) {
  for (const char* path :
       {".env", "app/.env.local", "id_rsa", "tls/server.pem", "a.key", "a.p12", "deploy_key"}) {
    const ParsedPackage parsed = Ok(ReadWith({path, PrivateKey()}));
    EXPECT_THAT(Paths(parsed.package), ElementsAre("SKILL.md"));
    EXPECT_THAT(parsed.warnings, OneWarning(fmt::format("skills/demo/{}: left out", path)));
  }
}

TEST_F(CredentialsTest, TemplatesAndCertificatesAreKeptButStillScanned) {
  for (const char* path :
       {".env.example", ".env.local.sample", "ca.pem", "id_rsa.pub", "talk.key"}) {
    EXPECT_EQ(Ok(ReadWith({path, Pem("CERTIFICATE", Random(64))})).package.files.size(), 2) << path;
    EXPECT_THAT(ReadWith({path, "ghp_" + Random(36)}), Refused("holds a credential"));
  }
}

}  // namespace
}  // namespace skilld::authoring
