#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "authoring/lint/rules.h"

namespace skilld::authoring::lint {

struct Report {
  size_t Count(Severity severity) const;

  size_t skills = 0;
  std::vector<Issue> issues;  // By file and line; none is of a rule that is off.
};

// Checks the skills at or below `paths`, as FindPackages finds them, as one library. Each issue has
// the severity that the nearest skill-lint.yaml above its file gives it. Calls `progress`, if set,
// with the number of skills done and of all.
Report Lint(std::span<const std::string> paths,
            const std::function<void(size_t, size_t)>& progress = nullptr);

}  // namespace skilld::authoring::lint
