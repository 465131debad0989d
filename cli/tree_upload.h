#pragma once

#include <span>
#include <string>

#include <absl/status/status.h>

#include "authoring/tree.h"
#include "cli/session.h"
#include "skilld/v1/registry.pb.h"

namespace skilld::cli {

// Finds the packages at or below each path, and warns of the files that were passed over.
authoring::Tree FindPackagesAndWarn(Console& console, std::span<const std::string> paths);

// What to do about a package or folder that cannot be read on this side.
enum class IfUnreadable { kGoOn, kGiveUp };

struct TreeUpload {
  absl::Status status;
  // The server's results, with this side's warnings and refusals added. Set even on a failure.
  v1::PublishResponse response;
  // Something could not be read, and so the server was asked for nothing.
  bool gave_up = false;
};

// Sends a tree's packages in one Publish call, which is retried as any write is. `header` is as
// for Upload.
TreeUpload UploadTree(Session& session, const v1::PublishRequest& header,
                      const authoring::Tree& tree, IfUnreadable if_unreadable);

}  // namespace skilld::cli
