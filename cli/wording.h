#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "cli/console.h"
#include "skilld/v1/rollout.pb.h"

// How the API's values read in a sentence or a table.
namespace skilld::cli {

// Ends a list that was cut short.
void PrintMore(Console& console, size_t left_out);

// "1 file", "2 files".
std::string Count(uint64_t count, std::string_view noun);

// "512 B", "14.2 KiB".
std::string Size(uint64_t bytes);

// "mail 1.1.0 (2 files, 14.2 KiB)".
std::string Contents(const v1::Version& version);

// "30%", "0.25%".
std::string Percent(double percent);

// "formerly stable" for STANDING_FORMERLY_STABLE.
std::string EnumWords(std::string_view value_name);

// "5m ago" on a terminal; elsewhere, where it may be read much later, RFC 3339.
std::string When(const Console& console, const v1::Stamp& stamp);

// "ana (admin)": the person, and the token that they used.
std::string Who(const v1::Stamp& stamp);

// "5m ago by ana (admin): the reason"; empty if there was no such change.
std::string Attribution(const Console& console, const v1::Stamp& stamp);

// Whether the skill is in a live rollout, as a candidate or as the one that is being replaced.
bool IsSplit(const v1::Serving& serving);

// "1.1.0 to 5% of callers, 1.0.0 to the rest".
std::string Served(const v1::Serving& serving);

// "mail@1.1.0", or "mail (to post)" for a skill that is being replaced.
std::string Move(const v1::Rollout::Member& member);

// "5% > [30%] > 100%, by user", with the stage reached in brackets.
std::string Stages(const v1::Rollout& rollout);

}  // namespace skilld::cli
