#include "cli/apply_report.h"

#include <algorithm>
#include <map>
#include <vector>

#include "cli/publish_report.h"
#include "cli/table.h"
#include "cli/wording.h"
#include "cli/write.h"

namespace skilld::cli {
namespace {

using Package = v1::PublishResponse::Package;
using Packages = std::vector<const Package*>;

constexpr size_t kSkillsShown = 20;

struct Section {
  Package::Action action;
  Tone tone;
  std::string_view heading;
  std::string_view tally;
};

// The headings are nouns, so that they are as true of a dry run.
constexpr Section kSections[] = {
    {Package::ACTION_RELEASE, Tone::kGood, "Release, as the environment is empty", "released"},
    {Package::ACTION_CANARY, Tone::kGood, "New canary", "in a new canary"},
    {Package::ACTION_REVERT, Tone::kGood, "Revert, with no canary", "reverted"},
    {Package::ACTION_UPDATE, Tone::kGood,
     "Update of version, tests or changelog alone, with no canary", "updated"},
    {Package::ACTION_ENABLE, Tone::kGood, "Enable", "enabled"},
    {Package::ACTION_DISABLE, Tone::kNotice, "Disable", "disabled"},
    {Package::ACTION_IN_PROGRESS, Tone::kStrong, "Canary in progress", "still in a canary"},
    {Package::ACTION_HOLD, Tone::kNotice, "Hold, although the folder differs", "held"},
};

bool IsCanary(const Package& package) {
  return package.action() == Package::ACTION_CANARY ||
         package.action() == Package::ACTION_IN_PROGRESS;
}

uint64_t RolloutOf(const Package* package) {
  return IsCanary(*package) ? package->serving().rollout_id() : 0;
}

// By rollout, and otherwise as sent.
Packages WithAction(const v1::PublishResponse& response, Package::Action action) {
  Packages found;
  for (const Package& package : response.packages()) {
    if (package.action() == action && !IsRefused(package)) found.push_back(&package);
  }
  std::ranges::stable_sort(found, {}, RolloutOf);
  return found;
}

std::string Line(const Package& package, const Packages& section) {
  std::vector<std::string> parts;
  if (package.action() == Package::ACTION_DISABLE) {
    parts.emplace_back(package.package().empty() ? "no longer in the folder"
                                                 : "its library turns it off");
  } else if (package.has_serving()) {
    parts.push_back("serves " + Served(package.serving()));
  }
  if (IsCanary(package)) {
    const uint64_t id = RolloutOf(&package);
    const size_t members = std::ranges::equal_range(section, id, {}, RolloutOf).size();
    parts.push_back(fmt::format("rollout {}{}", id,
                                members > 1 ? fmt::format(", {} skills together", members) : ""));
  }
  if (!package.note().empty()) parts.push_back(package.note());
  return fmt::to_string(fmt::join(parts, "; "));
}

void PrintSection(Console& console, const Section& section, const Packages& packages) {
  const bool whole = section.action == Package::ACTION_HOLD || packages.size() <= kSkillsShown;
  const size_t shown = whole ? packages.size() : kSkillsShown;
  Fields lines(2);
  for (size_t i = 0; i < shown; ++i) lines.Add(packages[i]->name(), Line(*packages[i], packages));
  console.Print(fmt::format("{}:", section.heading), section.tone);
  lines.Print(console);
  if (!whole) PrintMore(console, packages.size() - shown);
}

// An error about a range may not name the package that it stopped.
void PrintRefused(Console& console, const v1::PublishResponse& response) {
  Fields lines(2);
  for (const Package& package : response.packages()) {
    if (IsRefused(package))
      lines.Add(package.name().empty() ? "?" : package.name(), package.package());
  }
  if (lines.empty()) return;
  console.Print("Refused, for the reasons in the errors below:", Tone::kBad);
  lines.Print(console);
}

void PrintNextSteps(Session& session, const v1::PublishResponse& response) {
  std::map<uint64_t, std::string> live;
  for (const Package& package : response.packages()) {
    if (IsCanary(package) && IsSplit(package.serving()))
      live.emplace(RolloutOf(&package), package.name());
  }
  if (live.empty()) return;
  const std::string name = live.size() == 1 ? live.begin()->second : "NAME";
  Fields steps(2);
  steps.Add("watch:", session.Suggest("status", live.size() == 1 ? name : ""));
  steps.Add("next stage:", session.Suggest("promote", name));
  steps.Add("undo:", "revert the commit, or at once: " + session.Suggest("rollback", name));
  steps.Print(session.console());
}

}  // namespace

void PrintPlan(Session& session, const std::string& folder, const v1::PublishResponse& response,
               bool dry_run) {
  const auto refused = std::ranges::count_if(response.packages(), IsRefused);
  if (refused == response.packages_size()) return;
  Console& console = session.console();
  std::vector<std::string> tally;
  const auto count = [&](size_t skills, std::string_view words) {
    if (skills > 0) tally.push_back(fmt::format("{} {}", skills, words));
  };
  for (const Section& section : kSections) {
    const Packages packages = WithAction(response, section.action);
    if (!packages.empty()) PrintSection(console, section, packages);
    count(packages.size(), section.tally);
  }
  count(WithAction(response, Package::ACTION_NONE).size(), "unchanged");
  PrintRefused(console, response);
  count(refused, "refused");
  console.Print(fmt::format("{}: {}", dry_run ? "Plan" : "Skills", fmt::join(tally, ", ")));
  Headline{"Applied " + folder,
           "apply " + folder,
           response.namespace_(),
           response.environment(),
           response.revision(),
           response.changed(),
           dry_run}
      .Print(console);
  if (!dry_run) PrintNextSteps(session, response);
}

}  // namespace skilld::cli
