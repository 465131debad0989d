#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "registry/catalog.h"
#include "registry/etag.h"
#include "skilld/v1/skill.pb.h"
#include "storage/store.h"

namespace skilld::registry {

// What every write request says, whatever it does.
struct Intent {
  template <typename Request>
  static Intent Of(std::string_view action, std::string_view actor, const Request& request) {
    Intent intent{.action = std::string(action),
                  .actor = std::string(actor),
                  .namespace_name = request.namespace_(),
                  .request_id = request.request_id(),
                  .etag = request.etag(),
                  .reason = request.reason(),
                  .on_behalf_of = request.on_behalf_of(),
                  .validate_only = request.validate_only()};
    if constexpr (requires { request.environment(); }) intent.environment = request.environment();
    return intent;
  }

  std::string action;
  std::string actor;
  std::string namespace_name;
  std::string environment;
  std::string request_id;
  std::string etag;
  std::string reason;
  std::string on_behalf_of;
  bool validate_only = false;
  std::string request_digest;  // Equal for a request and its retries, and for no other.
  storage::Urgency urgency = storage::Urgency::kNormal;
};

// All that a decision takes from the outside world.
struct Moment {
  google::protobuf::Timestamp time;
  uint64_t change_id = 0;
  uint64_t salt = 0;
};

// A change being decided. A decision reads and edits nothing but its draft, so it is a pure
// function of the view, the request and the moment. Not thread-safe.
class Draft {
 public:
  // The view and the intent must outlive the draft.
  Draft(const storage::View& view, const Intent& intent, const Moment& moment);

  // Checks the intent's names, sizes and etag. Call it before deciding.
  absl::Status Begin();

  Catalog& catalog() { return catalog_; }
  const v1::Stamp& stamp() const { return stamp_; }

  // A failed read or a stale etag. It outranks whatever the decision returns.
  absl::Status status() const { return catalog_.status().ok() ? conflict_ : catalog_.status(); }

  // Declares that the write acts on the environment, which the request must then name if there is
  // a choice. The refusal shows what each serves of `skills`, and `command` for each.
  absl::Status UseEnvironment(std::string_view command, std::span<const std::string> skills);

  // Fails the write as ABORTED if `name` was changed, at `revision`, after the request's etag.
  void RelyOn(std::string_view name, uint64_t revision);

  // A route to act on, relied on, and its way back.
  store::Route TakeRoute(std::string_view name);
  void PutRoute(store::Route& route);

  // The skills whose routes were put since the last call.
  std::set<std::string> TakeMoved();

  // The opening of a write to one skill: the skill and the environment must exist.
  absl::StatusOr<store::Route> TakeNamedRoute(const std::string& name, std::string_view command);

  uint64_t NewRolloutId();
  uint64_t NewSalt();

  void EraseBlob(const std::string& digest) { erased_blobs_.push_back(digest); }

  // Fills in the fields that every write's reply has. Call it after deciding.
  template <typename Reply>
  void Sign(Reply& reply) const {
    reply.set_revision(Outcome().revision);
    reply.set_etag(Etag(Outcome()));
    reply.set_namespace_(catalog_.namespace_name());
    if constexpr (requires { reply.environment(); }) {
      if (uses_environment_) reply.set_environment(catalog_.environment());
    }
    reply.set_changed(catalog_.edited());
  }

  // The change, which leaves the draft empty.
  store::Change Finish();

 private:
  storage::Head Outcome() const;
  absl::Status ReadEtag();
  store::Environment EnvironmentOrNew(std::string_view name);

  const Intent& intent_;
  const Moment moment_;
  Catalog catalog_;
  const std::string new_etag_;
  v1::Stamp stamp_;
  std::optional<uint64_t> unchanged_since_;
  bool uses_environment_ = false;
  absl::Status conflict_;
  uint64_t salts_drawn_ = 0;
  std::set<std::string> moved_;
  std::vector<std::string> erased_blobs_;
};

}  // namespace skilld::registry
