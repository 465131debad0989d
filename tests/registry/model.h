#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "router/bucket.h"

namespace skilld::registry {

// One environment's rules, written as plainly as they can be. Each write returns false if refused.
class Model {
 public:
  using Versions = std::map<std::string, std::string>;  // By skill.

  bool Start(const Versions& versions, const std::vector<int>& stages, uint64_t salt) {
    for (const auto& [name, version] : versions) {
      const Skill& skill = skills_[name];
      if (skill.live || skill.disabled || skill.Stable() == version) return false;
    }
    Begin(versions, stages, salt);
    return true;
  }

  bool Release(const Versions& versions) {
    for (const auto& [name, version] : versions) {
      if (skills_[name].live && skills_[name].Stable() != version) return false;
    }
    for (const auto& [name, version] : versions) {
      if (skills_[name].Stable() != version) Begin({{name, version}}, {100}, 0);
    }
    return true;
  }

  bool Promote(const std::string& name, bool full) {
    const RolloutPtr rollout = skills_[name].live;
    if (!rollout) return false;
    for (const auto& [member, version] : rollout->versions) {
      if (skills_[member].disabled) return false;
    }
    rollout->stages.erase(rollout->stages.begin(),
                          full ? rollout->stages.end() - 1 : rollout->stages.begin() + 1);
    FinishIfFull(rollout);
    return true;
  }

  bool Rollback(const std::string& name) {
    const Skill& skill = skills_[name];
    if (!skill.ever_routed) return false;
    if (!skill.undone) Undo(skill.live ? skill.live : skill.history.back().rollout);
    return true;
  }

  bool RollbackTo(const std::string& name, const std::string& version) {
    const Skill& skill = skills_[name];
    if (skill.Stable() != version) {
      const bool was_stable = std::ranges::count(skill.history, version, &Stay::version) > 0;
      const bool is_candidate = skill.live && skill.live->versions.at(name) == version;
      if (!was_stable || is_candidate || skill.rolled_back.contains(version)) return false;
    }
    if (skill.live) Undo(skill.live);
    while (skill.Stable() != version) Undo(skill.history.back().rollout);
    return true;
  }

  void SetDisabled(const std::string& name, bool disabled) { skills_[name].disabled = disabled; }

  std::string Served(const std::string& user) const {
    std::string served;
    for (const auto& [name, skill] : skills_) {
      const bool in_canary = skill.live && router::Bucket(user, skill.live->salt) <
                                               static_cast<uint32_t>(skill.live->stages[0]) * 100;
      const std::string version = in_canary ? skill.live->versions.at(name) : skill.Stable();
      if (skill.disabled || version.empty()) continue;
      served.append(served.empty() ? "" : " ").append(name).append("@").append(version);
    }
    return served;
  }

 private:
  struct Rollout {
    Versions versions;
    std::vector<int> stages;  // The current one and those to come.
    uint64_t salt;
  };
  using RolloutPtr = std::shared_ptr<Rollout>;

  struct Stay {
    std::string version;
    RolloutPtr rollout;
  };

  struct Skill {
    std::string Stable() const { return history.empty() ? "" : history.back().version; }

    std::vector<Stay> history;  // The last is stable.
    std::set<std::string> rolled_back;
    RolloutPtr live;
    bool disabled = false;
    bool ever_routed = false;
    bool undone = false;
  };

  void Begin(const Versions& versions, const std::vector<int>& stages, uint64_t salt) {
    const auto rollout = std::make_shared<Rollout>(Rollout{versions, stages, salt});
    for (const auto& [name, version] : versions) {
      skills_[name].live = rollout;
      skills_[name].ever_routed = true;
      skills_[name].undone = false;
    }
    FinishIfFull(rollout);
  }

  void FinishIfFull(const RolloutPtr& rollout) {
    if (rollout->stages[0] != 100) return;
    for (const auto& [name, version] : rollout->versions) {
      skills_[name].history.push_back({version, rollout});
      skills_[name].live = nullptr;
    }
  }

  // NOLINTNEXTLINE(performance-unnecessary-value-param): it drops the pointer that it was given.
  void Undo(RolloutPtr rollout) {
    for (const auto& [name, version] : rollout->versions) {
      Skill& skill = skills_[name];
      const bool is_stable = !skill.history.empty() && skill.history.back().rollout == rollout;
      if (skill.live ? skill.live != rollout : !is_stable) continue;
      skill.rolled_back.insert(version);
      skill.undone = true;
      while (!skill.live && skill.rolled_back.contains(skill.Stable())) skill.history.pop_back();
      skill.live = nullptr;
    }
  }

  std::map<std::string, Skill> skills_;
};

}  // namespace skilld::registry
