#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <fmt/format.h>

// Where each record is kept. No name holds a "/", so no prefix runs into another.
//
//   environment/NS/ENV                  Environment
//   skill/NS/NAME                       Skill
//   version/NS/NAME/SORT_KEY            Version
//   content/NS/NAME/DIGEST              link to the version with this digest or text digest
//   route/NS/ENV/NAME                   Route
//   standing/NS/ENV/NAME/VERSION        Standing
//   fallback/NS/ENV/NAME/REVISION       link to the standing of a version that became stable then,
//                                       for as long as a rollback may return to it
//   dependent/NS/ENV/NAME/OTHER         link to the route of a skill that needs this one
//   rollout/NS/ENV/ID                   Rollout
//   status/NS/ENV/live/ID               link to a live rollout
//   status/NS/ENV/ended/REVISION/ID     link to a finished one
//   member/NS/ENV/NAME/ID               link to a rollout of this skill
namespace skilld::registry::keys {

inline constexpr std::string_view kEnvironment = "environment";
inline constexpr std::string_view kSkill = "skill";
inline constexpr std::string_view kVersion = "version";
inline constexpr std::string_view kContent = "content";
inline constexpr std::string_view kRoute = "route";
inline constexpr std::string_view kStanding = "standing";
inline constexpr std::string_view kFallback = "fallback";
inline constexpr std::string_view kDependent = "dependent";
inline constexpr std::string_view kRollout = "rollout";
inline constexpr std::string_view kStatus = "status";
inline constexpr std::string_view kMember = "member";
inline constexpr std::string_view kLive = "live";
inline constexpr std::string_view kEnded = "ended";

// Sorts as the number does.
inline std::string Number(uint64_t number) { return fmt::format("{:020}", number); }

// With "" as its last part, the prefix of every key below.
template <typename... Parts>
std::string Join(std::string_view first, const Parts&... rest) {
  std::string key(first);
  ((key += '/', key += rest), ...);
  return key;
}

}  // namespace skilld::registry::keys
