#include "registry/publish.h"

#include "proto/status.h"
#include "registry/advance.h"
#include "registry/apply/apply.h"
#include "registry/dependencies.h"
#include "registry/item.h"
#include "registry/links.h"

namespace skilld::registry {
namespace {

void ReleaseItem(Draft& draft, Item& item) {
  if (item.submission.turned_off) {
    item.result.add_warnings(item.name() + " is not released, because its library turns it off");
  } else if (const auto released = Release(draft, item.version, *item.result.mutable_warnings());
             released.ok()) {
    item.result.set_released(*released);
  } else {
    item.Refuse(released.status());
  }
  item.Store(draft);
}

// If the releases would break a dependency, none of the group is stored.
void ReleaseGroup(Draft& draft, std::span<Item> items, std::span<const size_t> group,
                  bool keep_going) {
  draft.catalog().Mark();
  for (const size_t i : group) {
    if (items[i].refusal.ok()) ReleaseItem(draft, items[i]);
  }
  std::optional<Breach> breach;
  const absl::Status checked =
      CheckDependencies(draft, *items[group[0]].result.mutable_warnings(), &breach);
  if (checked.ok()) return;
  draft.catalog().Restore();
  // When nothing is stored anyway, the message need not be repeated for a whole library.
  for (const size_t i : group) {
    if (keep_going || !breach || items[i].name() == breach->name) items[i].Refuse(checked);
  }
  const auto refused = [&](size_t i) { return !items[i].refusal.ok(); };
  if (std::ranges::none_of(group, refused)) {
    for (const size_t i : group) items[i].Refuse(checked);
  }
}

void ReleaseAll(Draft& draft, std::span<Item> items, bool keep_going) {
  Links links(items);
  for (size_t i = 0; i < items.size(); ++i) {
    const std::string& old_name = items[i].version.replaces();
    if (const auto old = links.Find(old_name);
        old && !items[*old].submission.turned_off && !items[i].submission.turned_off) {
      items[i].Refuse(StillThere(items[i].submission, old_name));
    }
    if (!items[i].refusal.ok()) continue;
    for (const std::string& name : RelativesOf(draft.catalog(), items[i])) {
      if (const std::optional<size_t> other = links.Find(name)) links.Link(i, *other);
    }
  }
  for (const std::vector<size_t>& group : links.Groups())
    ReleaseGroup(draft, items, group, keep_going);
}

}  // namespace

absl::StatusOr<std::vector<absl::Status>> DecidePublish(Draft& draft,
                                                        const v1::PublishRequest& options,
                                                        std::span<const Submission> submissions,
                                                        v1::PublishResponse& reply) {
  if (options.release() || options.has_apply()) {
    const std::string& first = submissions.front().name();
    RETURN_IF_ERROR(
        draft.UseEnvironment(options.release() ? "publish PATH... --release" : "apply DIR",
                             {&first, first.empty() ? 0U : 1U}));
  }
  std::vector<Item> items = AssignVersions(draft, options, submissions, reply);
  if (options.has_apply()) {
    RETURN_IF_ERROR(DecideApply(draft, options.apply(), items, reply));
  } else if (options.release()) {
    ReleaseAll(draft, items, options.keep_going());
  } else {
    for (const Item& item : items) item.Store(draft);
  }
  std::vector<absl::Status> refusals;
  refusals.reserve(items.size());
  for (const Item& item : items) refusals.push_back(item.refusal);
  return refusals;
}

}  // namespace skilld::registry
