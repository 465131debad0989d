#pragma once

#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "authoring/cases.h"
#include "authoring/findings.h"

namespace skilld::authoring {

// Reads a cases.csv, as ReadCases reads YAML. Cells are parted by commas, semicolons or tabs, and
// title rows may stand above the headings.
absl::StatusOr<std::vector<Case>> ReadCaseTable(std::string_view bytes, std::string_view file,
                                                std::string_view own_name, Warnings& warnings);

// Whether ReadCaseTable failed for want of headings, so that the table may be about something else.
bool LacksHeadings(const absl::Status& status);

}  // namespace skilld::authoring
