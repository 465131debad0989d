#pragma once

#include <deque>
#include <string>
#include <string_view>

#include <absl/status/status.h>
#include <google/protobuf/descriptor.h>
#include <grpcpp/impl/service_type.h>
#include <grpcpp/server_builder.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/byte_buffer.h>
#include <grpcpp/support/sync_stream.h>

// Between gRPC's types and the call table's.
namespace skilld::server {

// A gRPC service whose methods come from descriptors and whose messages are plain bytes.
class RawService : public grpc::Service {
 public:
  using Messages = grpc::ServerReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer>;

  // For a method served from a completion queue. Returns the index for the Request calls.
  int AddQueued(const google::protobuf::MethodDescriptor& method);

  // For a streaming method that runs on a thread of gRPC's.
  void AddBlocking(const google::protobuf::MethodDescriptor& method,
                   std::function<grpc::Status(grpc::ServerContext&, Messages&)> handle);

  using grpc::Service::RequestAsyncServerStreaming;
  using grpc::Service::RequestAsyncUnary;

 private:
  const char* KeepPath(const google::protobuf::MethodDescriptor& method);

  std::deque<std::string> paths_;  // gRPC keeps pointers to these.
};

// Sets the limits and tuning of a server.
void Configure(grpc::ServerBuilder& builder);

// The value of the authorization header, or empty. It lasts as long as the call.
std::string_view Authorization(const grpc::ServerContext& context);

// The bytes of `buffer`, which `slice` then holds.
std::string_view Flatten(const grpc::ByteBuffer& buffer, grpc::Slice& slice);

// Takes the bytes without copying them.
grpc::ByteBuffer ToBuffer(std::string bytes);

grpc::Status ToGrpc(const absl::Status& status);

}  // namespace skilld::server
