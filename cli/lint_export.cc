#include "cli/lint_export.h"

#include <string>
#include <string_view>

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "authoring/json.h"
#include "cli/text.h"

namespace skilld::cli {
namespace {

using authoring::lint::Issue;
using authoring::lint::Report;
using authoring::lint::RuleInfo;
using authoring::lint::Severity;

std::string String(std::string_view text) {
  return authoring::ToJson({.kind = authoring::Node::Kind::kText, .text = ToUtf8(text)});
}

template <typename Items, typename Format>
void PrintArray(Console& console, const Items& items, Format format) {
  console.Write("[");
  for (const auto& item : items) {
    console.Write(&item == items.data() ? "\n" : ",\n");
    console.Write(format(item));
  }
  console.Write("]");
}

std::string JsonFinding(const Issue& issue) {
  return fmt::format(R"({{"file":{},"line":{},"rule":"{}","severity":"{}","message":{},"fix":{}}})",
                     String(issue.file), issue.line, InfoOf(issue.rule).name,
                     NameOf(issue.severity), String(issue.message), String(issue.fix));
}

std::string Uri(std::string_view path) {
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const char c : path) {
    const bool plain =
        absl::ascii_isalnum(c) || std::string_view("/-._~").find(c) != std::string_view::npos;
    uri += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

// In SARIF's text, single braces mark an argument.
std::string SarifText(const std::string& text) {
  return fmt::format(R"({{"text":{}}})",
                     String(absl::StrReplaceAll(text, {{"{", "{{"}, {"}", "}}"}})));
}

std::string SarifRule(const RuleInfo& info) {
  return fmt::format(
      R"({{"id":"{}","shortDescription":{},"help":{},"defaultConfiguration":{{"level":"{}"}}}})",
      info.name, SarifText(std::string(info.summary)), SarifText(std::string(info.fix)),
      NameOf(info.severity));
}

std::string SarifResult(const Issue& issue) {
  return fmt::format(
      R"({{"ruleId":"{}","ruleIndex":{},"level":"{}","message":{},)"
      R"("locations":[{{"physicalLocation":{{"artifactLocation":{{"uri":"{}"}}{}}}}}]}})",
      InfoOf(issue.rule).name, static_cast<int>(issue.rule), NameOf(issue.severity),
      SarifText(fmt::format("{}. Fix: {}", issue.message, issue.fix)), Uri(issue.file),
      issue.line == 0 ? "" : fmt::format(R"(,"region":{{"startLine":{}}})", issue.line));
}

}  // namespace

void PrintLintJson(Console& console, const Report& report) {
  console.Write(fmt::format(R"({{"skills":{},"errors":{},"warnings":{},"findings":)", report.skills,
                            report.Count(Severity::kError), report.Count(Severity::kWarning)));
  PrintArray(console, report.issues, JsonFinding);
  console.Write("}\n");
}

void PrintLintSarif(Console& console, const Report& report) {
  console.Write(R"({"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0",)"
                R"("runs":[{"tool":{"driver":{"name":"skillctl","rules":)");
  PrintArray(console, authoring::lint::Rules(), SarifRule);
  console.Write(R"(}},"results":)");
  PrintArray(console, report.issues, SarifResult);
  console.Write("}]}\n");
}

}  // namespace skilld::cli
