#include "server/grpc/transport.h"

#include <utility>

#include <absl/synchronization/mutex.h>
#include <grpcpp/resource_quota.h>
#include <grpcpp/support/method_handler.h>

#include "proto/limits.h"
#include "proto/status.h"
#include "proto/utf8.h"

namespace skilld::server {
namespace {

using grpc::internal::RpcMethod;
using grpc::internal::RpcServiceMethod;

// Each open Publish, FetchFiles or reflection stream holds one.
constexpr int kStreamThreads = 256;

// A client takes 8 KiB of trailers, in which a byte that is not plain ASCII is sent as three.
constexpr size_t kStatusTextBytes = 7000;

}  // namespace

int RawService::AddQueued(const google::protobuf::MethodDescriptor& method) {
  const int index = static_cast<int>(paths_.size());
  AddMethod(new RpcServiceMethod(
      KeepPath(method),
      method.server_streaming() ? RpcMethod::SERVER_STREAMING : RpcMethod::NORMAL_RPC, nullptr));
  MarkMethodRaw(index);
  return index;
}

// On the wire, every kind of stream is a two-way one.
void RawService::AddBlocking(const google::protobuf::MethodDescriptor& method,
                             std::function<grpc::Status(grpc::ServerContext&, Messages&)> handle) {
  AddMethod(new RpcServiceMethod(
      KeepPath(method), RpcMethod::BIDI_STREAMING,
      new grpc::internal::BidiStreamingHandler<RawService, grpc::ByteBuffer, grpc::ByteBuffer>(
          [handle = std::move(handle)](RawService*, grpc::ServerContext* context,
                                       Messages* messages) { return handle(*context, *messages); },
          this)));
}

const char* RawService::KeepPath(const google::protobuf::MethodDescriptor& method) {
  return paths_.emplace_back(fmt::format("/{}/{}", method.service()->full_name(), method.name()))
      .c_str();
}

void Configure(grpc::ServerBuilder& builder) {
  // Debian's Abseil would record the order of every lock that gRPC takes.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  // Otherwise a second server would share the port, and half the calls, without a word.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.AddChannelArgument(GRPC_ARG_ENABLE_CHANNELZ, 0);
  builder.SetMaxReceiveMessageSize(limits::kMessageBytes);
  // Finds the callers that died in mid-stream, and lets clients do the same.
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, 60'000);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MIN_RECV_PING_INTERVAL_WITHOUT_DATA_MS, 1000);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  builder.SetResourceQuota(grpc::ResourceQuota().SetMaxThreads(kStreamThreads));
}

std::string_view Authorization(const grpc::ServerContext& context) {
  const auto header = context.client_metadata().find("authorization");
  if (header == context.client_metadata().end()) return {};
  return {header->second.data(), header->second.size()};
}

std::string_view Flatten(const grpc::ByteBuffer& buffer, grpc::Slice& slice) {
  if (!buffer.TrySingleSlice(&slice).ok() && !buffer.DumpToSingleSlice(&slice).ok()) return {};
  return {reinterpret_cast<const char*>(slice.begin()), slice.size()};
}

grpc::ByteBuffer ToBuffer(std::string bytes) {
  auto* owned = new std::string(std::move(bytes));
  const grpc::Slice slice(
      owned->data(), owned->size(), [](void* text) { delete static_cast<std::string*>(text); },
      owned);
  return {&slice, 1};
}

grpc::Status ToGrpc(const absl::Status& status) {
  std::string text;
  size_t sent = 0;
  for (const char byte : status.message()) {
    if (sent > kStatusTextBytes && StartsCharacter(byte)) {
      text += "...";
      break;
    }
    sent += byte >= ' ' && byte <= '~' && byte != '%' ? 1 : 3;
    text += byte;
  }
  return {static_cast<grpc::StatusCode>(status.code()), text};
}

}  // namespace skilld::server
