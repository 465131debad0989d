#pragma once

#include <optional>
#include <string>
#include <vector>

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/status/status.h>

#include "authoring/package.h"
#include "proto/semver.h"
#include "registry/submission.h"
#include "skilld/v1/registry.pb.h"

namespace skilld::registry {

// Gathers the messages of one publish, and reads each package as soon as it is whole. It touches
// no shared state. Not thread-safe.
class Upload {
 public:
  // An error ends the whole publish; a package that is merely bad becomes a refused submission.
  absl::Status Add(v1::PublishRequest request);

  // Whether the message with `done` has come.
  bool done() const { return done_; }

  // The memory that the upload holds, roughly.
  size_t bytes() const { return bytes_; }

  // The first message, without its files.
  const v1::PublishRequest& options() const { return options_; }

  std::vector<Submission>& submissions() { return submissions_; }

 private:
  absl::Status TakeOptions(v1::PublishRequest request);
  absl::Status CheckSize() const;
  absl::Status AddChunk(v1::FileChunk& chunk);
  absl::Status StartPackage(const std::string& location);
  void ReadPackages(size_t count);
  void RefuseSharedNames();
  void RefuseRivals();
  void RefuseCycles();

  bool started_ = false;
  bool done_ = false;
  size_t bytes_ = 0;
  v1::PublishRequest options_;
  std::optional<SemVer> forced_number_;
  absl::flat_hash_set<std::string> locations_;
  absl::flat_hash_map<std::string, v1::LibraryEntry> entries_;  // For packages yet to start.
  std::vector<authoring::Package> packages_;                    // Not yet read.
  std::vector<Submission> submissions_;
};

}  // namespace skilld::registry
