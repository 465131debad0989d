#pragma once

#include <string>
#include <vector>

#include "authoring/field_map.h"
#include "authoring/node.h"
#include "skilld/v1/skill.pb.h"

// How a skill is carried out. In steps and rules an unquoted {name}, which YAML takes for a map, is
// the text "{name}".
namespace skilld::authoring {

// A list of maps, or of sentences, which become prompts.
Outcome ReadSteps(const NodePtr& value, v1::Skill& skill);

// One rule, or a list or map of them. A rule with parts of its own becomes JSON text.
std::vector<std::string> ReadRules(const NodePtr& value);

// A tool's name or a URL, as text or in a map.
Outcome ReadExecutor(const NodePtr& value, v1::Skill& skill);

}  // namespace skilld::authoring
