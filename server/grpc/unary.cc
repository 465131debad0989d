#include "server/grpc/unary.h"

#include <utility>

#include <grpcpp/support/async_unary_call.h>

namespace skilld::server {
namespace {

// Waits for one call, has it answered, and deletes itself.
class UnaryExchange final : public Queue::Member, public Dispatcher::Exchange {
 public:
  UnaryExchange(const UnaryMethod& method, Queue& queue) : Member(queue), method_(method) {
    method.service.RequestAsyncUnary(method.index, &context_, &buffer_, &responder_, events(),
                                     events(), tag());
  }

  void Completed(bool ok) override {
    if (!ok || std::exchange(started_, true)) {
      delete this;
      return;
    }
    ServeUnary(method_, queue());
    request_ = Flatten(buffer_, slice_);
    method_.dispatcher.Start(method_.call, Authorization(context_), *this);
  }

  std::string_view request() const override { return request_; }

  void Finish(absl::StatusOr<std::string> reply) override {
    if (reply.ok()) {
      responder_.Finish(ToBuffer(*std::move(reply)), grpc::Status::OK, tag());
    } else {
      responder_.FinishWithError(ToGrpc(reply.status()), tag());
    }
  }

 private:
  const UnaryMethod& method_;
  grpc::ServerContext context_;
  grpc::ServerAsyncResponseWriter<grpc::ByteBuffer> responder_{&context_};
  grpc::ByteBuffer buffer_;
  grpc::Slice slice_;
  std::string_view request_;
  bool started_ = false;
};

}  // namespace

void ServeUnary(const UnaryMethod& method, Queue& queue) { new UnaryExchange(method, queue); }

}  // namespace skilld::server
