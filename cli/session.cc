#include "cli/session.h"

#include <thread>

#include "cli/text.h"
#include "cli/token.h"
#include "proto/names.h"

namespace skilld::cli {
namespace {

// gRPC tells a connection that was never made from one that broke only in its message.
bool NeverConnected(const grpc::Status& status) {
  const std::string message = status.error_message();
  return status.error_code() == grpc::UNAVAILABLE &&
         (message.starts_with("failed to connect") || message.starts_with("DNS resolution failed"));
}

std::string LastClause(const std::string& message) {
  const size_t colon = message.rfind(": ");
  return colon == std::string::npos ? message : message.substr(colon + 2);
}

}  // namespace

absl::StatusOr<const client::Connection*> Session::Connect() {
  if (!connection_.has_value()) {
    ASSIGN_OR_RETURN(const Token token, FindToken(settings_));
    token_source_ = token.source;
    ASSIGN_OR_RETURN(connection_, client::Connection::Open({settings_.address, token.secret,
                                                            settings_.allow_plaintext}));
  }
  return &*connection_;
}

absl::Status Session::Explain(const grpc::Status& status) {
  const std::string address = settings_.address.ToString();
  if (NeverConnected(status)) {
    connection_.reset();  // A new channel dials at once, where this one would back off.
    return Error(Code::kUnavailable,
                 "cannot reach skilld at {}: {}\n"
                 "  start it there, or name another server with --addr or SKILLD_ADDR",
                 address, LastClause(status.error_message()));
  }
  reached_server_ = true;
  switch (status.error_code()) {
    case grpc::UNAVAILABLE:
      return Error(Code::kUnavailable, "skilld at {} is unavailable: {}", address,
                   status.error_message());
    case grpc::DEADLINE_EXCEEDED:
      return Error(Code::kDeadlineExceeded,
                   "skilld at {} did not answer in time\n  to wait longer, raise --timeout",
                   address);
    case grpc::UNAUTHENTICATED:
      return Error(Code::kUnauthenticated, "{}\n  the token sent to {} came from {}",
                   status.error_message(), address, token_source_);
    default:
      return client::FromGrpc(status);
  }
}

absl::Status Session::Retry(const std::function<absl::Status()>& attempt) {
  for (const int pause_ms : {200, 600, 1200}) {
    if (absl::Status status = attempt(); !absl::IsUnavailable(status)) return status;
    console_.ShowProgress(fmt::format("Waiting for skilld at {}", settings_.address.ToString()));
    std::this_thread::sleep_for(std::chrono::milliseconds(pause_ms));
  }
  return attempt();
}

std::string Session::Place() const {
  return fmt::format("namespace {}, environment {}", NamespaceOrDefault(settings_.namespace_name),
                     EnvironmentOrDefault(settings_.environment));
}

std::string Session::Suggest(std::string_view command, std::string_view operand,
                             std::string_view flags) const {
  const std::string all_flags =
      fmt::format("{}{}{}", flags.empty() ? "" : " ", flags, settings_.flags_to_repeat);
  if (operand.empty()) return fmt::format("skillctl {}{}", command, all_flags);
  if (operand.starts_with('-')) {
    return fmt::format("skillctl {}{} -- {}", command, all_flags, ShellQuote(operand));
  }
  return fmt::format("skillctl {} {}{}", command, ShellQuote(operand), all_flags);
}

}  // namespace skilld::cli
