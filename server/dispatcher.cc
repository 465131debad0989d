#include "server/dispatcher.h"

#include <utility>

#include <absl/strings/match.h>
#include <openssl/crypto.h>

#include "server/log.h"

namespace skilld::server {
namespace {

constexpr int kReadThreads = 4;
constexpr size_t kQueueCapacity = 1024;

// The failures that are the server's own. The rest are the caller's to read.
void LogFailure(const Call& call, const absl::Status& status) {
  if (absl::IsInternal(status) || absl::IsDataLoss(status) || absl::IsUnknown(status) ||
      absl::IsResourceExhausted(status)) {
    Log(Level::kError, "call failed",
        {{"call", call.method->name()},
         {"code", absl::StatusCodeToString(status.code())},
         {"error", Message(status)}});
  }
}

void Answer(const Call& call, const Caller& caller, Dispatcher::Exchange& exchange) {
  absl::StatusOr<std::string> reply = call.unary(caller, exchange.request());
  if (!reply.ok()) LogFailure(call, reply.status());
  exchange.Finish(std::move(reply));
}

}  // namespace

Dispatcher::Dispatcher(std::string admin_token)
    : admin_token_(std::move(admin_token)),
      read_lane_(kReadThreads, kQueueCapacity),
      write_lane_(1, kQueueCapacity),
      slow_lane_(1, kQueueCapacity),
      urgent_lane_(1, kQueueCapacity) {}

void Dispatcher::Start(const Call& call, std::string_view authorization, Exchange& exchange) {
  const absl::StatusOr<const Caller*> caller = Authenticate(call, authorization);
  if (!caller.ok()) {
    exchange.Finish(caller.status());
  } else if (call.place == Place::kInline) {
    Answer(call, **caller, exchange);
  } else if (!LaneAt(call.place).Submit([&call, &exchange, who = *caller] {
               Answer(call, *who, exchange);
             })) {
    exchange.Finish(Error(Code::kUnavailable, "the server has too many calls waiting; retry"));
  }
}

absl::Status Dispatcher::Run(const Call& call, std::string_view authorization,
                             Stream& stream) const {
  ASSIGN_OR_RETURN(const Caller* caller, Authenticate(call, authorization));
  absl::Status status = call.stream(*caller, stream);
  LogFailure(call, status);
  return status;
}

absl::StatusOr<const Caller*> Dispatcher::Authenticate(const Call& call,
                                                       std::string_view authorization) const {
  if (!call.needs_token) return &anonymous_;
  constexpr absl::string_view kScheme = "Bearer ";
  if (!absl::StartsWithIgnoreCase({authorization.data(), authorization.size()}, kScheme)) {
    return Error(Code::kUnauthenticated,
                 "the call has no token\n  send the header \"authorization: Bearer TOKEN\", with "
                 "the token from admin.token in the server's data folder");
  }
  const std::string_view token = authorization.substr(kScheme.size());
  if (token.size() == admin_token_.size() &&
      CRYPTO_memcmp(token.data(), admin_token_.data(), token.size()) == 0) {
    return &admin_;
  }
  return Error(Code::kUnauthenticated,
               "this server does not know the token\n"
               "  its own is in admin.token in its data folder");
}

Lane& Dispatcher::LaneAt(Place place) {
  if (place == Place::kReadLane) return read_lane_;
  if (place == Place::kSlowLane) return slow_lane_;
  return place == Place::kUrgentLane ? urgent_lane_ : write_lane_;
}

}  // namespace skilld::server
