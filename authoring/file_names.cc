#include "authoring/file_names.h"

#include <algorithm>

#include "authoring/text.h"

namespace skilld::authoring {
namespace {

constexpr std::string_view kTarGz = ".tar.gz";

}  // namespace

std::string_view BaseName(std::string_view path) {
  while (path.ends_with('/')) path.remove_suffix(1);
  return path.substr(path.rfind('/') + 1);
}

std::string Extension(std::string_view path) {
  const std::string name = Lower(BaseName(path));
  if (name.ends_with(kTarGz)) return std::string(kTarGz);
  return name.substr(std::min(name.size(), name.rfind('.')));
}

std::string_view Stem(std::string_view path) {
  std::string_view name = BaseName(path);
  if (IsYamlFile(name) || IsJsonFile(name) || IsArchiveFile(name)) {
    name.remove_suffix(Extension(name).size());
  }
  return name;
}

bool IsSkillMarkdown(std::string_view name) { return Lower(name) == "skill.md"; }

bool IsSkillYaml(std::string_view name) {
  return IsOneOf(Lower(name), {"skill.yaml", "skill.yml"});
}

bool IsDefinitionFile(std::string_view name) { return IsSkillMarkdown(name) || IsSkillYaml(name); }

bool IsYamlFile(std::string_view path) { return IsOneOf(Extension(path), {".yaml", ".yml"}); }

bool IsJsonFile(std::string_view path) {
  return IsOneOf(Extension(path), {".json", ".jsonl", ".ndjson"});
}

bool IsArchiveFile(std::string_view path) {
  return IsOneOf(Extension(path), {".zip", ".skill", kTarGz, ".tgz", ".tar"});
}

}  // namespace skilld::authoring
