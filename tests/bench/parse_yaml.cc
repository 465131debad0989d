// The baseline for lint: reads every skill file under a folder and parses its YAML, and nothing
// more.

#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>

#include <yaml-cpp/yaml.h>

namespace {

std::string Read(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return std::move(text).str();
}

std::string FrontMatter(const std::string& markdown) {
  return markdown.starts_with("---") ? markdown.substr(0, markdown.find("\n---")) : "";
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: parse_yaml FOLDER\n";
    return 2;
  }
  size_t files = 0;
  size_t fields = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(argv[1])) {
    const std::filesystem::path& path = entry.path();
    const bool markdown = path.filename() == "SKILL.md";
    if (!markdown && path.extension() != ".yaml" && path.extension() != ".yml") continue;
    try {
      fields += YAML::Load(markdown ? FrontMatter(Read(path)) : Read(path)).size();
    } catch (const YAML::Exception& error) {
      std::cerr << path.native() << ": " << error.what() << '\n';
      return 1;
    }
    ++files;
  }
  std::cout << files << " files, " << fields << " fields\n";
}
