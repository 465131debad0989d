#include "cli/commands/commands.h"
#include "cli/filter_flags.h"
#include "cli/json.h"
#include "cli/session.h"
#include "cli/table.h"
#include "cli/text.h"
#include "cli/wording.h"

namespace skilld::cli {
namespace {

constexpr Flag kOwnerFlag{"--owner", "OWNER", "Only skills with this owner"};

Table::Cell State(const v1::Serving& serving) {
  if (serving.disabled()) return {serving.pruned() ? "disabled by apply" : "disabled", Tone::kBad};
  if (IsSplit(serving)) {
    const std::string& candidate = serving.candidate_version();
    return {fmt::format("{}{} at {}", serving.deprecated() ? "deprecated, " : "",
                        candidate.empty() ? "to " + serving.replaced_by() : candidate,
                        Percent(serving.candidate_percent())),
            Tone::kNotice};
  }
  if (!serving.replaced_by().empty()) return {"replaced by " + serving.replaced_by(), Tone::kFaint};
  if (!serving.blocked_by().empty()) return {"blocked by " + serving.blocked_by(), Tone::kBad};
  if (serving.stable_version().empty()) return {"not served", Tone::kFaint};
  if (serving.deprecated()) return {"deprecated", Tone::kNotice};
  return {"serving", Tone::kGood};
}

void PrintNone(Session& session, bool filtered) {
  session.console().Print(
      fmt::format("No skills {}in {}", filtered ? "match " : "", session.Place()));
  session.console().Print(filtered ? "  see them all: " + session.Suggest("list")
                                   : "  publish some: " +
                                         session.Suggest("publish", "PATH", "--release"));
}

absl::Status List(Session& session, const Arguments& arguments) {
  Console& console = session.console();
  auto request = session.NewRequest<v1::ListSkillsRequest>();
  RETURN_IF_ERROR(ReadFilterFlags(arguments, request));
  request.set_owner(arguments.Value(kOwnerFlag));
  ASSIGN_OR_RETURN(const auto response, session.List(&Registry::ListSkills, request));
  if (session.settings().json) return PrintJson(console, response);
  if (response.skills().empty()) {
    PrintNone(session, request.has_filter() || !request.owner().empty());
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
      .examples = {"list", "list -n support -e staging", "list --group billing --tag read-only",
                   "list -o json | jq -r '.skills[].name'"},
      .flags = {kGroupFlag, kTagFlag, kKindFlag, kOwnerFlag},
      .run = List,
  };
}

}  // namespace skilld::cli
