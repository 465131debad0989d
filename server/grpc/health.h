#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "grpc/health/v1/health.pb.h"
#include "server/call.h"
#include "server/grpc/queue.h"
#include "server/grpc/transport.h"

namespace skilld::server {

// grpc.health.v1.Health. It needs no token, since probes send none and it tells nothing else.
// gRPC's own implementation starts polling threads that slow every other call down.
class Health {
 public:
  // Adds the Watch method to `service`. `names` are the services that exist.
  Health(RawService& service, std::vector<std::string> names);

  Call CheckCall() const;

  // Serves Watch on `queue` until the server shuts down.
  void ServeWatch(Queue& queue) const;

  // Tells callers NOT_SERVING from now on, and ends their watches.
  void Stop() { serving_ = false; }

 private:
  class Watch;

  grpc::health::v1::HealthCheckResponse StatusOf(const std::string& name) const;

  RawService& service_;
  const int watch_index_;
  const std::vector<std::string> names_;
  std::atomic<bool> serving_ = true;
};

}  // namespace skilld::server
