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
  const std::string& stable = serving.stable_version();
  if (serving.candidate_version().empty()) {
    return stable.empty() ? "nothing" : stable + " to everyone";
  }
  return fmt::format("{} to {} of callers, {} to the rest", serving.candidate_version(),
                     Percent(serving.candidate_percent()), stable.empty() ? "nothing" : stable);
}

}  // namespace

std::string Count(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string Size(uint64_t bytes) {
  if (bytes < limits::kKiB) return fmt::format("{} B", bytes);
  const auto size = static_cast<double>(bytes);
  if (bytes < limits::kMiB) return fmt::format("{:.1f} KiB", size / limits::kKiB);
  return fmt::format("{:.1f} MiB", size / limits::kMiB);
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

std::string Served(const v1::Serving& serving) {
  if (!serving.disabled()) return Split(serving);
  return fmt::format("nothing while disabled (once enabled: {})", Split(serving));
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
