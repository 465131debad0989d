#include "registry/apply/apply.h"

#include <vector>

#include "proto/status.h"
#include "registry/advance.h"
#include "registry/apply/plan.h"
#include "registry/apply/prune.h"
#include "registry/dependencies.h"
#include "registry/lookup.h"
#include "registry/undo.h"

namespace skilld::registry {
namespace {

using Group = std::span<const size_t>;

// Carries out the plans, a group of linked items at a time, each wholly or not at all.
class Applier {
 public:
  Applier(Draft& draft, const Schedule& schedule, std::span<Item> items, std::span<Plan> plans,
          const Links& links)
      : draft_(draft),
        catalog_(draft.catalog()),
        schedule_(schedule),
        items_(items),
        plans_(plans),
        links_(links) {}

  void Apply(Group group) {
    const auto refused =
        std::ranges::find_if(group, [&](size_t i) { return !items_[i].refusal.ok(); });
    if (refused != group.end()) return RefuseLinked(group, items_[*refused]);
    const bool moves = std::ranges::any_of(group, [&](size_t i) { return plans_[i].Moves(); });
    absl::Status status = moves ? Try(group) : absl::OkStatus();
    if (!status.ok() && RevertThroughCanary(group)) status = Try(group);
    if (!status.ok() && !HoldForDependency(group)) {
      for (const size_t i : group) {
        items_[i].Refuse(
            Error(status.code(), "{}: {}", items_[i].submission.definition_file, Message(status)));
      }
      return;
    }
    for (const size_t i : group) {
      items_[i].Store(draft_);
      items_[i].result.set_action(plans_[i].action);
      items_[i].result.set_note(plans_[i].note);
      items_[i].result.set_released(plans_[i].action == PackageResult::ACTION_RELEASE);
    }
  }

 private:
  void RefuseLinked(Group group, const Item& cause) {
    for (const size_t i : group) {
      items_[i].Refuse(Error(Code::kFailedPrecondition, "{}: {} is linked to {}, which was refused",
                             items_[i].submission.definition_file, items_[i].name(), cause.name()));
    }
  }

  absl::Status Try(Group group) {
    catalog_.Mark();
    breach_.reset();
    warnings_.Clear();
    absl::Status status = Move(group);
    if (status.ok()) status = CheckDependencies(draft_, warnings_, &breach_);
    if (status.ok()) {
      items_[group[0]].result.mutable_warnings()->MergeFrom(warnings_);
    } else {
      catalog_.Restore();
      draft_.TakeMoved();
    }
    return status;
  }

  absl::Status Move(Group group) {
    std::vector<store::Version> candidates;
    for (const size_t i : group) {
      const Plan& plan = plans_[i];
      const store::Version& version = items_[i].version;
      if (plan.enables) Enable(items_[i].name());
      if (plan.action == PackageResult::ACTION_UPDATE) Substitute(draft_, version);
      if (plan.action == PackageResult::ACTION_REVERT)
        RETURN_IF_ERROR(Revert(items_[i], plan.return_to));
      if (plan.action == PackageResult::ACTION_RELEASE) {
        RETURN_IF_ERROR(Release(draft_, version, warnings_).status());
      }
      if (plan.action == PackageResult::ACTION_CANARY) {
        RETURN_IF_ERROR(EndRollout(items_[i].name()));
        for (const std::string& name : OtherNames(catalog_, links_, items_[i]))
          RETURN_IF_ERROR(EndRollout(name));
        candidates.push_back(version);
        const std::string successor = DroppedSuccessor(catalog_, links_, items_[i]);
        if (!successor.empty()) candidates.back().set_replaces(successor);
      }
    }
    if (candidates.empty()) return absl::OkStatus();
    return Start(draft_, candidates, schedule_, warnings_).status();
  }

  void Enable(const std::string& name) {
    store::Route route = draft_.TakeRoute(name);
    route.set_state(route.state_before_pruning());
    draft_.PutRoute(route);
  }

  absl::Status EndRollout(const std::string& name) {
    if (!IsLive(catalog_.GetRoute(name))) return absl::OkStatus();
    ASSIGN_OR_RETURN(const v1::Rollout ended,
                     UndoLatest(draft_, name, Undoing::kWithdraw, warnings_));
    for (const v1::Rollout::Member& member : ended.skills()) {
      if (links_.Find(member.name()) || member.version().empty()) continue;
      warnings_.Add(fmt::format(
          "{} {} was rolling out with {}, and is not in this library; its rollout has ended",
          member.name(), member.version(), name));
    }
    return absl::OkStatus();
  }

  absl::Status Revert(const Item& item, const std::string& return_to) {
    const store::Version& version = item.version;
    const std::string& name = item.name();
    RETURN_IF_ERROR(EndRollout(name));
    // Reverting a rename takes the new name away, so that nobody has both.
    if (const std::string successor = DroppedSuccessor(catalog_, links_, item);
        !successor.empty()) {
      RETURN_IF_ERROR(ReturnTo(draft_, successor, "", Undoing::kWithdrawAlone, warnings_).status());
    }
    RETURN_IF_ERROR(ReturnTo(draft_, name, return_to, Undoing::kWithdrawAlone, warnings_).status());
    if (version.info().version() != return_to &&
        !catalog_.GetStanding(name, version.info().version()).rolled_back()) {
      Substitute(draft_, version);
    }
    return absl::OkStatus();
  }

  // A skill cannot go straight back if a linked one still needs its present version outside their
  // canary. Returns whether any plan changed.
  bool RevertThroughCanary(Group group) {
    const auto is_canary = [&](size_t i) {
      return plans_[i].action == PackageResult::ACTION_CANARY;
    };
    if (!breach_ || std::ranges::none_of(group, is_canary)) return false;
    bool changed = false;
    for (const size_t i : group) {
      const store::Route route = catalog_.GetRoute(items_[i].name());
      const bool direct = plans_[i].action == PackageResult::ACTION_REVERT ||
                          plans_[i].action == PackageResult::ACTION_UPDATE;
      if (!direct || route.stable().version() == items_[i].version.info().version()) continue;
      plans_[i] = {PackageResult::ACTION_CANARY, plans_[i].enables};
      changed = true;
    }
    return changed;
  }

  // Waiting for a skill that an incident holds is no fault of this merge.
  bool HoldForDependency(Group group) {
    const std::optional<size_t> held = breach_ ? links_.Find(breach_->need.name()) : std::nullopt;
    if (!breach_ || !held || plans_[*held].action != PackageResult::ACTION_HOLD) return false;
    const std::string note =
        fmt::format("{} {} requires {} {}, which is held", breach_->name, breach_->version,
                    breach_->need.name(), breach_->need.range());
    for (const size_t i : group) plans_[i] = {.action = PackageResult::ACTION_HOLD, .note = note};
    return true;
  }

  Draft& draft_;
  Catalog& catalog_;
  const Schedule& schedule_;
  const std::span<Item> items_;
  const std::span<Plan> plans_;
  const Links& links_;
  // From the last Try.
  std::optional<Breach> breach_;
  Warnings warnings_;
};

}  // namespace

absl::Status DecideApply(Draft& draft, const v1::Apply& options, std::span<Item> items,
                         v1::PublishResponse& reply) {
  ASSIGN_OR_RETURN(const Schedule schedule, Schedule::Read(options.stages(), options.by()));
  Links links(items);
  Pruning pruning(draft, options.prune(), items, links, reply);
  RETURN_IF_ERROR(pruning.EndRollouts());
  std::vector<Plan> plans = PlanApply(draft.catalog(), options, items, links);
  Applier applier(draft, schedule, items, plans, links);
  for (const std::vector<size_t>& group : links.Groups()) applier.Apply(group);
  pruning.Disable();

  for (PackageResult& result : *reply.mutable_packages()) {
    if (result.action() == PackageResult::ACTION_UNSPECIFIED ||
        result.action() == PackageResult::ACTION_NONE) {
      continue;
    }
    *result.mutable_serving() = ServingOf(draft.catalog().GetRoute(result.name()));
  }
  return absl::OkStatus();
}

}  // namespace skilld::registry
