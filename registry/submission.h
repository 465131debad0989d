#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <absl/status/status.h>

#include "authoring/package.h"
#include "proto/semver.h"
#include "skilld/store/records.pb.h"

namespace skilld::registry {

// One package of a publish, read and hashed.
struct Submission {
  // Thread-safe. `number`, if given, overrides the package's own.
  static Submission Of(authoring::Package package, const std::optional<SemVer>& number);

  const std::string& name() const { return version.info().name(); }

  std::string location;
  absl::Status refusal;  // If it is not OK, perhaps only `location` is set.
  absl::Status verdict;  // Why a trial run refused it, if one did.
  std::vector<std::string> warnings;
  std::string definition_file;  // For messages.
  std::optional<SemVer> number;
  bool turned_off = false;  // By its library.
  store::Version version;   // All but its number and its stamp.
  std::vector<std::pair<std::string, std::string>>
      blobs;  // Digest and content; the definition last.
};

// The refusal of a submission that replaces another of the same publish.
absl::Status StillThere(const Submission& submission, const std::string& old_name);

}  // namespace skilld::registry
