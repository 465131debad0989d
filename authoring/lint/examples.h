#pragma once

#include <span>
#include <string>

#include "authoring/lint/rules.h"
#include "authoring/skill_files.h"
#include "authoring/sources/library.h"
#include "schema/schema.h"

namespace skilld::authoring::lint {

// Checks the calls in examples, and the parameters that test cases expect, against the input
// schema, whose parameters are `names`. `library` may be null.
void CheckExamples(const Definition& definition, const Library* library,
                   const schema::Schema& input, std::span<const std::string> names, Issues& issues);

}  // namespace skilld::authoring::lint
