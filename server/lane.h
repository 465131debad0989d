#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace skilld::server {

// A few threads and a bounded queue, for work that waits on the disk. Thread-safe. Destroying a
// lane finishes the work that it has taken.
class Lane {
 public:
  Lane(int threads, size_t capacity);

  // False, without running `work`, if the queue is full.
  bool Submit(std::function<void()> work);

 private:
  void Run(const std::stop_token& stop);

  const size_t capacity_;

  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::deque<std::function<void()>> queue_;

  std::vector<std::jthread> threads_;  // Last, so that they end before the rest is destroyed.
};

}  // namespace skilld::server
