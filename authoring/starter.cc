#include "authoring/starter.h"

#include <fmt/format.h>

#include "authoring/json.h"

namespace skilld::authoring {
namespace {

constexpr const char* kFields = R"(name: {}
# A model chooses a skill by the next three fields. Keep the quotes around your text.
description: {}
when_to_use: "Name the requests that it is for, in the words that people use."
when_not_to_use: "Name the requests that sound alike but need something else."
# The person or team to ask about it.
owner: {}
examples:
  - "A request that should use this skill"
negative_examples:
  - "A request that sounds alike but should not"
)";

constexpr const char* kParameters =
    R"(# What the model passes in. Types are string, number, integer, boolean, array and object.
input_schema:
  type: object
  properties:
    topic:
      type: string
      description: "Say what to put here, with an example."
  required: [topic]
  additionalProperties: false
)";

constexpr const char* kInstructions = R"(
Write here what the agent should do once it has chosen this skill.

1. What to do first, and what to ask the user if something is missing.
2. What to do next.
3. What the answer should look like.
)";

std::string Quoted(std::string text) { return ToJson(*Node::Text(std::move(text))); }

}  // namespace

// There is no version, so that each publish takes the next one by itself.
File StarterFile(const Starter& starter) {
  const std::string description =
      starter.description.empty() ? fmt::format("Say in one sentence what {} does.", starter.name)
                                  : starter.description;
  const std::string fields =
      fmt::format(kFields, Quoted(starter.name), Quoted(description), Quoted(starter.owner));
  if (starter.with_parameters) return {"skill.yaml", fields + kParameters};
  return {"SKILL.md", fmt::format("---\n{}---\n{}", fields, kInstructions)};
}

}  // namespace skilld::authoring
