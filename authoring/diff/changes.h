#pragma once

#include <span>
#include <string>
#include <vector>

#include "authoring/diff/diff.pb.h"
#include "authoring/package.h"
#include "skilld/v1/skill.pb.h"

// What differs between two versions of a skill. All of it is pure.
namespace skilld::authoring {

// A field of a definition as people read it. `text` is empty if the field is not set.
struct FieldText {
  std::string name;
  std::string text;
};

// Both lists have the same fields in the same order.
void CompareFields(std::span<const FieldText> before, std::span<const FieldText> after,
                   diff::SkillDiff& diff);

// Files that are the same in both versions may be left out of both lists.
void CompareFiles(std::span<const File> before, std::span<const File> after, diff::SkillDiff& diff);

// Whether files differ, and all of them in nothing but line ends. A publish stores no such change.
bool OnlyLineEndsDiffer(const diff::SkillDiff& diff);

// Adds the breaking changes, and `needs_version` if the number of `after` hides them.
void CompareSchemas(const v1::Skill& before, const v1::Skill& after, diff::SkillDiff& diff);

}  // namespace skilld::authoring
