#include <chrono>
#include <thread>

#include "cli/commands/commands.h"
#include "cli/json.h"
#include "cli/status_report.h"

namespace skilld::cli {
namespace {

constexpr Flag kWatchFlag{"--watch", "", "Print again at each change, until interrupted", "-w"};
constexpr std::chrono::milliseconds kPollInterval(500);
constexpr int kPollsPerRedraw = 60;  // Keeps "5m ago" true on a terminal.
constexpr int kTextPageSize = 200;

bool LacksFinishedRollouts(const v1::ListRolloutsResponse& response) {
  const auto live =
      std::ranges::count(response.rollouts(), v1::Rollout::STATE_LIVE, &v1::Rollout::state);
  return response.rollouts_size() - live < kFinishedRolloutsShown;
}

absl::StatusOr<v1::ListRolloutsResponse> Fetch(Session& session, const std::string& name,
                                               const std::string& known_etag) {
  auto request = session.NewRequest<v1::ListRolloutsRequest>();
  request.set_name(name);
  request.set_if_none_match(known_etag);
  if (session.settings().json) return session.List(&Registry::ListRollouts, request);
  request.set_page_size(kTextPageSize);
  return session.List(&Registry::ListRollouts, request, LacksFinishedRollouts);
}

absl::Status Print(Session& session, const std::string& name,
                   const v1::ListRolloutsResponse& response, bool new_page) {
  if (session.settings().json) {
    RETURN_IF_ERROR(PrintJson(session.console(), response));
  } else {
    if (new_page) session.console().NewPage();
    PrintStatus(session, name, response);
  }
  return session.console().Flush();
}

// Returns only on a failure. A server that is restarting is none.
absl::Status Watch(Session& session, const std::string& name, v1::ListRolloutsResponse shown) {
  const bool redraws = session.console().is_terminal() && !session.settings().json;
  bool lost = false;
  for (int64_t poll = 1;; ++poll) {
    std::this_thread::sleep_for(kPollInterval);
    auto latest = Fetch(session, name, lost ? "" : shown.etag());
    if (absl::IsUnavailable(latest.status()) || absl::IsDeadlineExceeded(latest.status())) {
      if (!std::exchange(lost, true)) {
        session.console().PrintWarning("the server does not answer; still trying");
      }
      continue;
    }
    RETURN_IF_ERROR(latest.status());
    lost = false;
    const bool changed = !latest->not_modified();
    if (changed) shown = *std::move(latest);
    if (changed || (redraws && poll % kPollsPerRedraw == 0)) {
      RETURN_IF_ERROR(Print(session, name, shown, /*new_page=*/true));
    }
  }
}

absl::Status Status(Session& session, const Arguments& arguments) {
  const std::string name = arguments.operands.empty() ? "" : arguments.operands.front();
  const bool watch = arguments.Has(kWatchFlag);
  ASSIGN_OR_RETURN(auto response, Fetch(session, name, ""));
  RETURN_IF_ERROR(Print(session, name, response, watch && session.console().is_terminal()));
  return watch ? Watch(session, name, std::move(response)) : absl::OkStatus();
}

}  // namespace

Command StatusCommand() {
  return {
      .name = "status",
      .operands = {"[NAME]", 0, 1},
      .summary = "Show live and recent rollouts",
      .examples = {"status", "status send-email --watch"},
      .flags = {kWatchFlag},
      .run = Status,
  };
}

}  // namespace skilld::cli
