#include "authoring/findings.h"

#include <utility>

#include <absl/strings/cord.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "authoring/credentials.h"
#include "authoring/text.h"

namespace skilld::authoring {
namespace {

constexpr size_t kMaxWarnings = 20;
constexpr size_t kMaxPartBytes = 1000;
constexpr const char* kPartsPayload = "skilld/finding";

Finding Make(Place place, std::string_view what, Cause cause = Cause::kOther) {
  return {place.file.empty() ? "the package" : SafeToShow(place.file), place.line, SafeToShow(what),
          cause};
}

}  // namespace

std::string Finding::Line() const {
  if (line == 0) return fmt::format("{}: {}", file, what);
  return fmt::format("{}:{}: {}", file, line, what);
}

std::string SafeToShow(std::string_view text) {
  return Abridge(Printable(MaskCredentials(text)), kMaxPartBytes);
}

std::string Locate(std::string_view location, std::string_view path) {
  return fmt::format("{}{}{}", location, location.empty() || location.ends_with('/') ? "" : "/",
                     path);
}

std::string Describe(Place place, std::string_view what) { return Make(place, what).Line(); }

absl::Status Refusal(Place place, std::string_view what, Cause cause) {
  const Finding finding = Make(place, what, cause);
  absl::Status status = absl::InvalidArgumentError(finding.Line());
  const std::string parts = fmt::format("{}\n{}\n{}\n{}", finding.file, finding.line, finding.what,
                                        static_cast<int>(cause));
  status.SetPayload(kPartsPayload, absl::Cord(parts));
  return status;
}

Finding FindingOf(const absl::Status& refusal) {
  const auto payload = refusal.GetPayload(kPartsPayload);
  if (!payload) return Make({}, std::string(refusal.message()));
  const std::vector<std::string> parts = absl::StrSplit(std::string(*payload), '\n');
  return {parts[0], std::stoi(parts[1]), parts[2], static_cast<Cause>(std::stoi(parts[3]))};
}

void Warnings::Add(Place place, std::string_view what) {
  if (++count_ <= kMaxWarnings) findings_.push_back(Make(place, what));
}

std::vector<Finding> Warnings::Findings(std::string_view location) && {
  if (count_ > kMaxWarnings) {
    findings_.back() = Make({location}, fmt::format("{} more warnings", count_ - kMaxWarnings + 1));
  }
  return std::move(findings_);
}

std::vector<std::string> Warnings::Lines(std::string_view location) && {
  std::vector<std::string> lines;
  for (const Finding& finding : std::move(*this).Findings(location))
    lines.push_back(finding.Line());
  return lines;
}

}  // namespace skilld::authoring
