#include "cli/commands/commands.h"
#include "cli/definition.h"
#include "cli/json.h"
#include "cli/version_name.h"
#include "cli/wording.h"

namespace skilld::cli {
namespace {

constexpr Flag kFullFlag{"--full", "", "Also print the instructions, and every file"};
constexpr int kFilesShown = 20;

void PrintFiles(Console& console, const v1::GetSkillResponse& response, int most) {
  Table table({"SIZE", "FILE"});
  for (int i = 0; i < std::min(most, response.files_size()); ++i) {
    const v1::FileInfo& file = response.files(i);
    table.Add(
        {{Size(file.size_bytes())}, {file.path() + (file.executable() ? " (executable)" : "")}});
  }
  console.Print();
  table.Print(console);
  if (response.files_size() > most) {
    console.Print(fmt::format("and {} more", response.files_size() - most), Tone::kFaint);
  }
}

absl::Status Show(Session& session, const Arguments& arguments) {
  Console& console = session.console();
  ASSIGN_OR_RETURN(const auto response, GetSkill(session, arguments.operands.front()));
  if (session.settings().json) return PrintJson(console, response);
  const v1::Version& version = response.version();
  console.Print(fmt::format("{} {} in {}", version.name(), version.version(), session.Place()),
                Tone::kStrong);
  Fields fields;
  fields.Add("Serves:", Served(response.serving()));
  fields.Add("Published:", Attribution(console, version.published()));
  fields.Add("Size:", fmt::format("{} in {}", Size(version.size_bytes()),
                                  Count(version.file_count(), "file")));
  AddDefinition(response.skill(), fields);
  fields.Print(console);

  const bool full = arguments.Has(kFullFlag);
  PrintFiles(console, response, full ? response.files_size() : kFilesShown);
  if (full) {
    PrintInstructions(console, response.skill());
  } else if (!response.skill().instructions().empty() || response.files_size() > kFilesShown) {
    console.Print();
    console.Print("The instructions and every file: " +
                  session.Suggest("show", version.name() + "@" + version.version(), "--full"));
  }
  return absl::OkStatus();
}

}  // namespace

Command ShowCommand() {
  return {
      .name = "show",
      .operands = {"NAME[@VERSION]", 1, 1},
      .summary = "Show a version's definition and files",
      .details = "With no version, shows the stable one, or else the highest.",
      .examples = {"show send-email", "show send-email@1.1.0 --full"},
      .flags = {kFullFlag},
      .run = Show,
  };
}

}  // namespace skilld::cli
