#include "cli/token.h"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include <absl/strings/ascii.h>

namespace skilld::cli {
namespace {

constexpr char kTokenVariable[] = "SKILLD_TOKEN";
constexpr std::streamsize kLongestToken = 4096;
constexpr std::string_view kAdvice = "set SKILLD_TOKEN, or pass --token-file FILE";

absl::StatusOr<Token> MakeToken(std::string text, std::string source) {
  absl::StripAsciiWhitespace(&text);
  if (text.empty() || text.size() >= kLongestToken) {
    return Error(Code::kUnauthenticated, "{} does not hold a token", source);
  }
  return Token{std::move(text), std::move(source)};
}

absl::StatusOr<Token> ReadToken(const std::string& path) {
  std::string text(kLongestToken, '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(text.data(), kLongestToken);
  if (!file && !file.eof()) {
    return Error(Code::kUnauthenticated, "cannot read a token from {}: {}", path,
                 std::strerror(errno));
  }
  text.resize(file.gcount());
  return MakeToken(std::move(text), path);
}

absl::StatusOr<Token> ReadAdminToken() {
  std::filesystem::path folder = Variable("SKILLD_DATA_DIR");
  if (folder.empty()) folder = client::DefaultDataDir();
  if (folder.empty()) return Error(Code::kUnauthenticated, "no token\n  {}", kAdvice);
  absl::StatusOr<Token> token = ReadToken(folder / client::kAdminTokenFile);
  if (token.ok()) return token;
  return Error(Code::kUnauthenticated,
               "{}\n"
               "  if no server runs yet, start one, which writes that file: skilld\n"
               "  if it keeps its data elsewhere, set SKILLD_DATA_DIR\n"
               "  or {}",
               Message(token.status()), kAdvice);
}

}  // namespace

absl::StatusOr<Token> FindToken(const Settings& settings) {
  if (!settings.token_file.empty()) return ReadToken(settings.token_file);
  if (std::string text = Variable(kTokenVariable); !text.empty()) {
    return MakeToken(std::move(text), kTokenVariable);
  }
  if (settings.address.IsLoopback()) return ReadAdminToken();
  return Error(Code::kUnauthenticated, "no token for {}\n  {}", settings.address.ToString(),
               kAdvice);
}

}  // namespace skilld::cli
