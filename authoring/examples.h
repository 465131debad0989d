#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "authoring/node.h"
#include "skilld/v1/skill.pb.h"

namespace skilld::authoring {

struct Examples {
  std::vector<v1::Example> list;
  bool complete = true;  // False if the author wrote more than v1::Example has fields for.
};

// Reads a list of requests or of maps with an `input`, or `positive` and `negative` lists of those.
// Returns nothing for any other shape.
std::optional<Examples> ReadExamples(const Node& node, bool negative);

// Reads an examples.md: list items, or lines labelled "Input:" with their "Thinking:" and "Call:".
// Those under a heading such as "Negative examples" are negative.
std::vector<v1::Example> ReadExamplesPage(std::string_view markdown);

}  // namespace skilld::authoring
