#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "authoring/findings.h"
#include "authoring/node.h"
#include "authoring/source.h"
#include "skilld/v1/skill.pb.h"

// Test cases, in YAML or as the rows of a table.
namespace skilld::authoring {

struct Case {
  v1::TestCase test;
  Origin origin;
};

// What a key or a column heading, in English or Chinese, holds.
enum class CasePart { kNone, kInput, kSkill, kParams, kBehaviour, kShouldCall, kNotSkill };
CasePart CasePartOf(std::string_view key);

// A case that does not say which skill it is about is about `own_name`, which is empty in a
// library's file. One with no input draws a warning.
std::optional<Case> ReadCase(const Node& map, std::string_view file, std::string_view own_name,
                             Warnings& warnings);

// Reads a list of cases, perhaps under `cases` or `tests`; nothing if `node` is no such list.
std::optional<std::vector<Case>> ReadCases(const Node& node, std::string_view file,
                                           std::string_view own_name, Warnings& warnings);

}  // namespace skilld::authoring
