#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/status.h>

#include "authoring/findings.h"

namespace skilld::authoring {

struct CsvRow {
  int line = 0;
  std::vector<std::string> cells;  // Trimmed, and without the empty ones at the end.
};

// Passes each row that is not empty to `visit`, until that fails. `text` has LF line ends.
absl::Status ReadCsv(std::string_view text, char separator, Place start,
                     const std::function<absl::Status(CsvRow)>& visit);

}  // namespace skilld::authoring
