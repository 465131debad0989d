#include "authoring/lint/links.h"

#include <algorithm>
#include <optional>
#include <span>

#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include "authoring/lint/checks.h"
#include "proto/names.h"
#include "proto/version_range.h"
#include "router/cycles.h"

namespace skilld::authoring::lint {
namespace {

// Each takes a look at every name.
constexpr int kMaxSuggestions = 20;

Origin OriginIn(const Definition& definition, std::string_view field,
                const std::string& name = "") {
  // Finding a line takes a look at every item, so in a long list the field's own will do.
  const bool search =
      !name.empty() &&
      definition.skill.dependencies_size() + definition.skill.conflicts_with_size() < 100;
  const Place place = PlaceIn(definition, field, std::span(&name, search ? 1 : 0));
  return {std::string(place.file), place.line};
}

}  // namespace

void Links::AddSkill(const Definition& definition, Issues& issues) {
  const v1::Skill& skill = definition.skill;
  const size_t number = skills_.size();
  const Skill& added =
      skills_.emplace_back(Skill{skill.name(), skill.version(), OriginIn(definition, "name")});
  size_t& known = by_name_.try_emplace(skill.name(), number).first->second;
  if (known == kUnread) known = number;
  const std::optional<size_t> like = descriptions_.Add(skill.description());
  if (known != number) {
    const Origin& first = skills_[known].origin;
    issues.Add(
        Rule::kDuplicateName, added.origin.place(),
        fmt::format("the name {} is also used at {}:{}", skill.name(), first.file, first.line));
  } else if (like) {
    issues.Add(Rule::kSimilarDescription, PlaceIn(definition, "description"),
               fmt::format("{} is described in nearly the same words as {}", skill.name(),
                           skills_[*like].name));
  }

  AddLinks(definition);
}

void Links::AddLinks(const Definition& definition) {
  const v1::Skill& skill = definition.skill;
  const absl::flat_hash_set<std::string> components(skill.components().begin(),
                                                    skill.components().end());
  for (const v1::Dependency& need : skill.dependencies()) {
    const bool component = components.contains(need.name());
    skills_.back().needs.push_back(links_.size());
    links_.push_back({component ? Role::kComponent : Role::kRequired, need.name(),
                      OriginIn(definition, component ? "components" : "requires", need.name()),
                      need.range()});
  }
  if (!skill.replaces().empty())
    links_.push_back({Role::kReplaced, skill.replaces(), OriginIn(definition, "replaces")});
  for (const std::string& name : skill.conflicts_with()) {
    links_.push_back({Role::kMentioned, name, OriginIn(definition, "conflictswith", name)});
  }
  if (const Entry* list = definition.fields.First("requires")) {
    for (const NodePtr& item :
         list->value->is_scalar() ? std::vector{list->value} : list->value->items) {
      links_.push_back({Role::kUnranged, item->text, {definition.fields.file(), item->line}});
    }
  }
  for (size_t i = 0; i < definition.case_origins.size(); ++i) {
    AddCase(skill.test_cases(static_cast<int>(i)), definition.case_origins[i]);
  }
}

void Links::AddCase(const v1::TestCase& test, const Origin& origin) {
  for (const std::string& name : {test.expected_skill(), test.not_skill()}) {
    if (!name.empty() && !by_name_.contains(name))
      links_.push_back({Role::kMentioned, name, origin});
  }
}

void Links::AddName(const std::string& name) { by_name_.try_emplace(name, kUnread); }

bool Links::NamesOtherSkills() const {
  return std::ranges::any_of(links_,
                             [&](const Link& link) { return !by_name_.contains(link.name); });
}

void Links::Check(bool whole, Issues& issues) const {
  std::vector<std::string> names;
  names.reserve(by_name_.size());
  for (const auto& [name, number] : by_name_) names.push_back(name);
  std::ranges::sort(names);
  int suggestions = 0;
  for (const Link& link : links_) {
    if (const auto target = by_name_.find(link.name); target != by_name_.end()) {
      CheckLink(link, target->second, issues);
    } else if (link.role == Role::kReplaced || link.role == Role::kUnranged) {
      continue;
    } else if (whole) {
      issues.Add(link.role == Role::kComponent ? Rule::kUnknownComponent : Rule::kUnknownSkill,
                 link.origin.place(), "no skill in the library is called " + Quote(link.name),
                 ++suggestions > kMaxSuggestions ? "" : Suggestion(link.name, names));
    } else {
      issues.Add(Rule::kUnknownSkill, link.origin.place(),
                 Quote(link.name) + " is not among the skills being checked",
                 "lint the folder that holds both skills");
    }
  }
  CheckCycles(issues);
}

void Links::CheckLink(const Link& link, size_t target, Issues& issues) const {
  if (link.role == Role::kReplaced) {
    return issues.Add(
        Rule::kReplacesPresent, link.origin.place(),
        fmt::format("this skill replaces {}, which is still in the library", link.name));
  }
  if (link.role == Role::kUnranged) {
    return issues.Add(
        Rule::kLooseFile, link.origin.place(),
        link.name + " has no version range, so it is taken for a program, not for the skill",
        fmt::format(R"(if the skill is meant, write: requires: {{{}: "*"}})", link.name));
  }
  if (target == kUnread || link.range.empty() || link.range == "*") return;
  const std::optional<SemVer> version = SemVer::Parse(skills_[target].version);
  const std::optional<VersionRange> range = VersionRange::Parse(link.range);
  if (!version || !range || range->Contains(*version)) return;
  issues.Add(Rule::kUnmetRange, link.origin.place(),
             fmt::format("{} is at {}, which is outside {}", link.name, version->ToString(),
                         Quote(link.range)));
}

std::span<const size_t> Links::NeedsOf(const std::string& name) const {
  const auto skill = by_name_.find(name);
  if (skill == by_name_.end() || skill->second == kUnread) return {};
  return skills_[skill->second].needs;
}

void Links::CheckCycles(Issues& issues) const {
  std::vector<std::string> roots;
  for (const Skill& skill : skills_) {
    if (!skill.needs.empty()) roots.push_back(skill.name);
  }
  const auto needs = [&](const std::string& name) {
    std::vector<std::string> names;
    for (const size_t link : NeedsOf(name)) names.push_back(links_[link].name);
    return names;
  };
  for (const router::Cycle& cycle : router::FindCycles(roots, needs)) {
    const size_t closing = *std::ranges::find(NeedsOf(cycle.back()), cycle.front(),
                                              [&](size_t link) { return links_[link].name; });
    issues.Add(Rule::kDependencyCycle, links_[closing].origin.place(),
               router::DescribeCycle(cycle));
  }
}

}  // namespace skilld::authoring::lint
