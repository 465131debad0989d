// The commands that change what an environment serves.

#include "cli/commands/commands.h"
#include "cli/rollout_flags.h"
#include "cli/traffic_report.h"
#include "cli/version_name.h"
#include "cli/write.h"
#include "proto/names.h"

namespace skilld::cli {
namespace {

constexpr Flag kFromFlag{"--from", "ENV", "Take the versions that are stable in this environment"};
constexpr Flag kAllFlag{"--all", "", "With --from: every skill whose stable version differs"};
constexpr Flag kFullFlag{"--full", "", "Go straight to 100%"};
constexpr Flag kToFlag{"--to", "VERSION", "A version that was once stable here"};

template <typename Request>
absl::Status Send(Session& session, Method<Registry, Request, v1::WriteResponse> method,
                  const Request& request, const std::string& name, const TrafficReport& report) {
  v1::WriteResponse response;
  RETURN_IF_ERROR(
      RetryWrite(session, request, [&] { return session.Call(method, request, response); }));
  const bool unnamed = name.empty() && !response.skills().empty();
  return report.Print(session, unnamed ? response.skills(0).name() : name, response,
                      request.validate_only());
}

template <typename Request>
absl::StatusOr<Request> RequestForVersions(const Session& session, const Arguments& arguments) {
  auto request = NewWriteRequest<Request>(session, arguments);
  for (const std::string& operand : arguments.operands) {
    ASSIGN_OR_RETURN(*request.add_skills(), RequireVersionName(session, operand));
  }
  return request;
}

absl::Status CheckNameAlone(const std::string& name, std::string_view taker) {
  if (name.find('@') == std::string::npos) return absl::OkStatus();
  return UsageError("{} has a version; {} takes the name alone", Quote(name), taker);
}

template <typename Request>
absl::StatusOr<Request> RequestForSkill(const Session& session, const Arguments& arguments) {
  const std::string& name = arguments.operands.front();
  RETURN_IF_ERROR(CheckNameAlone(name, "this command"));
  auto request = NewWriteRequest<Request>(session, arguments);
  request.set_name(name);
  return request;
}

absl::StatusOr<v1::StartRolloutRequest> RequestForRollout(const Session& session,
                                                          const Arguments& arguments) {
  const bool all = arguments.Has(kAllFlag);
  if (!arguments.Has(kFromFlag)) {
    if (all) return UsageError("--all needs --from ENV");
    if (arguments.operands.empty())
      return UsageError("rollout needs NAME@VERSION... or --from ENV");
    return RequestForVersions<v1::StartRolloutRequest>(session, arguments);
  }
  if (all != arguments.operands.empty()) return UsageError("--from takes either names or --all");
  auto request = NewWriteRequest<v1::StartRolloutRequest>(session, arguments);
  request.set_from_environment(arguments.Value(kFromFlag));
  request.set_all(all);
  for (const std::string& name : arguments.operands) {
    RETURN_IF_ERROR(CheckNameAlone(name, "--from"));
    request.add_skills()->set_name(name);
  }
  return request;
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
  const auto serving = std::ranges::find(response.skills(), name, &v1::Serving::name);
  if (serving != response.skills().end()) AddEnableStep(session, *serving, steps);
}

absl::Status Rollout(Session& session, const Arguments& arguments) {
  ASSIGN_OR_RETURN(auto request, RequestForRollout(session, arguments));
  RETURN_IF_ERROR(ReadRolloutFlags(arguments, request));
  return Send(session, &Registry::StartRollout, request,
              request.all() ? "" : request.skills(0).name(),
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
              {"Rolled back", "roll back", StepsAfterRollback, true});
}

absl::Status Release(Session& session, const Arguments& arguments) {
  ASSIGN_OR_RETURN(const auto request, RequestForVersions<v1::ReleaseRequest>(session, arguments));
  return Send(session, &Registry::Release, request, request.skills(0).name(),
              {"Released", "release", StepsAfterAdvance});
}

absl::Status Switch(Session& session, const Arguments& arguments,
                    Method<Registry, v1::SwitchRequest, v1::WriteResponse> method,
                    const TrafficReport& report) {
  ASSIGN_OR_RETURN(const auto request, RequestForSkill<v1::SwitchRequest>(session, arguments));
  return Send(session, method, request, request.name(), report);
}

absl::Status Disable(Session& session, const Arguments& arguments) {
  return Switch(session, arguments, &Registry::Disable,
                {"Disabled", "disable", StepsAfterSwitch, true});
}

absl::Status Deprecate(Session& session, const Arguments& arguments) {
  return Switch(session, arguments, &Registry::Deprecate,
                {"Deprecated", "deprecate", StepsAfterSwitch, true});
}

absl::Status Enable(Session& session, const Arguments& arguments) {
  return Switch(session, arguments, &Registry::Enable,
                {"Enabled", "enable", StepsAfterSwitch, true});
}

}  // namespace

Command RolloutCommand() {
  return {
      .name = "rollout",
      .operands = {"NAME@VERSION... | --from ENV NAME... | --from ENV --all", 0, Command::kMany},
      .summary = "Send a share of callers to a new version",
      .details = "Skills named together move together: a caller gets all the new versions or none.",
      .examples = {"rollout send-email@1.1.0",
                   "rollout search@2.0.0 summarize@1.4.0 --stages 1,10,50 --by session",
                   "rollout --from staging --all -e production"},
      .flags = WithWriteFlags({kStagesFlag, kByFlag, kFromFlag, kAllFlag}),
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
          "Skills that were rolled out with it, or that need this version, go back too.\n"
          "A repeat changes nothing; to go further back, use --to.",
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
      .details =
          "Its versions and any live rollout stay as they are. Skills that need it are taken\n"
          "back with it, and listed.",
      .examples = {"disable send-email -m 'the mail service is down'"},
      .flags = WithWriteFlags(),
      .run = Disable,
  };
}

Command DeprecateCommand() {
  return {
      .name = "deprecate",
      .operands = {"NAME", 1, 1},
      .summary = "Serve a skill only to callers that name it",
      .details = "Skills that need it still bring it along. To undo this, use enable.",
      .examples = {"deprecate send-fax -m 'use send-email'"},
      .flags = WithWriteFlags(),
      .run = Deprecate,
  };
}

Command EnableCommand() {
  return {
      .name = "enable",
      .operands = {"NAME", 1, 1},
      .summary = "Serve a disabled or deprecated skill as usual again",
      .examples = {"enable send-email"},
      .flags = WithWriteFlags(),
      .run = Enable,
  };
}

}  // namespace skilld::cli
