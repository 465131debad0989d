#pragma once

#include <span>
#include <string>
#include <vector>

#include "authoring/diff/shape.h"

// What one schema lets through and another does not, leaving aside properties and items.
namespace skilld::authoring {

// Whether some value could have a type that both admit.
bool TypesOverlap(const Shape& a, const Shape& b);

// What `wide` admits and `narrow` does not: such as `type null`, or `"urgent", "low"`. Empty if
// their types and enums show nothing of the kind.
std::string ValuesLeftOut(std::span<const Shape> wide, std::span<const Shape> narrow);

// Each bound, pattern or format that `after` adds or tightens, as in "has a new maximum: 10".
std::vector<std::string> TighterBounds(const Shape& before, const Shape& after);

}  // namespace skilld::authoring
