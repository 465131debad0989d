#pragma once

#include "server/call.h"
#include "server/dispatcher.h"
#include "server/grpc/queue.h"
#include "server/grpc/transport.h"

namespace skilld::server {

struct UnaryMethod {
  const Call& call;
  Dispatcher& dispatcher;
  RawService& service;
  int index;
};

// Serves calls to `method` on `queue` until the server shuts down. Both must last until then.
void ServeUnary(const UnaryMethod& method, Queue& queue);

}  // namespace skilld::server
