#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <absl/strings/str_replace.h>
#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>

#include "authoring/reader.h"
#include "tests/support/status_matchers.h"

// Small packages for the tests of this folder. All are at "skills/demo".
namespace skilld::authoring {

inline constexpr const char* kMinimalSkill = "---\nname: demo\ndescription: Demo.\n---\nBody.\n";

inline absl::StatusOr<ParsedPackage> ReadFiles(std::vector<File> files) {
  return ReadPackage({"skills/demo", std::move(files)});
}

inline absl::StatusOr<ParsedPackage> ReadMarkdown(std::string text) {
  return ReadFiles({{"SKILL.md", std::move(text)}});
}

// `fields` start on line 3.
inline absl::StatusOr<ParsedPackage> ReadFrontMatter(const std::string& fields) {
  return ReadMarkdown("---\nname: demo\n" + fields + "\n---\nBody.\n");
}

// `fields` start on line 3.
inline absl::StatusOr<ParsedPackage> ReadYaml(const std::string& fields) {
  return ReadFiles({{"skill.yaml", "name: demo\ndescription: Demo.\n" + fields + "\n"}});
}

// A sound SKILL.md and `file`.
inline absl::StatusOr<ParsedPackage> ReadWith(File file) {
  return ReadFiles({{"SKILL.md", kMinimalSkill}, std::move(file)});
}

// The value, or an empty one and a failed test.
template <typename T>
T Ok(absl::StatusOr<T> result) {
  EXPECT_OK(result.status());
  return std::move(result).value_or(T{});
}

inline auto Refused(std::string text) {
  return test::Fails(Code::kInvalidArgument, std::move(text));
}

inline auto OneWarning(const std::string& text) {
  return testing::ElementsAre(testing::HasSubstr(text));
}

inline std::vector<std::string> Paths(const Package& package) {
  std::vector<std::string> paths;
  paths.reserve(package.files.size());
  for (const File& file : package.files) paths.push_back(file.path);
  return paths;
}

// Each message on one line, with ' for the quotes of any JSON in it.
template <typename Messages>
std::vector<std::string> Brief(const Messages& messages) {
  google::protobuf::TextFormat::Printer printer;
  printer.SetSingleLineMode(true);
  printer.SetUseUtf8StringEscaping(true);
  std::vector<std::string> lines;
  for (const auto& message : messages) {
    std::string line;
    printer.PrintToString(message, &line);
    lines.push_back(absl::StrReplaceAll(line.substr(0, line.size() - 1), {{"\\\"", "'"}}));
  }
  return lines;
}

inline std::string Repeat(std::string_view piece, size_t count) {
  std::string text;
  for (size_t i = 0; i < count; ++i) text += piece;
  return text;
}

}  // namespace skilld::authoring
