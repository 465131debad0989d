#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace skilld::router {

// Skills that each need the next, and the last the first.
using Cycle = std::vector<std::string>;

using Needs = std::function<std::vector<std::string>(const std::string&)>;

// Cycles that can be reached from `roots` and share no skill, in time linear in what can be
// reached. Taking them all away leaves none.
std::vector<Cycle> FindCycles(std::span<const std::string> roots, const Needs& needs);

std::string DescribeCycle(const Cycle& cycle);

}  // namespace skilld::router
