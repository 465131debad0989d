#include "authoring/findings.h"

#include <utility>

#include <fmt/format.h>

#include "authoring/credentials.h"
#include "authoring/text.h"

namespace skilld::authoring {
namespace {

constexpr size_t kMaxWarnings = 20;
constexpr size_t kMaxPartBytes = 1000;

std::string SafeToShow(std::string_view text) {
  return Abridge(Printable(MaskCredentials(text)), kMaxPartBytes);
}

}  // namespace

std::string Locate(std::string_view location, std::string_view path) {
  return fmt::format("{}{}{}", location, location.empty() || location.ends_with('/') ? "" : "/",
                     path);
}

std::string Describe(Place place, std::string_view what) {
  const std::string file = place.file.empty() ? "the package" : SafeToShow(place.file);
  if (place.line == 0) return fmt::format("{}: {}", file, SafeToShow(what));
  return fmt::format("{}:{}: {}", file, place.line, SafeToShow(what));
}

absl::Status Refusal(Place place, std::string_view what) {
  return absl::InvalidArgumentError(Describe(place, what));
}

void Warnings::Add(Place place, std::string_view what) {
  if (++count_ <= kMaxWarnings) lines_.push_back(Describe(place, what));
}

std::vector<std::string> Warnings::Lines(std::string_view location) && {
  if (count_ > kMaxWarnings) {
    lines_.back() =
        Describe({location}, fmt::format("{} more warnings", count_ - kMaxWarnings + 1));
  }
  return std::move(lines_);
}

}  // namespace skilld::authoring
