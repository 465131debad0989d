#pragma once

#include <absl/status/status.h>

#include "authoring/field_map.h"
#include "authoring/findings.h"
#include "authoring/package.h"
#include "skilld/v1/skill.pb.h"

// What a library says about a package. It may come from any caller, so none of it is trusted.
namespace skilld::authoring {

// Fills in the name, version, owner and group where the skill's own file gives none. Where the two
// disagree the file wins, with a warning: it is what gets stored, and what a reader will see.
void ApplyEntryFields(const v1::LibraryEntry& entry, const FieldMap& fields, v1::Skill& skill,
                      Warnings& warnings);

absl::Status AddEntryCases(const Package& package, v1::Skill& skill);

}  // namespace skilld::authoring
