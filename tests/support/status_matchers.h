#pragma once

#include <string>

#include <absl/status/statusor.h>
#include <gmock/gmock.h>

#include "proto/status.h"

namespace skilld::test {

inline absl::Status StatusOf(const absl::Status& status) { return status; }

template <typename T>
absl::Status StatusOf(const absl::StatusOr<T>& result) {
  return result.status();
}

MATCHER(IsOk, "is OK") {
  *result_listener << StatusOf(arg);
  return StatusOf(arg).ok();
}

MATCHER_P2(Fails, code, text,
           "fails with " + absl::StatusCodeToString(code) + " and \"" + std::string(text) + '"') {
  *result_listener << StatusOf(arg);
  return StatusOf(arg).code() == code && Message(StatusOf(arg)).find(text) != std::string::npos;
}

}  // namespace skilld::test

#define ASSERT_OK(expression) ASSERT_THAT(expression, ::skilld::test::IsOk())
#define EXPECT_OK(expression) EXPECT_THAT(expression, ::skilld::test::IsOk())
