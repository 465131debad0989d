#pragma once

#include <string_view>
#include <vector>

#include "authoring/node.h"
#include "skilld/v1/skill.pb.h"

namespace skilld::authoring {

using Changelog = std::vector<v1::ChangelogEntry>;

// Reads a `changelog` field: a list of maps or of "1.2.0: what" lines, or a map by version. Text
// that names no version is about `own_version`.
Changelog ReadChangelog(const Node& node, std::string_view own_version);

// Reads a CHANGELOG.md: a heading or a list item for each version. Lines labelled "Why:" and "Who:"
// are set apart.
Changelog ReadChangelogPage(std::string_view markdown);

}  // namespace skilld::authoring
