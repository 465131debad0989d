#pragma once

#include <memory>
#include <vector>

#include <absl/status/statusor.h>

#include "client/endpoint.h"
#include "server/call.h"
#include "server/dispatcher.h"

namespace skilld::server {

// Serves a call table over gRPC, with health and reflection. Unary calls come in on one completion
// queue for each core; a streaming call has a thread.
class GrpcServer {
 public:
  // The dispatcher must outlive the server.
  static absl::StatusOr<std::unique_ptr<GrpcServer>> Start(const client::Address& address,
                                                           std::vector<Call> calls,
                                                           Dispatcher& dispatcher);

  // Takes no new calls, gives those in progress ten seconds, and cancels the rest.
  virtual ~GrpcServer() = default;

  // With the port that was chosen, if 0 was asked for.
  virtual client::Address address() const = 0;
};

}  // namespace skilld::server
