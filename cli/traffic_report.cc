#include "cli/traffic_report.h"

#include <algorithm>

#include "cli/json.h"
#include "cli/wording.h"
#include "cli/write.h"

namespace skilld::cli {
namespace {

constexpr int kSkillsShown = 20;

void PrintServed(Console& console, const v1::WriteResponse& response, int shown, bool dry_run) {
  std::string_view verb = "still serves";
  if (response.changed()) verb = dry_run ? "would serve" : "now serves";
  for (int i = 0; i < shown; ++i) {
    const v1::Serving& serving = response.skills(i);
    console.Print(fmt::format("  {} {} {}", serving.name(), verb, Served(serving)));
  }
  if (shown < response.skills_size()) PrintMore(console, response.skills_size() - shown);
  if (const v1::Rollout& rollout = response.rollout(); rollout.state() == v1::Rollout::STATE_LIVE) {
    console.Print(fmt::format("  rollout {}: {}", rollout.id(), Stages(rollout)));
  }
}

}  // namespace

absl::Status TrafficReport::Print(Session& session, const std::string& name,
                                  const v1::WriteResponse& response, bool dry_run) const {
  Console& console = session.console();
  if (session.settings().json) {
    RETURN_IF_ERROR(PrintJson(console, response));
  } else {
    std::string subject = name;
    const int count = response.skills_size();
    if (count > 1) {
      subject = about_one
                    ? fmt::format("{}, which affects {},", name, Count(count - 1, "other skill"))
                    : Count(count, "skill");
    }
    Headline{done + " " + subject,
             would + " " + subject,
             response.namespace_(),
             response.environment(),
             response.revision(),
             response.changed(),
             dry_run}
        .Print(console);
    // Skills that were only taken along are never left out.
    PrintServed(console, response, about_one ? count : std::min(count, kSkillsShown), dry_run);
    Fields steps(2);
    if (!dry_run) next_steps(session, name, response, steps);
    steps.Print(console);
  }
  for (const std::string& warning : response.warnings()) console.PrintWarning(warning);
  return absl::OkStatus();
}

void AddEnableStep(const Session& session, const v1::Serving& serving, Fields& steps) {
  if (!serving.disabled() && !serving.deprecated()) return;
  steps.Add(serving.disabled() ? "serve it again:" : "offer it again:",
            session.Suggest("enable", serving.name()));
}

void AddLiveRolloutSteps(const Session& session, const std::string& name,
                         const v1::Rollout& rollout, Fields& steps) {
  const auto next = std::ranges::upper_bound(rollout.stages(), rollout.percent());
  if (next != rollout.stages().end()) {
    steps.Add(fmt::format("go to {}:", Percent(*next)), session.Suggest("promote", name));
  }
  steps.Add("undo it:", session.Suggest("rollback", name));
}

}  // namespace skilld::cli
