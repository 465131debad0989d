#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>

#include <absl/status/statusor.h>

#include "registry/draft.h"
#include "router/snapshot.h"
#include "storage/store.h"

namespace skilld::registry {

// The one way that state changes: decide, commit, then show the result to readers. Thread-safe.
class Writer {
 public:
  struct Options {
    // The system's clock and randomness, unless a test steps them by hand.
    std::function<Moment()> now;
    // Told of each change that this writer commits, in order.
    std::function<void(const store::Change&)> on_commit;
  };

  // Edits the draft and fills in the reply. It may be run more than once.
  using Decide = std::function<absl::Status(Draft&)>;

  enum class Outcome : uint8_t { kDecided, kReplayed };

  // Loads the current routes. The store must outlive the writer.
  static absl::StatusOr<std::unique_ptr<Writer>> Open(storage::Store& store, Options options);

  // Neither waits for a write, and neither is ever behind what the other gave before.
  std::shared_ptr<const router::Snapshot> snapshot() const;
  std::shared_ptr<const storage::View> view() const;

  // On return the change is on disk and every reader sees it. If the request id has been
  // committed before, `decide` is not run and `reply` is that commit's.
  absl::StatusOr<Outcome> Write(const Intent& intent, const Decide& decide,
                                google::protobuf::Message& reply);

 private:
  Writer(storage::Store& store, Options options);

  struct Turn {
    std::unique_lock<std::mutex> queue;
    std::unique_lock<std::mutex> write;
  };
  Turn WaitForTurn(storage::Urgency urgency);

  // Leaves `change` without puts if there is nothing to commit.
  absl::StatusOr<Outcome> Propose(const storage::View& view, const Intent& intent,
                                  const Decide& decide, google::protobuf::Message& reply,
                                  store::Change& change) const;
  absl::StatusOr<router::Snapshot> Apply(const router::Snapshot& snapshot,
                                         const store::Change& change) const;

  // These need `write_mutex_`.
  absl::Status Commit(const store::Change& change, storage::Urgency urgency);
  absl::Status CatchUp(router::Snapshot snapshot);

  storage::Store& store_;
  const Options options_;

  // Writes that are not urgent queue here, and each then lets the urgent ones that are waiting go
  // first. So an urgent write waits for one other at most.
  std::mutex queue_mutex_;
  std::atomic<int> urgent_waiting_ = 0;

  std::mutex write_mutex_;

  // Held only to copy or swap the pointers.
  mutable std::mutex current_mutex_;
  std::shared_ptr<const router::Snapshot> snapshot_;
  std::shared_ptr<const storage::View> view_;
};

}  // namespace skilld::registry
