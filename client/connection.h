#pragma once

#include <chrono>
#include <memory>
#include <string>

#include <absl/status/statusor.h>
#include <grpcpp/client_context.h>

#include "client/endpoint.h"
#include "skilld/v1/registry.grpc.pb.h"
#include "skilld/v1/router.grpc.pb.h"

namespace skilld::client {

// A channel to one server, and the token for it. Thread-safe.
class Connection {
 public:
  struct Options {
    Address address;
    std::string token;
    // Lets the token travel unencrypted to an address other than loopback.
    bool allow_plaintext = false;
  };

  // Checks the options. The first call connects.
  static absl::StatusOr<Connection> Open(const Options& options);

  // A context for one call, with the token and a deadline.
  std::unique_ptr<grpc::ClientContext> NewContext(std::chrono::milliseconds timeout) const;

  v1::Registry::Stub& registry() const { return *registry_; }
  v1::Router::Stub& router() const { return *router_; }

 private:
  Connection() = default;

  std::string authorization_;
  std::unique_ptr<v1::Registry::Stub> registry_;
  std::unique_ptr<v1::Router::Stub> router_;
};

absl::Status FromGrpc(const grpc::Status& status);

}  // namespace skilld::client
