#include "cli/arguments.h"

#include <cstdlib>

#include <absl/strings/cord.h>

namespace skilld::cli {
namespace {

constexpr char kUsageMark[] = "skillctl/usage";

}  // namespace

std::string Arguments::Value(const Flag& flag) const {
  const auto found = flags.find(flag.name);
  return found != flags.end() ? found->second.back() : Variable(flag.variable);
}

std::vector<std::string> Arguments::Values(const Flag& flag) const {
  return Has(flag) ? flags.at(flag.name) : std::vector<std::string>();
}

std::string Variable(std::string_view name) {
  const char* value = std::getenv(std::string(name).c_str());
  return value == nullptr ? "" : value;
}

absl::Status AsUsageError(absl::Status status) {
  status.SetPayload(kUsageMark, absl::Cord());
  return status;
}

bool IsUsageError(const absl::Status& status) { return status.GetPayload(kUsageMark).has_value(); }

}  // namespace skilld::cli
