#include "server/calls.h"

#include "router/encode.h"
#include "server/publish_call.h"

namespace skilld::server {
namespace {

using registry::Registry;

template <typename Request>
Call Route(const Registry& registry, const std::string& name,
           absl::StatusOr<std::string> (*encode)(const router::Snapshot&, const Request&)) {
  return UnaryCall<Request>("skilld.v1.Router." + name, Place::kInline,
                            [&registry, encode](const Caller&, const Request& request) {
                              return encode(*registry.snapshot(), request);
                            });
}

template <typename Request, typename Reply>
Call Read(const Registry& registry, const std::string& name,
          Reply (Registry::*read)(const Request&) const) {
  return UnaryCall<Request>("skilld.v1.Registry." + name, Place::kReadLane,
                            [&registry, read](const Caller&, const Request& request) {
                              return (registry.*read)(request);
                            });
}

template <typename Request, typename Reply>
Call Write(Registry& registry, const std::string& name,
           Reply (Registry::*write)(const Caller&, const Request&),
           Place place = Place::kWriteLane) {
  return UnaryCall<Request>("skilld.v1.Registry." + name, place,
                            [&registry, write](const Caller& caller, const Request& request) {
                              return (registry.*write)(caller, request);
                            });
}

Call FetchFilesCall(const Registry& registry) {
  const auto stream = [&registry](const Caller&, Stream& messages) -> absl::Status {
    v1::FetchFilesRequest request;
    RETURN_IF_ERROR(messages.Read(request).status());
    return registry.FetchFiles(request, [&](const auto& reply) { return messages.Write(reply); });
  };
  return {.method = MethodNamed("skilld.v1.Registry.FetchFiles"), .stream = stream};
}

}  // namespace

std::vector<Call> ApiCalls(Registry& registry) {
  return {
      Route(registry, "Resolve", router::EncodeResolve),
      Route(registry, "BatchResolve", router::EncodeBatchResolve),
      PublishCall(registry),
      FetchFilesCall(registry),
      Read(registry, "GetSkill", &Registry::GetSkill),
      Read(registry, "ListSkills", &Registry::ListSkills),
      Read(registry, "ListVersions", &Registry::ListVersions),
      Read(registry, "ListEnvironments", &Registry::ListEnvironments),
      Read(registry, "GetRollout", &Registry::GetRollout),
      Read(registry, "ListRollouts", &Registry::ListRollouts),
      Write(registry, "StartRollout", &Registry::StartRollout),
      Write(registry, "Promote", &Registry::Promote),
      Write(registry, "Release", &Registry::Release),
      Write(registry, "Deprecate", &Registry::Deprecate),
      Write(registry, "Enable", &Registry::Enable),
      Write(registry, "Purge", &Registry::Purge, Place::kSlowLane),
      Write(registry, "Rollback", &Registry::Rollback, Place::kUrgentLane),
      Write(registry, "Disable", &Registry::Disable, Place::kUrgentLane),
  };
}

}  // namespace skilld::server
