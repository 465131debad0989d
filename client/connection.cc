#include "client/connection.h"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>

#include "proto/status.h"

namespace skilld::client {

absl::StatusOr<Connection> Connection::Open(const Options& options) {
  if (!options.address.IsLoopback() && !options.allow_plaintext) {
    return Error(Code::kFailedPrecondition,
                 "the token would travel unencrypted to {}\n"
                 "  if that network is private or encrypted, add --allow-plaintext",
                 options.address.ToString());
  }
  // gRPC aborts the process on a header that is not printable ASCII.
  if (!std::ranges::all_of(options.token, absl::ascii_isgraph)) {
    return Error(Code::kInvalidArgument,
                 "the token has a space or another character that none has");
  }
  grpc::ChannelArguments arguments;
  // gRPC would send even loopback calls, token and all, through $http_proxy.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 2000);
  const auto channel = grpc::CreateCustomChannel("dns:///" + options.address.ToString(),
                                                 grpc::InsecureChannelCredentials(), arguments);
  Connection connection;
  connection.authorization_ = "Bearer " + options.token;
  connection.registry_ = v1::Registry::NewStub(channel);
  connection.router_ = v1::Router::NewStub(channel);
  return connection;
}

std::unique_ptr<grpc::ClientContext> Connection::NewContext(
    std::chrono::milliseconds timeout) const {
  auto context = std::make_unique<grpc::ClientContext>();
  context->AddMetadata("authorization", authorization_);
  context->set_deadline(std::chrono::system_clock::now() + timeout);
  return context;
}

absl::Status FromGrpc(const grpc::Status& status) {
  return {static_cast<Code>(status.error_code()), status.error_message()};
}

}  // namespace skilld::client
