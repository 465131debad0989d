#include "authoring/credentials.h"

#include <algorithm>
#include <array>
#include <bitset>
#include <deque>

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <re2/re2.h>

#include "authoring/text.h"

namespace skilld::authoring {
namespace {

struct Shape {
  const char* kind;
  const char* pattern;  // Its one group is the part that is random in a real credential.
};

// Only shapes that their issuers made recognisable: a wrong guess here blocks a publish.
constexpr auto kShapes = std::to_array<Shape>({
    {"an AWS access key", R"(\bA[KS]IA([A-Z0-9]{16})\b)"},
    {"an AWS secret key",
     R"((?:secret_access_key|SECRET_ACCESS_KEY|ecretAccessKey)["' ]{0,4}[:=]["' ]{0,4})"
     R"(([A-Za-z0-9/+]{40}))"},
    {"a GitHub token", R"((?:gh[pousr]_|github_pat_\w{22}_)([A-Za-z0-9]{36,}))"},
    {"a GitLab token", R"(glpat-([\w-]{20,}))"},
    {"a Slack token", R"((?:xox[abeprs]|xapp-1-[A-Z0-9]+)(?:-[0-9]+)+-([A-Za-z0-9]{20,}))"},
    {"a Slack webhook", R"(hooks\.slack\.com/services/T[A-Z0-9]+/B[A-Z0-9]+/([A-Za-z0-9]{23,}))"},
    {"an Anthropic key", R"(sk-ant-([\w-]{40,}))"},
    {"an OpenAI key", R"(sk-(?:proj|svcacct|admin)-([\w-]{40,}))"},
    {"an OpenAI-style key", R"(\bsk-(?:or-v1-)?([A-Za-z0-9]{32,}))"},
    {"a Google API key", R"(\bAIza([\w-]{35})(?:[^\w+/-]|$))"},
    {"a Google client secret", R"(GOCSPX-([\w-]{28}))"},
    {"a Stripe key", R"([sr]k_live_([A-Za-z0-9]{24,}))"},
    {"an npm token", R"(\bnpm_([A-Za-z0-9]{36})\b)"},
    {"a PyPI token", R"(pypi-AgEIcHlwaS5vcmc([\w-]{50,}))"},
    {"a Hugging Face token", R"(\bhf_([A-Za-z0-9]{34})\b)"},
    {"a SendGrid key", R"(\bSG\.[\w-]{22}\.([\w-]{43}))"},
    // The body may follow headers, and may be quoted in JSON, source code or a comment. A header
    // stops at "--", or each of a row of BEGIN lines would be scanned to the end of the file.
    {"a private key",
     R"(-----BEGIN [A-Z0-9 ]{0,12}PRIVATE KEY(?: BLOCK)?-----)"
     R"((?:[\s"'+,>#]|\\[rn]|(?:Proc-Type|DEK-Info|Version|Comment): (?:-?[\w ,.:/()])*)*)"
     R"(([A-Za-z0-9+/]{60,}))"},
});

constexpr auto kPlaceholderWords = std::to_array<std::string_view>(
    {"example", "xxxxx", "your", "placeholder", "redacted", "replace", "changeme", "dummy",
     "sample", "00000000", "12345678", "abcdefgh"});

const RE2& AnyShape() {
  static const RE2 kAny(
      absl::StrJoin(kShapes, "|", [](std::string* out, Shape shape) { *out += shape.pattern; }),
      RE2::Latin1);
  return kAny;
}

// Compiled apart from AnyShape, since most processes never see a match.
const std::deque<RE2>& EachShape() {
  static const std::deque<RE2> kEach = [] {
    std::deque<RE2> each;
    for (const Shape& shape : kShapes) each.emplace_back(shape.pattern, RE2::Latin1);
    return each;
  }();
  return kEach;
}

bool IsPlaceholder(std::string_view secret) {
  std::bitset<256> seen;
  for (const char c : secret) seen.set(static_cast<unsigned char>(c));
  if (seen.count() < 6) return true;
  const bool mixed_case = std::ranges::any_of(secret, absl::ascii_isupper) &&
                          std::ranges::any_of(secret, absl::ascii_islower);
  if (!mixed_case && (seen['-'] || seen['_'])) return true;  // Words, as in "put-the-key-here".
  const std::string lower = Lower(secret);
  return std::ranges::any_of(kPlaceholderWords, [&](std::string_view word) {
    return lower.find(word) != std::string::npos;
  });
}

// The kind of credential that a match of AnyShape is, or nothing for a placeholder.
std::optional<std::string_view> KindOf(re2::StringPiece match) {
  for (size_t i = 0; i < kShapes.size(); ++i) {
    re2::StringPiece secret;
    if (!RE2::FullMatch(match, EachShape()[i], &secret)) continue;
    if (IsPlaceholder({secret.data(), secret.size()})) break;
    return kShapes[i].kind;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Credential> FindCredential(std::string_view bytes) {
  const re2::StringPiece text(bytes.data(), bytes.size());
  re2::StringPiece match;
  for (size_t from = 0; AnyShape().Match(text, from, text.size(), RE2::UNANCHORED, &match, 1);) {
    const auto offset = static_cast<size_t>(match.data() - text.data());
    if (const auto kind = KindOf(match)) return Credential{*kind, offset, match.size()};
    from = offset + match.size();
  }
  return std::nullopt;
}

std::string MaskCredentials(std::string_view text) {
  std::string masked;
  while (const auto found = FindCredential(text)) {
    masked.append(text.substr(0, found->offset)).append("[credential]");
    text.remove_prefix(found->offset + found->size);
  }
  return masked.append(text);
}

}  // namespace skilld::authoring
