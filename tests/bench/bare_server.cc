// The ceiling for Resolve: a gRPC server with skilld's settings that checks nothing, reads nothing
// and returns the same bytes every time. Usage: bare_server HOST:PORT REPLY_FILE

#include <fstream>
#include <sstream>
#include <utility>

#include <grpcpp/grpcpp.h>
#include <grpcpp/support/async_unary_call.h>

#include "server/call.h"
#include "server/grpc/transport.h"

namespace {

struct Exchange {
  grpc::ServerContext context;
  grpc::ServerAsyncResponseWriter<grpc::ByteBuffer> responder{&context};
  grpc::ByteBuffer request;
  bool answered = false;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  std::ostringstream bytes;
  bytes << std::ifstream(argv[2], std::ios::binary).rdbuf();
  const grpc::ByteBuffer reply = skilld::server::ToBuffer(bytes.str());

  skilld::server::RawService service;
  const int index = service.AddQueued(
      *skilld::v1::ResolveRequest::descriptor()->file()->service(0)->FindMethodByName("Resolve"));
  grpc::ServerBuilder builder;
  skilld::server::Configure(builder);
  builder.AddListeningPort(argv[1], grpc::InsecureServerCredentials());
  builder.RegisterService(&service);
  const auto queue = builder.AddCompletionQueue();
  const auto server = builder.BuildAndStart();
  if (server == nullptr) return 1;

  const auto await_call = [&] {
    auto* next = new Exchange;
    service.RequestAsyncUnary(index, &next->context, &next->request, &next->responder, queue.get(),
                              queue.get(), next);
  };
  await_call();
  void* tag = nullptr;
  bool ok = false;
  while (queue->Next(&tag, &ok)) {
    auto* exchange = static_cast<Exchange*>(tag);
    if (!ok || std::exchange(exchange->answered, true)) {
      delete exchange;
      continue;
    }
    await_call();
    exchange->responder.Finish(reply, grpc::Status::OK, exchange);
  }
}
