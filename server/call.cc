#include "server/call.h"

#include <cstdlib>

namespace skilld::server {

const google::protobuf::MethodDescriptor* MethodNamed(const std::string& name) {
  const auto* method = google::protobuf::DescriptorPool::generated_pool()->FindMethodByName(name);
  if (method == nullptr) std::abort();
  return method;
}

absl::Status ParseRequest(std::string_view bytes, google::protobuf::Message& request) {
  if (request.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) return absl::OkStatus();
  return Error(Code::kInvalidArgument, "the request is not a {}, or has text that is not UTF-8",
               request.GetTypeName());
}

}  // namespace skilld::server
