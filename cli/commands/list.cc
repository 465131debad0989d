#include "cli/commands/commands.h"
#include "cli/json.h"
#include "cli/session.h"
#include "cli/table.h"
#include "cli/text.h"
#include "cli/wording.h"

namespace skilld::cli {
namespace {

Table::Cell State(const v1::Serving& serving) {
  if (serving.disabled()) return {"disabled", Tone::kBad};
  if (!serving.candidate_version().empty()) {
    return {
        fmt::format("{} at {}", serving.candidate_version(), Percent(serving.candidate_percent())),
        Tone::kNotice};
  }
  if (serving.stable_version().empty()) return {"not served", Tone::kFaint};
  return {"serving", Tone::kGood};
}

absl::Status List(Session& session, const Arguments& /*arguments*/) {
  Console& console = session.console();
  ASSIGN_OR_RETURN(const auto response, session.List(&Registry::ListSkills,
                                                     session.NewRequest<v1::ListSkillsRequest>()));
  if (session.settings().json) return PrintJson(console, response);
  if (response.skills().empty()) {
    console.Print(fmt::format("No skills in {}", session.Place()));
    console.Print("  publish some: " + session.Suggest("publish", "PATH", "--release"));
    return absl::OkStatus();
  }
  Table table({"NAME", "STABLE", "LATEST", "STATE", "DESCRIPTION"});
  for (const auto& skill : response.skills()) {
    table.Add({{skill.name()},
               {skill.serving().stable_version()},
               {skill.highest_version()},
               State(skill.serving()),
               {Excerpt(skill.description())}});
  }
  table.Print(console);
  return absl::OkStatus();
}

}  // namespace

Command ListCommand() {
  return {
      .name = "list",
      .summary = "List the skills and what each serves",
      .examples = {"list", "list -n support -e staging", "list -o json | jq -r '.skills[].name'"},
      .run = List,
  };
}

}  // namespace skilld::cli
