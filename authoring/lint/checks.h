#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "authoring/lint/rules.h"
#include "authoring/skill_files.h"
#include "authoring/sources/library.h"

// The rules that look at one skill alone.
namespace skilld::authoring::lint {

// What makes a model choose the skill badly, or leaves nobody to answer for it.
void CheckWording(const Definition& definition, Issues& issues);

// Checks the schemas, and the examples and test cases against them. Returns the names of the
// inputs. `library` may be null.
std::vector<std::string> CheckSchemas(const Definition& definition, const Library* library,
                                      Issues& issues);

void CheckSteps(const Definition& definition, std::vector<std::string> inputs, Issues& issues);

// Where a field is written, as far down `path` as that leads; else where the definition starts.
// Steps that the author's spelling has no place for, such as "properties", are passed over.
Place PlaceIn(const Definition& definition, std::string_view field,
              std::span<const std::string> path = {});

// "did you mean ...?", or empty if no candidate is close.
std::string Suggestion(std::string_view typed, std::span<const std::string> candidates);

}  // namespace skilld::authoring::lint
