#include "registry/links.h"

#include <algorithm>
#include <numeric>

#include "registry/renames.h"

namespace skilld::registry {

Links::Links(std::span<const Item> items) : by_name_(items.size()), leaders_(items.size()) {
  std::iota(leaders_.begin(), leaders_.end(), 0);
  for (size_t i = 0; i < items.size(); ++i) {
    if (!items[i].name().empty()) by_name_.emplace(items[i].name(), i);
  }
}

std::optional<size_t> Links::Find(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? std::nullopt : std::optional(found->second);
}

void Links::Link(size_t one, size_t other) {
  const auto [first, second] = std::minmax({Leader(one), Leader(other)});
  leaders_[second] = first;
}

std::vector<std::vector<size_t>> Links::Groups() {
  std::vector<std::vector<size_t>> groups(leaders_.size());
  for (size_t i = 0; i < leaders_.size(); ++i) groups[Leader(i)].push_back(i);
  std::erase_if(groups, [](const auto& group) { return group.empty(); });
  return groups;
}

size_t Links::Leader(size_t index) {
  while (leaders_[index] != index) index = leaders_[index] = leaders_[leaders_[index]];
  return index;
}

std::string DroppedSuccessor(Catalog& catalog, const Links& links, const Item& item) {
  const std::string successor = Successor(catalog, item.name());
  return links.Find(successor) ? "" : successor;
}

std::vector<std::string> OtherNames(Catalog& catalog, const Links& links, const Item& item) {
  std::vector<std::string> names = Predecessors(catalog, item.submission.version);
  if (std::string successor = DroppedSuccessor(catalog, links, item); !successor.empty()) {
    names.push_back(std::move(successor));
  }
  return names;
}

std::set<std::string> RelativesOf(Catalog& catalog, const Item& item) {
  const store::Version& version = item.submission.version;
  std::set<std::string> names = DependenciesOf(catalog.PeekRoute(item.name()));
  for (const v1::Dependency& need : version.dependencies()) names.insert(need.name());
  if (!version.replaces().empty()) names.insert(version.replaces());
  return names;
}

}  // namespace skilld::registry
