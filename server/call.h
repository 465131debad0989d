#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include <absl/status/statusor.h>
#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>

#include "proto/status.h"
#include "registry/registry.h"

// A call as every transport sees it.
namespace skilld::server {

using registry::Caller;

// The messages of a streaming call. Both methods block.
class Stream {
 public:
  virtual ~Stream() = default;

  // False once the caller has sent its last message, or has gone.
  virtual absl::StatusOr<bool> Read(google::protobuf::Message& message) = 0;

  // False once the caller has gone.
  virtual bool Write(const google::protobuf::Message& message) = 0;
};

// Where a unary call runs.
enum class Place : uint8_t {
  kInline,  // On the transport's thread. It must never wait.
  kReadLane,
  kWriteLane,
  kSlowLane,    // For work on the whole store, which should hold up nothing else.
  kUrgentLane,  // Kept free for the calls that end an incident.
};

struct Call {
  const google::protobuf::MethodDescriptor* method = nullptr;
  Place place = Place::kInline;
  bool needs_token = true;
  // One of these is set. `unary` maps a serialized request to a serialized reply.
  std::function<absl::StatusOr<std::string>(const Caller&, std::string_view)> unary;
  std::function<absl::Status(const Caller&, Stream&)> stream;
};

// The method with this full name. Aborts if this program has none.
const google::protobuf::MethodDescriptor* MethodNamed(const std::string& name);

absl::Status ParseRequest(std::string_view bytes, google::protobuf::Message& request);

inline std::string Serialized(std::string bytes) { return bytes; }
inline std::string Serialized(const google::protobuf::Message& reply) {
  return reply.SerializeAsString();
}

// `handle(caller, request)` returns a StatusOr of the reply, or of its serialized bytes.
template <typename Request, typename Handle>
Call UnaryCall(const std::string& name, Place place, Handle handle) {
  const auto unary = [handle](const Caller& caller,
                              std::string_view bytes) -> absl::StatusOr<std::string> {
    thread_local Request request;  // Kept, so that parsing a usual one allocates nothing.
    RETURN_IF_ERROR(ParseRequest(bytes, request));
    ASSIGN_OR_RETURN(auto reply, handle(caller, request));
    return Serialized(std::move(reply));
  };
  return {.method = MethodNamed(name), .place = place, .unary = unary};
}

}  // namespace skilld::server
