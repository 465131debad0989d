#include <filesystem>

#include "authoring/json.h"
#include "authoring/starter.h"
#include "cli/commands/commands.h"
#include "cli/package_folder.h"
#include "cli/session.h"
#include "cli/table.h"
#include "cli/text.h"
#include "cli/write.h"
#include "proto/names.h"

namespace skilld::cli {
namespace {

namespace fs = std::filesystem;

constexpr Flag kDescriptionFlag{"--description", "TEXT", "What the skill does, in one sentence"};
constexpr Flag kOwnerFlag{"--owner", "NAME", "The person or team to ask. Default: you"};
constexpr Flag kToolFlag{"--tool", "",
                         "Write a skill.yaml with parameters, in place of a SKILL.md"};

absl::StatusOr<std::string> NameFor(const fs::path& folder) {
  std::error_code error;
  std::string name = (fs::absolute(folder, error) / "").lexically_normal().parent_path().filename();
  if (IsName(name)) return name;
  const std::string mended = ReplaceNonNameCharacters(ToUtf8(name));
  return UsageError(
      R"({} cannot name a skill: a name has 1 to 128 letters, digits, "_", "." and "-"{})",
      Quote(name), IsName(mended) ? fmt::format("\n  {} would do", Quote(mended)) : "");
}

// A definition would make everything that is already there part of the skill.
absl::Status CheckVacant(const fs::path& folder) {
  std::error_code error;
  if (!fs::exists(folder, error) ||
      (fs::is_directory(folder, error) && fs::is_empty(folder, error))) {
    return absl::OkStatus();
  }
  return Error(Code::kAlreadyExists,
               "{} already exists, and init never overwrites files\n"
               "  name a new folder, as in: skillctl init skills/send-email",
               folder.native());
}

void PrintNextSteps(Session& session, const std::string& folder, const std::string& file) {
  session.console().Print(fmt::format("Wrote {}.", file), Tone::kGood);
  session.console().Print("Open it in any text editor, and replace the sample text with your own.");
  Fields steps(2);
  steps.Add("then check it:", "skillctl lint " + ShellQuote(folder));
  steps.Add("and publish it:", session.Suggest("publish", folder));
  steps.Print(session.console());
}

absl::Status Init(Session& session, const Arguments& arguments) {
  const std::string& folder = arguments.operands[0];
  ASSIGN_OR_RETURN(const std::string name, NameFor(folder));
  RETURN_IF_ERROR(CheckVacant(folder));
  const std::string owner =
      arguments.Has(kOwnerFlag) ? arguments.Value(kOwnerFlag) : OperatorName();
  const authoring::File file = authoring::StarterFile(
      {name, arguments.Value(kDescriptionFlag), owner, arguments.Has(kToolFlag)});
  RETURN_IF_ERROR(WritePackage(folder, {&file, 1}));
  const std::string written = fs::path(folder) / file.path;
  if (session.settings().json) {
    using authoring::Node;
    session.console().Write(
        authoring::ToJson(*Node::Map({{"name", Node::Text(name)}, {"file", Node::Text(written)}})) +
        "\n");
  } else {
    PrintNextSteps(session, folder, written);
  }
  return absl::OkStatus();
}

}  // namespace

Command InitCommand() {
  return {
      .name = "init",
      .operands = {"FOLDER", 1, 1},
      .summary = "Start a new skill, with no server",
      .details =
          "Makes FOLDER, with a skill in it that passes lint. The folder's name is the skill's.",
      .examples = {"init send-email", "init skills/close-ticket --tool --owner support",
                   "init skills/plan-trip --description 'Plan a trip from dates and a city'"},
      .flags = {kDescriptionFlag, kOwnerFlag, kToolFlag},
      .run = Init,
  };
}

}  // namespace skilld::cli
