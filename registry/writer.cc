#include "registry/writer.h"

#include <utility>

#include <absl/random/random.h>
#include <absl/time/clock.h>
#include <google/protobuf/util/time_util.h>

#include "proto/names.h"
#include "proto/status.h"
#include "registry/keys.h"
#include "registry/lookup.h"

namespace skilld::registry {
namespace {

// Start-up holds this many route records at a time.
constexpr int kLoadBatch = 1024;

Moment SystemMoment() {
  thread_local absl::BitGen random;
  return {
      google::protobuf::util::TimeUtil::MicrosecondsToTimestamp(absl::ToUnixMicros(absl::Now())),
      random(), random()};
}

absl::Status Replay(const store::Change& earlier, const Intent& intent,
                    google::protobuf::Message& reply) {
  if (earlier.request_digest() != intent.request_digest) {
    return Error(
        Code::kInvalidArgument,
        "the request id {} was used for a different request ({}, revision {}); use a new one",
        Quote(intent.request_id), earlier.action(), earlier.stamp().revision());
  }
  if (reply.ParseFromString(earlier.reply())) return absl::OkStatus();
  return Error(Code::kDataLoss, "the reply of revision {} cannot be read",
               earlier.stamp().revision());
}

}  // namespace

Writer::Writer(storage::Store& store, Options options)
    : store_(store), options_(std::move(options)) {}

absl::StatusOr<std::unique_ptr<Writer>> Writer::Open(storage::Store& store, Options options) {
  if (!options.now) options.now = SystemMoment;
  std::unique_ptr<Writer> writer(new Writer(store, std::move(options)));

  // Current records are applied as if they were changes, so there is one way to build a snapshot.
  const std::shared_ptr<const storage::View> view = store.Read();
  absl::StatusOr<router::Snapshot> snapshot = router::Snapshot();
  store::Change batch;
  batch.mutable_stamp()->set_revision(view->head().revision);
  const auto apply = [&] {
    if (snapshot.ok()) snapshot = writer->Apply(*snapshot, batch);
    batch.clear_puts();
    return snapshot.ok();
  };
  for (const std::string_view table : {keys::kEnvironment, keys::kRoute}) {
    RETURN_IF_ERROR(view->Scan({keys::Join(table, "")}, [&](store::Record& record) {
      *batch.add_puts() = std::move(record);
      return batch.puts_size() < kLoadBatch || apply();
    }));
  }
  if (!apply()) return snapshot.status();
  RETURN_IF_ERROR(writer->CatchUp(*std::move(snapshot)));
  return writer;
}

std::shared_ptr<const router::Snapshot> Writer::snapshot() const {
  const std::scoped_lock lock(current_mutex_);
  return snapshot_;
}

std::shared_ptr<const storage::View> Writer::view() const {
  const std::scoped_lock lock(current_mutex_);
  return view_;
}

absl::StatusOr<Writer::Outcome> Writer::Write(const Intent& intent, const Decide& decide,
                                              google::protobuf::Message& reply) {
  const Turn turn = intent.validate_only ? Turn() : WaitForTurn(intent.urgency);
  while (true) {
    if (turn.write && store_.Read() != view()) RETURN_IF_ERROR(CatchUp(*snapshot()));
    store::Change change;
    ASSIGN_OR_RETURN(const Outcome outcome, Propose(*view(), intent, decide, reply, change));
    if (change.puts().empty()) return outcome;
    absl::Status committed = Commit(change, intent.urgency);
    if (committed.ok()) return outcome;
    if (!absl::IsAborted(committed)) return committed;
  }
}

Writer::Turn Writer::WaitForTurn(storage::Urgency urgency) {
  Turn turn;
  if (urgency == storage::Urgency::kUrgent) {
    ++urgent_waiting_;
    turn.write = std::unique_lock(write_mutex_);
    if (--urgent_waiting_ == 0) urgent_waiting_.notify_all();
    return turn;
  }
  turn.queue = std::unique_lock(queue_mutex_);
  while (const int waiting = urgent_waiting_) urgent_waiting_.wait(waiting);
  turn.write = std::unique_lock(write_mutex_);
  return turn;
}

absl::StatusOr<Writer::Outcome> Writer::Propose(const storage::View& view, const Intent& intent,
                                                const Decide& decide,
                                                google::protobuf::Message& reply,
                                                store::Change& change) const {
  if (!intent.request_id.empty()) {
    ASSIGN_OR_RETURN(const auto earlier, view.FindRequest(intent.request_id));
    if (earlier) {
      RETURN_IF_ERROR(Replay(*earlier, intent, reply));
      return Outcome::kReplayed;
    }
  }
  reply.Clear();
  Draft draft(view, intent, options_.now());
  RETURN_IF_ERROR(draft.Begin());
  const absl::Status decided = decide(draft);
  if (decided.ok() && draft.catalog().edited() && !intent.validate_only) change = draft.Finish();
  RETURN_IF_ERROR(draft.status());
  RETURN_IF_ERROR(decided);
  if (!change.puts().empty() && !intent.request_id.empty()) {
    change.set_request_id(intent.request_id);
    change.set_request_digest(intent.request_digest);
    change.set_reply(reply.SerializeAsString());
  }
  return Outcome::kDecided;
}

absl::StatusOr<router::Snapshot> Writer::Apply(const router::Snapshot& snapshot,
                                               const store::Change& change) const {
  return snapshot.Apply(change,
                        [&](const store::Target& target) { return LoadSkill(store_, target); });
}

absl::Status Writer::Commit(const store::Change& change, storage::Urgency urgency) {
  // Built first, so that nothing can fail between the commit and readers seeing it.
  ASSIGN_OR_RETURN(router::Snapshot next, Apply(*snapshot(), change));
  RETURN_IF_ERROR(store_.Commit(change, urgency));
  RETURN_IF_ERROR(CatchUp(std::move(next)));
  if (options_.on_commit) options_.on_commit(change);
  return absl::OkStatus();
}

// Shows readers the store's head, applying to `snapshot` any changes that another writer made.
absl::Status Writer::CatchUp(router::Snapshot snapshot) {
  std::shared_ptr<const storage::View> view = store_.Read();
  while (snapshot.revision() < view->head().revision) {
    const uint64_t revision = snapshot.revision() + 1;
    ASSIGN_OR_RETURN(const std::optional<store::Change> change, view->GetChange(revision));
    if (!change) return Error(Code::kDataLoss, "revision {} is missing from the log", revision);
    ASSIGN_OR_RETURN(snapshot, Apply(snapshot, *change));
  }
  auto shared = std::make_shared<const router::Snapshot>(std::move(snapshot));
  // The old pair is freed after the lock is.
  const std::scoped_lock lock(current_mutex_);
  snapshot_.swap(shared);
  view_.swap(view);
  return absl::OkStatus();
}

}  // namespace skilld::registry
