#pragma once

#include <span>
#include <string>
#include <vector>

#include "registry/catalog.h"

// Follows a skill through its names, so that no caller gets it under two, or under none.
namespace skilld::registry {

// The names that `version` takes over from: the one that it replaces and, if that one never became
// stable here, the one that it was to replace, and so on.
std::vector<std::string> Predecessors(Catalog& catalog, const store::Version& version);

absl::Status CheckNoneReplacesAnother(Catalog& catalog, std::span<const store::Version> versions);

// The name that a replaced skill now goes by, through any number of renames; empty if none.
std::string Successor(Catalog& catalog, const std::string& name);

}  // namespace skilld::registry
