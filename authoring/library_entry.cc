#include "authoring/library_entry.h"

#include <optional>
#include <string>

#include <fmt/format.h>

#include "authoring/json_parser.h"
#include "proto/names.h"
#include "proto/semver.h"

namespace skilld::authoring {

void ApplyEntryFields(const v1::LibraryEntry& entry, const FieldMap& fields, v1::Skill& skill,
                      Warnings& warnings) {
  const auto fill = [&](std::string_view key, const std::string& listed, std::string& own) {
    if (own.empty()) own = listed;
    if (listed.empty() || listed == own) return;
    warnings.Add(fields.PlaceOf(key),
                 fmt::format("the {} is {} here but {} in the library's manifest, and this one is "
                             "used; make the two agree",
                             key, Quote(own), Quote(listed)));
  };
  const auto version = entry.version().empty() ? std::nullopt : SemVer::Parse(entry.version());
  if (!version && !entry.version().empty()) {
    warnings.Add({fields.file()},
                 fmt::format("its version in the library's manifest, {}, is not used; write one "
                             "such as 1.2.0",
                             Quote(entry.version())));
  }
  fill("name", entry.name(), *skill.mutable_name());
  fill("version", version ? version->ToString() : "", *skill.mutable_version());
  fill("owner", entry.owner(), *skill.mutable_owner());
  fill("group", entry.group(), *skill.mutable_group());
}

absl::Status AddEntryCases(const Package& package, v1::Skill& skill) {
  for (const v1::TestCase& test : package.entry.test_cases()) {
    const auto params =
        ParseJson(test.expected_params().empty() ? "{}" : test.expected_params(), {});
    if (test.input().empty() || !params.ok() || !(*params)->is_map()) {
      return Refusal({package.location},
                     "a test case from its library has no input, or parameters that are not a JSON "
                     "object");
    }
    *skill.add_test_cases() = test;
  }
  return absl::OkStatus();
}

}  // namespace skilld::authoring
