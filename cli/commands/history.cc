#include "cli/commands/commands.h"
#include "cli/json.h"
#include "cli/session.h"
#include "cli/table.h"
#include "cli/wording.h"

namespace skilld::cli {
namespace {

using Entry = v1::ListVersionsResponse::Entry;

Table::Cell Standing(const Entry& entry, const v1::Serving& serving) {
  if (entry.version().has_purged()) return {"purged", Tone::kBad};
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

const v1::Stamp& LatestChange(const Entry& entry) {
  if (entry.version().has_purged()) return entry.version().purged();
  return entry.has_updated() ? entry.updated() : entry.version().published();
}

// What the author left unsaid is taken from the publish.
void PrintChangelog(Console& console, const Entry& entry) {
  const v1::ChangelogEntry& log = entry.changelog();
  const v1::Stamp& published = entry.version().published();
  Fields fields(2);
  fields.Add("what:", log.what());
  fields.Add("why:", log.why().empty() ? published.reason() : log.why());
  fields.Add("who:", log.who().empty() ? Who(published) : log.who());
  fields.Add("when:", log.date());
  fields.Add("purged:", Attribution(console, entry.version().purged()));
  console.Print(entry.version().version(), Tone::kStrong);
  fields.Print(console);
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
    const v1::Stamp& latest = LatestChange(entry);
    table.Add({{entry.version().version()},
               Standing(entry, response.serving()),
               {When(console, published)},
               {&latest == &published ? "" : When(console, latest)},
               {Who(latest)},
               {latest.reason()}});
  }
  table.Print(console);
  console.Print();
  console.Print("CHANGELOG", Tone::kFaint);
  for (const Entry& entry : response.versions()) PrintChangelog(console, entry);
  return absl::OkStatus();
}

}  // namespace

Command HistoryCommand() {
  return {
      .name = "history",
      .operands = {"NAME", 1, 1},
      .summary = "List a skill's versions, how each fared, and its changelog",
      .details =
          "BY and REASON are those of a version's latest change, or else of its publish.\n"
          "Where a changelog gives no why or who, they are those of the publish.",
      .examples = {"history send-email", "history send-email -e staging"},
      .run = History,
  };
}

}  // namespace skilld::cli
