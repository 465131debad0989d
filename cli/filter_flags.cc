#include "cli/filter_flags.h"

#include <absl/strings/ascii.h>

namespace skilld::cli {

absl::StatusOr<v1::Filter> ReadFilter(const Arguments& arguments) {
  v1::Filter filter;
  filter.set_group(arguments.Value(kGroupFlag));
  for (const std::string& tag : arguments.Values(kTagFlag)) filter.add_tags(tag);
  if (!arguments.Has(kKindFlag)) return filter;
  v1::Skill::Kind kind{};
  v1::Skill::Kind_Parse("KIND_" + absl::AsciiStrToUpper(arguments.Value(kKindFlag)), &kind);
  if (kind == v1::Skill::KIND_UNSPECIFIED) return UsageError("--kind takes {}", kKindFlag.help);
  filter.set_kind(kind);
  return filter;
}

}  // namespace skilld::cli
