#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "authoring/json_parser.h"
#include "authoring/lint/checks.h"
#include "authoring/reader.h"
#include "authoring/sources/memory_volume.h"
#include "authoring/text.h"
#include "authoring/tree.h"
#include "proto/names.h"
#include "proto/status.h"

// What the readers promise for any input. A broken promise aborts.
namespace skilld::authoring {

inline std::string Bytes(const uint8_t* data, size_t size) { return {data, data + size}; }

inline void Require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", promise);
  std::abort();
}

inline void CheckRefusal(const absl::Status& status) {
  const std::string message = Message(status);
  Require(absl::IsInvalidArgument(status), "bad input is INVALID_ARGUMENT");
  Require(message.size() <= 2048 && Printable(message) == message, "a refusal is one short line");
}

inline void CheckPackage(Package package) {
  Warnings warnings;
  const absl::StatusOr<Definition> definition = InspectPackage(package, warnings);
  if (!definition.ok()) return CheckRefusal(definition.status());
  const v1::Skill& skill = definition->skill;
  Require(IsName(skill.name()), "the name is a name");
  Require(v1::Skill().ParseFromString(skill.SerializeAsString()), "all text is UTF-8");
  std::vector<std::string> texts = {skill.extra()};
  for (const v1::Step& step : skill.steps())
    texts.insert(texts.end(), {step.params(), step.extra()});
  for (const v1::TestCase& test : skill.test_cases()) texts.push_back(test.expected_params());
  for (const std::string& json : texts)
    Require(json.empty() || ParseJson(json, {}).ok(), "JSON is JSON");
  lint::Issues issues;
  lint::CheckWording(*definition, issues);
  lint::CheckSteps(*definition, lint::CheckSchemas(*definition, nullptr, issues), issues);
}

inline void CheckTree(const Site& root) {
  const Tree tree = FindPackagesIn(root);
  Require(!tree.packages.empty() || !tree.problems.empty(), "finding nothing is a problem");
  for (const absl::Status& problem : tree.problems) CheckRefusal(problem);
  for (const PackageSource& source : tree.packages) {
    Warnings warnings;
    absl::StatusOr<Package> package = LoadPackage(source, warnings);
    if (!package.ok()) return CheckRefusal(package.status());
    Require(v1::LibraryEntry().ParseFromString(package->entry.SerializeAsString()),
            "an entry can be sent");
    CheckPackage(*std::move(package));
  }
}

inline void CheckFiles(std::vector<File> files) {
  const auto volume = std::make_shared<MemoryVolume>();
  for (File& file : files) {
    volume->Add(file.path, {{.size = file.content.size()}, false, std::move(file.content)});
  }
  CheckTree({volume, std::string(MemoryVolume::kRoot), "lib"});
}

}  // namespace skilld::authoring
