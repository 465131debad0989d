#include "cli/status_report.h"

#include "cli/table.h"
#include "cli/traffic_report.h"
#include "cli/wording.h"

namespace skilld::cli {
namespace {

bool IsLive(const v1::Rollout& rollout) { return rollout.state() == v1::Rollout::STATE_LIVE; }

Table::Cell State(const v1::Rollout& rollout) {
  if (IsLive(rollout)) {
    return {fmt::format("live at {} ({}/{})", Percent(rollout.percent()), rollout.stage(),
                        rollout.stages_size()),
            Tone::kNotice};
  }
  if (rollout.state() == v1::Rollout::STATE_ROLLED_BACK) return {"rolled back", Tone::kBad};
  if (rollout.state() == v1::Rollout::STATE_WITHDRAWN) return {"withdrawn", Tone::kFaint};
  return {rollout.stages_size() == 1 ? "released" : "completed", Tone::kGood};
}

// The skill asked about, or else the first, and how many move with it.
std::string Members(const v1::Rollout& rollout, const std::string& name) {
  if (rollout.skills().empty()) return "";
  auto member = std::ranges::find(rollout.skills(), name, &v1::Rollout::Member::name);
  if (member == rollout.skills().end()) member = rollout.skills().begin();
  const int others = rollout.skills_size() - 1;
  return Move(*member) + (others > 0 ? fmt::format(" +{}", others) : "");
}

void PrintRollouts(Console& console, const std::string& name,
                   const v1::ListRolloutsResponse& response) {
  Table table({"ID", "SKILL", "STATE", "CHANGED", "BY", "REASON"});
  int finished = 0;
  for (const v1::Rollout& rollout : response.rollouts()) {
    if (!IsLive(rollout) && ++finished > kFinishedRolloutsShown) continue;
    const v1::Stamp& latest =
        rollout.steps().empty() ? v1::Stamp::default_instance() : rollout.steps().rbegin()->stamp();
    table.Add({{std::to_string(rollout.id())},
               {Members(rollout, name)},
               State(rollout),
               {When(console, latest)},
               {Who(latest)},
               {latest.reason()}});
  }
  console.Print();
  table.Print(console);
  if (finished > kFinishedRolloutsShown || !response.next_page_token().empty()) {
    console.Print("Older rollouts are left out; -o json has them all.", Tone::kFaint);
  }
}

void AddLiveRollout(const Session& session, const std::string& name, const v1::Rollout& rollout,
                    Fields& fields) {
  fields.Add("Stages:", Stages(rollout));
  std::vector<std::string> others;
  for (const v1::Rollout::Member& member : rollout.skills()) {
    if (member.name() != name) others.push_back(Move(member));
  }
  fields.Add("Moves with:", fmt::to_string(fmt::join(others, ", ")));
  for (const v1::Rollout::Step& step : rollout.steps()) {
    fields.Add(fmt::format("To {}:", Percent(step.percent())),
               Attribution(session.console(), step.stamp()));
  }
}

void PrintSkill(Session& session, const std::string& name,
                const v1::ListRolloutsResponse& response) {
  Console& console = session.console();
  const v1::Serving& serving = response.serving();
  Fields fields;
  Fields steps(2);
  fields.Add("Serves:", Served(serving));
  const auto live = std::ranges::find_if(response.rollouts(), IsLive);
  if (live == response.rollouts().end() || serving.disabled() || serving.deprecated()) {
    fields.Add("Changed:", Attribution(console, serving.updated()));
  }
  AddEnableStep(session, serving, steps);
  if (!serving.blocked_by().empty()) {
    steps.Add("its dependency:", session.Suggest("status", serving.blocked_by()));
  }
  if (live != response.rollouts().end()) {
    AddLiveRollout(session, name, *live, fields);
    AddLiveRolloutSteps(session, name, *live, steps);
  }
  if (response.rollouts().empty()) {
    fields.Add("Rollouts:", "none yet");
    steps.Add("its versions:", session.Suggest("history", name));
    steps.Add("start one:", session.Suggest("rollout", name + "@VERSION"));
  }
  fields.Print(console);
  if (!steps.empty()) console.Print();
  steps.Print(console);
}

}  // namespace

void PrintStatus(Session& session, const std::string& name,
                 const v1::ListRolloutsResponse& response) {
  Console& console = session.console();
  const auto live = std::ranges::count_if(response.rollouts(), IsLive);
  std::string subject = name;
  if (name.empty()) subject = live == 0 ? "No live rollouts" : Count(live, "live rollout");
  console.Print(
      fmt::format("{} in {} (revision {})", subject, session.Place(), response.revision()),
      Tone::kStrong);
  if (!name.empty()) {
    PrintSkill(session, name, response);
  } else if (response.rollouts().empty()) {
    console.Print("  start one: " + session.Suggest("rollout", "NAME@VERSION"));
  }
  if (!response.rollouts().empty()) PrintRollouts(console, name, response);
}

}  // namespace skilld::cli
