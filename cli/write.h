#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/status.h>

#include "cli/arguments.h"
#include "cli/session.h"
#include "cli/text.h"

// What every command that changes something has in common.
namespace skilld::cli {

inline constexpr Flag kReasonFlag{"--reason", "TEXT", "Why, for the record", "-m", "", true};
inline constexpr Flag kDryRunFlag{"--dry-run", "", "Show what would happen, and change nothing"};
inline constexpr Flag kEtagFlag{"--etag", "ETAG",
                                "Fail if the skills changed since the reply with this etag"};
inline constexpr Flag kRequestIdFlag{"--request-id", "ID",
                                     "A repeat with this id applies once. Default: random"};

// A command's own flags, and the four above.
std::vector<Flag> WithWriteFlags(std::vector<Flag> flags = {});

std::string RandomId();

// The person at the keyboard: whoever ran sudo, else the process's user.
std::string OperatorName();

template <typename Request>
Request NewWriteRequest(const Session& session, const Arguments& arguments) {
  auto request = session.NewRequest<Request>();
  request.set_request_id(arguments.Has(kRequestIdFlag) ? arguments.Value(kRequestIdFlag)
                                                       : RandomId());
  request.set_validate_only(arguments.Has(kDryRunFlag));
  request.set_etag(arguments.Value(kEtagFlag));
  request.set_reason(arguments.Value(kReasonFlag));
  request.set_on_behalf_of(OperatorName());
  return request;
}

// `request` for a trial that neither changes anything nor uses up the request id.
template <typename Request>
Request AsDryRun(Request request) {
  request.set_validate_only(true);
  request.clear_request_id();
  return request;
}

// Retries `attempt`, which sends `request`. If nobody can tell whether the write was made, the
// error says how to repeat it safely.
template <typename Request>
absl::Status RetryWrite(Session& session, const Request& request,
                        const std::function<absl::Status()>& attempt) {
  absl::Status status = session.Retry(attempt);
  const bool unanswered = absl::IsUnavailable(status) || absl::IsDeadlineExceeded(status);
  if (!unanswered || !session.reached_server() || request.validate_only()) return status;
  return Error(status.code(),
               "{}\n  the change may have been made; to repeat it safely, add --request-id {}",
               Message(status), ShellQuote(request.request_id()));
}

// The first line of a write's report.
struct Headline {
  std::string done;   // "Promoted a".
  std::string would;  // "promote a".
  std::string namespace_name;
  std::string environment;  // Empty if the write concerns none.
  uint64_t revision = 0;
  bool changed = false;
  bool dry_run = false;

  void Print(Console& console) const;
};

}  // namespace skilld::cli
