#include "server/grpc/queue.h"

#include <utility>

namespace skilld::server {

Queue::Queue(std::unique_ptr<grpc::ServerCompletionQueue> events) : events_(std::move(events)) {}

Queue::~Queue() {
  events_->Shutdown();
  void* tag = nullptr;
  bool ok = false;
  while (events_->Next(&tag, &ok)) {
  }
}

void Queue::Start() {
  thread_ = std::thread([this] {
    void* tag = nullptr;
    bool ok = false;
    while (members_ > 0 && events_->Next(&tag, &ok)) static_cast<Tag*>(tag)->Completed(ok);
  });
}

void Queue::Join() {
  if (thread_.joinable()) thread_.join();
}

}  // namespace skilld::server
