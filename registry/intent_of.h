#pragma once

#include <string_view>

#include <fmt/format.h>

#include "proto/digest.h"
#include "registry/draft.h"
#include "registry/registry.h"

namespace skilld::registry {

// The intent of a write, with the digest that tells its retries from other requests.
// `content` stands for whatever the request sent besides its fields.
template <typename Request>
Intent IntentOf(std::string_view action, const Caller& caller, Request request,
                std::string_view content = "") {
  Intent intent = Intent::Of(action, caller.name, request);
  if (intent.request_id.empty()) return intent;
  request.clear_validate_only();
  request.clear_on_behalf_of();
  intent.request_digest = Digest(
      fmt::format("{}\n{}\n{}\n{}", action, caller.name, content, request.SerializeAsString()));
  return intent;
}

}  // namespace skilld::registry
