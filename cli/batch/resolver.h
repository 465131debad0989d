#pragma once

#include <string>

#include <absl/status/status.h>

#include "cli/session.h"
#include "skilld/v1/router.pb.h"

namespace skilld::cli {

// Answers each JSON request in the file `path` ("-" is standard input) with one line of JSON, in
// order. `defaults` fills what a line leaves empty. A line that fails gets an error line and the
// rest go on; a failure of the whole call, such as a lost server, stops there.
absl::Status ResolveLines(Session& session, const std::string& path,
                          const v1::ResolveRequest& defaults);

}  // namespace skilld::cli
