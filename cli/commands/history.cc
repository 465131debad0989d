#include "cli/commands/commands.h"
#include "cli/json.h"
#include "cli/session.h"
#include "cli/table.h"
#include "cli/wording.h"

namespace skilld::cli {
namespace {

using Entry = v1::ListVersionsResponse::Entry;

Table::Cell Standing(const Entry& entry, const v1::Serving& serving) {
  std::string words = EnumWords(Entry::Standing_Name(entry.standing()));
  switch (entry.standing()) {
    case Entry::STANDING_CANDIDATE:
      return {fmt::format("{} at {}", words, Percent(serving.candidate_percent())), Tone::kNotice};
    case Entry::STANDING_STABLE:
      return {words, Tone::kGood};
    case Entry::STANDING_ROLLED_BACK:
      return {words, Tone::kBad};
    default:
      return {words};
  }
}

absl::Status History(Session& session, const Arguments& arguments) {
  Console& console = session.console();
  auto request = session.NewRequest<v1::ListVersionsRequest>();
  request.set_name(arguments.operands.front());
  ASSIGN_OR_RETURN(const auto response, session.List(&Registry::ListVersions, request));
  if (session.settings().json) return PrintJson(console, response);
  console.Print(fmt::format("{} in {}", request.name(), session.Place()), Tone::kStrong);
  console.Print("Serves " + Served(response.serving()));
  console.Print();
  Table table({"VERSION", "STANDING", "PUBLISHED", "CHANGED", "BY", "REASON"});
  for (const Entry& entry : response.versions()) {
    const v1::Stamp& published = entry.version().published();
    const v1::Stamp& latest = entry.has_updated() ? entry.updated() : published;
    table.Add({{entry.version().version()},
               Standing(entry, response.serving()),
               {When(console, published)},
               {When(console, entry.updated())},
               {Who(latest)},
               {latest.reason()}});
  }
  table.Print(console);
  return absl::OkStatus();
}

}  // namespace

Command HistoryCommand() {
  return {
      .name = "history",
      .operands = {"NAME", 1, 1},
      .summary = "List a skill's versions and how each fared",
      .details = "BY and REASON are those of a version's latest change, or else of its publish.",
      .examples = {"history send-email", "history send-email -e staging"},
      .run = History,
  };
}

}  // namespace skilld::cli
