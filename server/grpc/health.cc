#include "server/grpc/health.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include <grpcpp/alarm.h>
#include <grpcpp/support/async_stream.h>

#include "proto/names.h"

namespace skilld::server {

using grpc::health::v1::HealthCheckRequest;
using grpc::health::v1::HealthCheckResponse;

// Sends the status, then looks twice a second for a reason to end. Polling keeps every step on the
// queue's thread. It deletes itself once it has ended and gRPC is done with the call.
class Health::Watch final : public Queue::Member {
 public:
  Watch(const Health& health, Queue& queue) : Member(queue), health_(health) {
    context_.AsyncNotifyWhenDone(static_cast<Queue::Tag*>(&call_done_));
    health.service_.RequestAsyncServerStreaming(health.watch_index_, &context_, &request_, &writer_,
                                                events(), events(), tag());
  }

  void Completed(bool ok) override {
    if (step_ == Step::kWaiting) {
      Begin(ok);
    } else if (step_ == Step::kEnding || !ok || call_done_.seen) {
      step_ = Step::kEnded;
      if (call_done_.seen) delete this;
    } else if (health_.serving_) {
      alarm_.Set(events(), std::chrono::system_clock::now() + std::chrono::milliseconds(500),
                 tag());
    } else {
      step_ = Step::kEnding;
      writer_.WriteAndFinish(Reply(), {}, {grpc::StatusCode::UNAVAILABLE, "the server is stopping"},
                             tag());
    }
  }

 private:
  enum class Step : uint8_t { kWaiting, kWatching, kEnding, kEnded };

  struct CallDone final : Queue::Tag {
    explicit CallDone(Watch& owner) : watch(owner) {}
    void Completed(bool /*ok*/) override {
      seen = true;
      if (watch.step_ == Step::kEnded) delete &watch;
    }
    Watch& watch;
    bool seen = false;
  };

  void Begin(bool ok) {
    if (!ok) {  // No call came, so gRPC will not say that one is done.
      delete this;
      return;
    }
    health_.ServeWatch(queue());
    step_ = Step::kWatching;
    writer_.Write(Reply(), tag());
  }

  grpc::ByteBuffer Reply() const {
    grpc::Slice slice;
    HealthCheckRequest request;
    ParseRequest(Flatten(request_, slice), request).IgnoreError();
    return ToBuffer(health_.StatusOf(request.service()).SerializeAsString());
  }

  const Health& health_;
  grpc::ServerContext context_;
  grpc::ServerAsyncWriter<grpc::ByteBuffer> writer_{&context_};
  grpc::ByteBuffer request_;
  grpc::Alarm alarm_;
  CallDone call_done_{*this};
  Step step_ = Step::kWaiting;
};

Health::Health(RawService& service, std::vector<std::string> names)
    : service_(service),
      watch_index_(service.AddQueued(*MethodNamed("grpc.health.v1.Health.Watch"))),
      names_(std::move(names)) {}

Call Health::CheckCall() const {
  Call call = UnaryCall<HealthCheckRequest>(
      "grpc.health.v1.Health.Check", Place::kInline,
      [this](const Caller&,
             const HealthCheckRequest& request) -> absl::StatusOr<HealthCheckResponse> {
        HealthCheckResponse reply = StatusOf(request.service());
        if (reply.status() != HealthCheckResponse::SERVICE_UNKNOWN) return reply;
        return Error(Code::kNotFound, "there is no service {}", Quote(request.service()));
      });
  call.needs_token = false;
  return call;
}

void Health::ServeWatch(Queue& queue) const { new Watch(*this, queue); }

HealthCheckResponse Health::StatusOf(const std::string& name) const {
  HealthCheckResponse reply;
  reply.set_status(serving_ ? HealthCheckResponse::SERVING : HealthCheckResponse::NOT_SERVING);
  if (!name.empty() && std::ranges::find(names_, name) == names_.end()) {
    reply.set_status(HealthCheckResponse::SERVICE_UNKNOWN);
  }
  return reply;
}

}  // namespace skilld::server
