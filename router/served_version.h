#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "router/labels.h"
#include "skilld/v1/router.pb.h"

namespace skilld::router {

// A version as Resolve sends it, serialized once. Immutable.
class ServedVersion {
 public:
  explicit ServedVersion(v1::Skill skill);

  const std::string& version() const { return version_; }
  const std::vector<std::string>& dependencies() const { return dependencies_; }
  const Labels& labels() const { return labels_; }

  // The serialized v1::Skill, without a reason. Each view is a prefix of the next.
  std::string_view Bytes(v1::View view) const {
    if (view == v1::VIEW_FULL) return bytes_;
    return {bytes_.data(), view == v1::VIEW_SUMMARY ? summary_size_ : definition_size_};
  }

 private:
  std::string bytes_;
  size_t summary_size_;
  size_t definition_size_;
  std::vector<std::string> dependencies_;
  std::string version_;
  Labels labels_;
};

}  // namespace skilld::router
