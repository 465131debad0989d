#pragma once

#include <memory>
#include <thread>

#include <grpcpp/completion_queue.h>

namespace skilld::server {

// A completion queue and the one thread that runs the calls on it.
class Queue {
 public:
  // What a completion tag points to.
  class Tag {
   public:
    virtual ~Tag() = default;
    virtual void Completed(bool ok) = 0;
  };

  // A call, or the wait for one. The thread runs until none is left, which happens only once the
  // server is shut down. Made before Start or on the queue's thread.
  class Member : public Tag {
   public:
    explicit Member(Queue& queue) : queue_(queue) { ++queue_.members_; }
    Member(const Member&) = delete;
    Member& operator=(const Member&) = delete;
    ~Member() override { --queue_.members_; }

   protected:
    Queue& queue() const { return queue_; }
    grpc::ServerCompletionQueue* events() const { return queue_.events_.get(); }
    void* tag() { return static_cast<Tag*>(this); }

   private:
    Queue& queue_;
  };

  explicit Queue(std::unique_ptr<grpc::ServerCompletionQueue> events);

  // Destroy the server first.
  ~Queue();

  void Start();

  // Waits for the thread. Shut the server down first.
  void Join();

 private:
  const std::unique_ptr<grpc::ServerCompletionQueue> events_;
  size_t members_ = 0;
  std::thread thread_;
};

}  // namespace skilld::server
