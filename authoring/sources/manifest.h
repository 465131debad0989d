#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <absl/status/statusor.h>

#include "skilld/v1/skill.pb.h"

// A library's manifest.json or registry.json.
namespace skilld::authoring {

struct Listing {
  std::string path;  // Relative to the manifest's folder; empty if the entry has no sound one.
  int line = 0;
  v1::LibraryEntry entry;
  absl::Status problem;  // Why the skill cannot be published as listed.
};

bool IsManifestName(std::string_view name);

// Nothing for a file that lists no skills, such as a web app's manifest; a refusal for one that
// plainly does, and is broken.
absl::StatusOr<std::optional<std::vector<Listing>>> ReadManifest(std::string_view bytes,
                                                                 std::string_view file);

}  // namespace skilld::authoring
