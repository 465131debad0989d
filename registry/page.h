#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include <absl/status/status.h>
#include <absl/strings/escaping.h>

#include "proto/limits.h"
#include "proto/status.h"
#include "registry/catalog.h"

namespace skilld::registry {

// Fills one page of `reply` from the records in `range`. `add(record)` adds an entry and returns
// its size in bytes, or an error. A token is a place among the keys, so paging through a list that
// is changing neither skips nor repeats an entry that stays where it is.
template <typename Request, typename Reply, typename Add>
absl::Status FillPage(Catalog& catalog, storage::Range range, const Request& request, Reply& reply,
                      const Add& add) {
  if (!absl::WebSafeBase64Unescape(request.page_token(), &range.after)) {
    return Error(Code::kInvalidArgument, "the page_token is not one that this call gave");
  }
  uint32_t room = request.page_size() == 0 ? 100 : std::min<uint32_t>(request.page_size(), 1000);
  size_t bytes = 0;
  std::string last;
  absl::Status status;
  catalog.Scan(range, [&](std::string_view place, const store::Record& record) {
    if (room-- == 0 || bytes >= limits::kChunkBytes) {
      reply.set_next_page_token(absl::WebSafeBase64Escape(last));
      return false;
    }
    const absl::StatusOr<size_t> size = add(record);
    status = size.status();
    bytes += size.value_or(0);
    last = place;
    return status.ok();
  });
  return status;
}

}  // namespace skilld::registry
