#include "server/grpc/server.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <deque>
#include <future>
#include <utility>

#include <grpc/grpc.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>

#include "server/grpc/health.h"
#include "server/grpc/queue.h"
#include "server/grpc/reflection.h"
#include "server/grpc/transport.h"
#include "server/grpc/unary.h"

namespace skilld::server {
namespace {

constexpr auto kGracePeriod = std::chrono::seconds(10);
constexpr auto kClosingPause = std::chrono::milliseconds(50);
constexpr int kMostQueues = 16;

// The cores that this process may use, which can be fewer than the machine has.
int UsableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : kMostQueues;
}

std::vector<std::string> ServiceNames(const std::vector<Call>& calls) {
  std::vector<std::string> names;
  for (const Call& call : calls) {
    const std::string& name = call.method->service()->full_name();
    if (std::ranges::find(names, name) == names.end()) names.push_back(name);
  }
  return names;
}

class GrpcStream final : public Stream {
 public:
  explicit GrpcStream(RawService::Messages& messages) : messages_(messages) {}

  absl::StatusOr<bool> Read(google::protobuf::Message& message) override {
    grpc::ByteBuffer buffer;
    if (!messages_.Read(&buffer)) return false;
    grpc::Slice slice;
    RETURN_IF_ERROR(ParseRequest(Flatten(buffer, slice), message));
    return true;
  }

  bool Write(const google::protobuf::Message& message) override {
    return messages_.Write(ToBuffer(message.SerializeAsString()));
  }

 private:
  RawService::Messages& messages_;
};

class RunningServer final : public GrpcServer {
 public:
  RunningServer(client::Address address, std::vector<Call> calls, Dispatcher& dispatcher)
      : address_(std::move(address)),
        calls_(std::move(calls)),
        health_(service_, ServiceNames(calls_)) {
    calls_.push_back(health_.CheckCall());
    for (Call& call : ReflectionCalls(ServiceNames(calls_))) calls_.push_back(std::move(call));
    for (const Call& call : calls_) Add(call, dispatcher);
  }

  ~RunningServer() override {
    health_.Stop();
    if (server_ == nullptr) return;
    auto shutdown = std::async(std::launch::async, [this] {
      server_->Shutdown(std::chrono::system_clock::now() + kGracePeriod);
    });
    for (Queue& queue : queues_) queue.Join();
    // gRPC also waits for every idle client to answer its goodbye, which can take seconds. The
    // pause between looking and closing lets the last stream's status out.
    for (bool idle = false; shutdown.wait_for(kClosingPause) != std::future_status::ready;
         idle = open_streams_ == 0) {
      if (idle) grpc_server_cancel_all_calls(server_->c_server());
    }
    server_.reset();
  }

  absl::Status Listen() {
    grpc::ServerBuilder builder;
    Configure(builder);
    const std::string wanted = address_.ToString();
    builder.AddListeningPort(wanted, grpc::InsecureServerCredentials(), &address_.port);
    builder.RegisterService(&service_);
    for (int i = std::min(UsableCores(), kMostQueues); i > 0; --i) {
      queues_.emplace_back(builder.AddCompletionQueue());
    }
    server_ = builder.BuildAndStart();
    if (server_ == nullptr) {
      return Error(Code::kFailedPrecondition,
                   "cannot listen on {}: the port is already in use, or this user cannot have that "
                   "address\n  stop what holds it, or choose another with --listen",
                   wanted);
    }
    for (Queue& queue : queues_) {
      health_.ServeWatch(queue);
      for (const UnaryMethod& method : unary_methods_) ServeUnary(method, queue);
      queue.Start();
    }
    return absl::OkStatus();
  }

  client::Address address() const override { return address_; }

 private:
  void Add(const Call& call, Dispatcher& dispatcher) {
    if (call.unary) {
      unary_methods_.push_back({call, dispatcher, service_, service_.AddQueued(*call.method)});
      return;
    }
    service_.AddBlocking(*call.method, [this, &call, &dispatcher](grpc::ServerContext& context,
                                                                  RawService::Messages& messages) {
      GrpcStream stream(messages);
      ++open_streams_;
      const absl::Status status = dispatcher.Run(call, Authorization(context), stream);
      --open_streams_;
      return ToGrpc(status);
    });
  }

  client::Address address_;
  std::vector<Call> calls_;
  RawService service_;
  Health health_;
  std::deque<UnaryMethod> unary_methods_;
  std::deque<Queue> queues_;
  std::atomic<int> open_streams_ = 0;
  std::unique_ptr<grpc::Server> server_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<GrpcServer>> GrpcServer::Start(const client::Address& address,
                                                              std::vector<Call> calls,
                                                              Dispatcher& dispatcher) {
  auto server = std::make_unique<RunningServer>(address, std::move(calls), dispatcher);
  RETURN_IF_ERROR(server->Listen());
  return server;
}

}  // namespace skilld::server
