#include "server/grpc/reflection.h"

#include <set>

#include <google/protobuf/descriptor.pb.h>

#include "grpc/reflection/v1/reflection.pb.h"
#include "grpc/reflection/v1alpha/reflection.pb.h"

namespace skilld::server {
namespace {

using google::protobuf::DescriptorPool;
using google::protobuf::FileDescriptor;
// The two versions have the same messages on the wire.
using grpc::reflection::v1::ServerReflectionRequest;
using grpc::reflection::v1::ServerReflectionResponse;

// Adds `root` first, then all that it imports.
void AddFiles(const FileDescriptor& root, ServerReflectionResponse& reply) {
  std::set<const FileDescriptor*> seen = {&root};
  std::vector<const FileDescriptor*> pending = {&root};
  while (!pending.empty()) {
    const FileDescriptor& file = *pending.back();
    pending.pop_back();
    google::protobuf::FileDescriptorProto proto;
    file.CopyTo(&proto);
    file.CopyJsonNameTo(&proto);
    reply.mutable_file_descriptor_response()->add_file_descriptor_proto(proto.SerializeAsString());
    for (int i = 0; i < file.dependency_count(); ++i) {
      if (seen.insert(file.dependency(i)).second) pending.push_back(file.dependency(i));
    }
  }
}

ServerReflectionResponse Reflect(const std::vector<std::string>& services,
                                 const ServerReflectionRequest& request) {
  const DescriptorPool& pool = *DescriptorPool::generated_pool();
  ServerReflectionResponse reply;
  reply.set_valid_host(request.host());
  *reply.mutable_original_request() = request;
  const FileDescriptor* file =
      request.has_file_by_filename()
          ? pool.FindFileByName(request.file_by_filename())
          : pool.FindFileContainingSymbol(request.file_containing_symbol());
  if (file != nullptr) {
    AddFiles(*file, reply);
  } else if (request.has_list_services()) {
    for (const std::string& name : services) {
      reply.mutable_list_services_response()->add_service()->set_name(name);
    }
  } else if (pool.FindMessageTypeByName(request.all_extension_numbers_of_type()) != nullptr) {
    // No message of this API has extensions.
    reply.mutable_all_extension_numbers_response()->set_base_type_name(
        request.all_extension_numbers_of_type());
  } else {
    reply.mutable_error_response()->set_error_code(static_cast<int>(Code::kNotFound));
    reply.mutable_error_response()->set_error_message("no such file or symbol");
  }
  return reply;
}

}  // namespace

std::vector<Call> ReflectionCalls(const std::vector<std::string>& services) {
  const std::vector<const FileDescriptor*> versions = {
      ServerReflectionRequest::descriptor()->file(),
      grpc::reflection::v1alpha::ServerReflectionRequest::descriptor()->file()};
  std::vector<std::string> listed = services;
  for (const FileDescriptor* version : versions) listed.push_back(version->service(0)->full_name());

  const auto stream = [listed](const Caller&, Stream& messages) -> absl::Status {
    ServerReflectionRequest request;
    while (true) {
      ASSIGN_OR_RETURN(const bool more, messages.Read(request));
      if (!more || !messages.Write(Reflect(listed, request))) return absl::OkStatus();
    }
  };
  return {{.method = versions[0]->service(0)->method(0), .stream = stream},
          {.method = versions[1]->service(0)->method(0), .stream = stream}};
}

}  // namespace skilld::server
