#include "authoring/dependencies.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <absl/container/flat_hash_set.h>
#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "authoring/text.h"
#include "proto/names.h"
#include "proto/status.h"
#include "proto/version_range.h"

namespace skilld::authoring {
namespace {

// `python: ">=3.10"` has the shape of a dependency, and no registry could ever meet it.
bool IsAboutTheHost(std::string_view key) {
  return IsOneOf(Lower(key), {"python", "python3", "node", "nodejs", "node.js", "npm", "java",
                              "bins", "env", "os", "cpu", "gpu", "memory"});
}

bool IsMeantAsRange(const Node& value) {
  return value.is_null() || value.text == "latest" ||
         std::ranges::any_of(value.text, absl::ascii_isdigit);
}

void AddDependency(std::string name, std::string_view range, v1::Skill& skill) {
  v1::Dependency& dependency = *skill.add_dependencies();
  dependency.set_name(std::move(name));
  dependency.set_range(std::string(range));
}

void ReadRequires(FieldMap& fields, v1::Skill& skill, Warnings& warnings) {
  for (const Entry* entry : fields.All("requires")) {
    for (const Entry& need : entry->value->entries) {
      if (!IsName(need.key) || IsAboutTheHost(need.key)) continue;
      const std::string_view range = Trim(need.value->text);
      if (VersionRange::Parse(range)) {
        AddDependency(need.key, range, skill);
      } else if (IsMeantAsRange(*need.value)) {
        warnings.Add({fields.file(), need.line},
                     fmt::format("{} is not a version range, so {} is not made a dependency; write "
                                 "one such as \"^1.2\", or \"*\" for any version",
                                 Quote(range), need.key));
      }
    }
    if (skill.dependencies().empty()) continue;
    const bool all = std::cmp_equal(skill.dependencies_size(), entry->value->entries.size());
    return fields.Use("requires", *entry, all ? Outcome::kRead : Outcome::kPartlyRead);
  }
}

const Entry* CompositeMark(const FieldMap& fields) {
  for (const std::string_view key : {"type", "kind"}) {
    for (const Entry* entry : fields.All(key)) {
      if (Lower(entry->value->text) == "composite") return entry;
    }
  }
  return nullptr;
}

// A component is a name, or a map with `skill` or `name` in it.
Outcome ReadComponentList(const Node& list, v1::Skill& skill) {
  Outcome outcome = Outcome::kRead;
  std::vector<std::string> names;
  for (const NodePtr& item : list.items) {
    const Node* name = item->is_map() ? item->Find("skill") : item.get();
    if (name == nullptr) name = item->Find("name");
    if (name == nullptr) return Outcome::kWrongShape;
    names.push_back(ReplaceNonNameCharacters(std::string(Trim(name->text))));
    if (item->entries.size() > 1) outcome = Outcome::kPartlyRead;
  }
  if (names.empty() || !std::ranges::all_of(names, IsName)) return Outcome::kWrongShape;
  skill.mutable_components()->Add(names.begin(), names.end());
  return outcome;
}

absl::Status ReadComponents(FieldMap& fields, v1::Skill& skill, Warnings& warnings) {
  const Entry* mark = CompositeMark(fields);
  const Entry* list = fields.First("components");
  if (mark == nullptr && list == nullptr) return absl::OkStatus();
  if (mark == nullptr || list == nullptr) {
    fields.Decline(mark == nullptr ? *list : *mark,
                   mark == nullptr ? "counts only with \"type: composite\""
                                   : "says composite, but there are no \"components\"",
                   warnings);
    return absl::OkStatus();
  }
  const Outcome outcome = ReadComponentList(*list->value, skill);
  if (outcome == Outcome::kWrongShape) {
    return Refusal({fields.file(), list->line},
                   "\"components\" is not a list of skills; give each name on a line after \"- \"",
                   Cause::kMissingField);
  }
  fields.Use("type", *mark);
  fields.Use("components", *list, outcome);
  return absl::OkStatus();
}

absl::Status CheckLinks(const FieldMap& fields, const v1::Skill& skill) {
  if (skill.replaces() == skill.name()) {
    return Refusal(fields.PlaceOf("replaces"),
                   "the skill replaces itself; give its former name, or remove the line");
  }
  for (const v1::Dependency& dependency : skill.dependencies()) {
    if (dependency.name() == skill.name()) {
      const bool component = std::ranges::count(skill.components(), skill.name()) > 0;
      return Refusal(fields.PlaceOf(component ? "components" : "requires"),
                     fmt::format("{} requires itself; remove it from the list", skill.name()),
                     Cause::kCycle);
    }
    if (dependency.name() == skill.replaces()) {
      return Refusal(fields.PlaceOf("replaces"),
                     fmt::format("the skill both needs and replaces {}; remove one of the two",
                                 skill.replaces()));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status ReadDependencies(FieldMap& fields, v1::Skill& skill, Warnings& warnings) {
  ReadRequires(fields, skill, warnings);
  RETURN_IF_ERROR(ReadComponents(fields, skill, warnings));
  absl::flat_hash_set<std::string> needed;
  for (const v1::Dependency& dependency : skill.dependencies()) needed.insert(dependency.name());
  for (const std::string& component : skill.components()) {
    if (needed.insert(component).second) AddDependency(component, "*", skill);
  }
  return CheckLinks(fields, skill);
}

}  // namespace skilld::authoring
