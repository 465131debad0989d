#pragma once

#include <string>
#include <utility>

#include <absl/status/status.h>
#include <absl/status/statusor.h>
#include <fmt/format.h>

namespace skilld {

using Code = absl::StatusCode;

// An error for an operator: what, why, and on further lines the next command.
template <typename... Args>
absl::Status Error(Code code, fmt::format_string<Args...> format, Args&&... args) {
  return {code, fmt::format(format, std::forward<Args>(args)...)};
}

inline std::string Message(const absl::Status& status) { return std::string(status.message()); }

}  // namespace skilld

#define RETURN_IF_ERROR(expression)                                            \
  do {                                                                         \
    if (absl::Status failure_ = (expression); !failure_.ok()) return failure_; \
  } while (false)

#define SKILLD_JOIN_EXPANDED(a, b) a##b
#define SKILLD_JOIN(a, b) SKILLD_JOIN_EXPANDED(a, b)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define SKILLD_ASSIGN_OR_RETURN(result, target, expression) \
  auto result = (expression);                               \
  if (!result.ok()) return std::move(result).status();      \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)

#define ASSIGN_OR_RETURN(target, expression) \
  SKILLD_ASSIGN_OR_RETURN(SKILLD_JOIN(result_, __LINE__), target, expression)
