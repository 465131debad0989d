#pragma once

#include <string>
#include <string_view>

// What a file's name says about it, in any letter case. Paths have "/" between folders.
namespace skilld::authoring {

std::string_view BaseName(std::string_view path);

// In lower case and with its dot; empty if there is none.
std::string Extension(std::string_view path);

// The base name without the extension of a skill file or an archive.
std::string_view Stem(std::string_view path);

bool IsSkillMarkdown(std::string_view name);
bool IsSkillYaml(std::string_view name);

// Whether a file of this name makes its folder a package.
bool IsDefinitionFile(std::string_view name);

bool IsYamlFile(std::string_view path);
bool IsJsonFile(std::string_view path);  // JSON Lines too.
bool IsArchiveFile(std::string_view path);

}  // namespace skilld::authoring
