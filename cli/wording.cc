#include "cli/wording.h"

#include <algorithm>

#include <absl/strings/ascii.h>
#include <absl/time/clock.h>
#include <absl/time/time.h>
#include <fmt/format.h>

#include "proto/limits.h"

namespace skilld::cli {
namespace {

std::string Split(const v1::Serving& serving) {
  const bool served = !serving.stable_version().empty() && serving.blocked_by().empty();
  const std::string stable = served ? serving.stable_version() : "nothing";
  if (IsSplit(serving)) {
    return fmt::format("{} to {} of callers, {} to the rest",
                       serving.candidate_version().empty()
                           ? "its successor " + serving.replaced_by()
                           : serving.candidate_version(),
                       Percent(serving.candidate_percent()), stable);
  }
  if (!serving.replaced_by().empty()) return "nothing: it was replaced by " + serving.replaced_by();
  return served ? stable + " to everyone" : stable;
}

}  // namespace

void PrintMore(Console& console, size_t left_out) {
  console.Print(fmt::format("  and {} more; -o json lists each", left_out), Tone::kFaint);
}

std::string Count(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string Size(uint64_t bytes) {
  if (bytes < limits::kKiB) return fmt::format("{} B", bytes);
  const auto size = static_cast<double>(bytes);
  if (bytes < limits::kMiB) return fmt::format("{:.1f} KiB", size / limits::kKiB);
  return fmt::format("{:.1f} MiB", size / limits::kMiB);
}

std::string Contents(const v1::Version& version) {
  return fmt::format("{} {} ({}, {})", version.name(), version.version(),
                     Count(version.file_count(), "file"), Size(version.size_bytes()));
}

std::string Percent(double percent) { return fmt::format("{:g}%", percent); }

std::string EnumWords(std::string_view value_name) {
  std::string words(value_name.substr(value_name.find('_') + 1));
  std::ranges::replace(words, '_', ' ');
  return absl::AsciiStrToLower(words);
}

std::string When(const Console& console, const v1::Stamp& stamp) {
  if (!stamp.has_time()) return "";
  const absl::Time time = absl::FromUnixSeconds(stamp.time().seconds());
  if (!console.is_terminal()) return absl::FormatTime("%FT%TZ", time, absl::UTCTimeZone());
  const absl::Duration age = absl::Now() - time;
  if (age < absl::Minutes(1)) return "just now";
  if (age < absl::Hours(2)) return fmt::format("{}m ago", absl::ToInt64Minutes(age));
  if (age < absl::Hours(48)) return fmt::format("{}h ago", absl::ToInt64Hours(age));
  return fmt::format("{}d ago", absl::ToInt64Hours(age) / 24);
}

std::string Who(const v1::Stamp& stamp) {
  if (stamp.on_behalf_of().empty()) return stamp.actor();
  return fmt::format("{} ({})", stamp.on_behalf_of(), stamp.actor());
}

std::string Attribution(const Console& console, const v1::Stamp& stamp) {
  if (!stamp.has_time()) return "";
  return fmt::format("{} by {}{}{}", When(console, stamp), Who(stamp),
                     stamp.reason().empty() ? "" : ": ", stamp.reason());
}

bool IsSplit(const v1::Serving& serving) { return serving.candidate_percent() > 0; }

std::string Served(const v1::Serving& serving) {
  std::string split = Split(serving);
  if (serving.disabled()) {
    return fmt::format("nothing while disabled{} (once enabled: {})",
                       serving.pruned() ? " by an apply" : "", split);
  }
  if (!serving.blocked_by().empty()) {
    split += fmt::format(" ({} returns when its dependency {} does)", serving.stable_version(),
                         serving.blocked_by());
  }
  return serving.deprecated() ? split + ", but only by name: it is deprecated" : split;
}

std::string Move(const v1::Rollout::Member& member) {
  if (member.version().empty())
    return fmt::format("{} (to {})", member.name(), member.replaced_by());
  return fmt::format("{}@{}", member.name(), member.version());
}

std::string Stages(const v1::Rollout& rollout) {
  std::vector<std::string> stages;
  for (const double stage : rollout.stages()) {
    const bool reached = stages.size() + 1 == rollout.stage();
    stages.push_back(reached ? fmt::format("[{}]", Percent(stage)) : Percent(stage));
  }
  return fmt::format("{}, by {}", fmt::join(stages, " > "),
                     rollout.by() == v1::ROUTE_BY_SESSION ? "session" : "user");
}

}  // namespace skilld::cli
