#pragma once

#include <functional>
#include <string>
#include <string_view>

#include <absl/status/statusor.h>

#include "server/call.h"
#include "server/lane.h"

namespace skilld::server {

// Authenticates calls and runs each where it belongs, whatever the transport. Thread-safe.
// `authorization` is the value of that header, or empty.
class Dispatcher {
 public:
  // One unary call in progress. It lives until Finish.
  class Exchange {
   public:
    virtual ~Exchange() = default;
    virtual std::string_view request() const = 0;
    // Called once, on any thread.
    virtual void Finish(absl::StatusOr<std::string> reply) = 0;
  };

  explicit Dispatcher(std::string admin_token);

  // Never waits.
  void Start(const Call& call, std::string_view authorization, Exchange& exchange);

  // Runs a streaming call on this thread.
  absl::Status Run(const Call& call, std::string_view authorization, Stream& stream) const;

 private:
  absl::StatusOr<const Caller*> Authenticate(const Call& call,
                                             std::string_view authorization) const;
  Lane& LaneAt(Place place);

  const std::string admin_token_;
  const Caller admin_{"admin"};
  const Caller anonymous_;
  Lane read_lane_;
  Lane write_lane_;
  Lane slow_lane_;
  Lane urgent_lane_;
};

}  // namespace skilld::server
