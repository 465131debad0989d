// The commands that change what an environment serves.

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include "cli/commands/commands.h"
#include "cli/traffic_report.h"
#include "cli/version_name.h"
#include "cli/write.h"
#include "proto/names.h"

namespace skilld::cli {
namespace {

constexpr Flag kStagesFlag{"--stages", "LIST", "Rising percentages. Default: 5,30,100"};
constexpr Flag kByFlag{"--by", "ID", "Split callers by user or by session. Default: user"};
constexpr Flag kFullFlag{"--full", "", "Go straight to 100%"};
constexpr Flag kToFlag{"--to", "VERSION", "A version that was once stable here"};

template <typename Request>
absl::Status Send(Session& session, Method<Registry, Request, v1::WriteResponse> method,
                  const Request& request, const std::string& name, const TrafficReport& report) {
  v1::WriteResponse response;
  RETURN_IF_ERROR(
      RetryWrite(session, request, [&] { return session.Call(method, request, response); }));
  return report.Print(session, name, response, request.validate_only());
}

template <typename Request>
absl::StatusOr<Request> RequestForVersions(const Session& session, const Arguments& arguments) {
  auto request = NewWriteRequest<Request>(session, arguments);
  for (const std::string& operand : arguments.operands) {
    ASSIGN_OR_RETURN(v1::VersionName skill, ParseVersionName(operand));
    if (skill.version().empty()) {
      return UsageError("{} needs a version, as in {}@1.2.0\n  its versions: {}", Quote(operand),
                        operand, session.Suggest("history", operand));
    }
    *request.add_skills() = std::move(skill);
  }
  return request;
}

template <typename Request>
absl::StatusOr<Request> RequestForSkill(const Session& session, const Arguments& arguments) {
  const std::string& name = arguments.operands.front();
  if (name.find('@') != std::string::npos) {
    return UsageError("{} has a version; this command takes the name alone", Quote(name));
  }
  auto request = NewWriteRequest<Request>(session, arguments);
  request.set_name(name);
  return request;
}

absl::Status ReadPlan(const Arguments& arguments, v1::StartRolloutRequest& request) {
  if (arguments.Has(kByFlag)) {
    const std::string by = arguments.Value(kByFlag);
    if (by != "user" && by != "session") return UsageError("--by takes user or session");
    request.set_by(by == "user" ? v1::ROUTE_BY_USER : v1::ROUTE_BY_SESSION);
  }
  if (!arguments.Has(kStagesFlag)) return absl::OkStatus();
  const std::string stages = arguments.Value(kStagesFlag);
  for (const absl::string_view stage : absl::StrSplit(stages, ',')) {
    double percent = 0;
    if (!absl::SimpleAtod(absl::StripSuffix(stage, "%"), &percent)) {
      return UsageError("--stages is {}, which is not a list such as 5,30,100", Quote(stages));
    }
    request.add_stages(percent);
  }
  return absl::OkStatus();
}

void StepsAfterAdvance(const Session& session, const std::string& name,
                       const v1::WriteResponse& response, Fields& steps) {
  if (response.rollout().state() == v1::Rollout::STATE_LIVE) {
    AddLiveRolloutSteps(session, name, response.rollout(), steps);
  } else if (response.changed()) {
    // Skills that were released together go back one by one.
    const bool separate = response.skills_size() > 1 && !response.has_rollout();
    steps.Add(separate ? "undo one:" : "undo it:", session.Suggest("rollback", name));
  }
}

void StepsAfterRollback(const Session& session, const std::string& name,
                        const v1::WriteResponse& response, Fields& steps) {
  const std::string& earlier = response.earlier_version();
  if (earlier.empty()) {
    steps.Add("further back:", "there is no earlier version to return to");
  } else {
    steps.Add("go further back:", session.Suggest("rollback", name, "--to " + earlier));
  }
}

void StepsAfterSwitch(const Session& session, const std::string& name,
                      const v1::WriteResponse& response, Fields& steps) {
  if (std::ranges::any_of(response.skills(), &v1::Serving::disabled)) {
    steps.Add("serve it again:", session.Suggest("enable", name));
  }
}

absl::Status Rollout(Session& session, const Arguments& arguments) {
  ASSIGN_OR_RETURN(auto request, RequestForVersions<v1::StartRolloutRequest>(session, arguments));
  RETURN_IF_ERROR(ReadPlan(arguments, request));
  return Send(session, &Registry::StartRollout, request, request.skills(0).name(),
              {"Started rolling out", "start rolling out", StepsAfterAdvance});
}

absl::Status Promote(Session& session, const Arguments& arguments) {
  ASSIGN_OR_RETURN(auto request, RequestForSkill<v1::PromoteRequest>(session, arguments));
  request.set_full(arguments.Has(kFullFlag));
  return Send(session, &Registry::Promote, request, request.name(),
              {"Promoted", "promote", StepsAfterAdvance});
}

absl::Status Rollback(Session& session, const Arguments& arguments) {
  ASSIGN_OR_RETURN(auto request, RequestForSkill<v1::RollbackRequest>(session, arguments));
  request.set_to_version(arguments.Value(kToFlag));
  return Send(session, &Registry::Rollback, request, request.name(),
              {"Rolled back", "roll back", StepsAfterRollback});
}

absl::Status Release(Session& session, const Arguments& arguments) {
  ASSIGN_OR_RETURN(const auto request, RequestForVersions<v1::ReleaseRequest>(session, arguments));
  return Send(session, &Registry::Release, request, request.skills(0).name(),
              {"Released", "release", StepsAfterAdvance});
}

absl::Status Disable(Session& session, const Arguments& arguments) {
  ASSIGN_OR_RETURN(const auto request, RequestForSkill<v1::SwitchRequest>(session, arguments));
  return Send(session, &Registry::Disable, request, request.name(),
              {"Disabled", "disable", StepsAfterSwitch});
}

absl::Status Enable(Session& session, const Arguments& arguments) {
  ASSIGN_OR_RETURN(const auto request, RequestForSkill<v1::SwitchRequest>(session, arguments));
  return Send(session, &Registry::Enable, request, request.name(),
              {"Enabled", "enable", StepsAfterSwitch});
}

}  // namespace

Command RolloutCommand() {
  return {
      .name = "rollout",
      .operands = {"NAME@VERSION...", 1, Command::kMany},
      .summary = "Send a share of callers to a new version",
      .details = "Skills named together move together: a caller gets all the new versions or none.",
      .examples = {"rollout send-email@1.1.0",
                   "rollout search@2.0.0 summarize@1.4.0 --stages 1,10,50 --by session"},
      .flags = WithWriteFlags({kStagesFlag, kByFlag}),
      .run = Rollout,
  };
}

Command PromoteCommand() {
  return {
      .name = "promote",
      .operands = {"NAME", 1, 1},
      .summary = "Move a rollout to its next stage",
      .details = "At 100% the new version becomes stable and the rollout ends.",
      .examples = {"promote send-email -m 'error rate is flat'", "promote send-email --full"},
      .flags = WithWriteFlags({kFullFlag}),
      .run = Promote,
  };
}

Command RollbackCommand() {
  return {
      .name = "rollback",
      .operands = {"NAME", 1, 1},
      .summary = "Undo the latest rollout or release, for everyone",
      .details =
          "Skills that were rolled out with it go back too. A repeat changes nothing;\n"
          "to go further back, use --to.",
      .examples = {"rollback send-email -m 'wrong recipients'", "rollback send-email --to 1.0.0"},
      .flags = WithWriteFlags({kToFlag}),
      .run = Rollback,
  };
}

Command ReleaseCommand() {
  return {
      .name = "release",
      .operands = {"NAME@VERSION...", 1, Command::kMany},
      .summary = "Serve a version to everyone at once",
      .examples = {"release send-email@1.0.0", "release send-email@1.1.0 -e staging"},
      .flags = WithWriteFlags(),
      .run = Release,
  };
}

Command DisableCommand() {
  return {
      .name = "disable",
      .operands = {"NAME", 1, 1},
      .summary = "Stop serving a skill",
      .details = "Its versions and any live rollout stay as they are.",
      .examples = {"disable send-email -m 'the mail service is down'"},
      .flags = WithWriteFlags(),
      .run = Disable,
  };
}

Command EnableCommand() {
  return {
      .name = "enable",
      .operands = {"NAME", 1, 1},
      .summary = "Serve a disabled skill again",
      .examples = {"enable send-email"},
      .flags = WithWriteFlags(),
      .run = Enable,
  };
}

}  // namespace skilld::cli
