#pragma once

#include <string>
#include <vector>

#include "skilld/v1/skill.pb.h"

namespace skilld::authoring {

struct File {
  std::string path;  // Relative to the package's root, with "/" between folders.
  std::string content;
  bool executable = false;
};

// The files of one skill, as the author saved them.
struct Package {
  // The folder, archive or single file as the author knows it; for one declaration of several,
  // "FILE:LINE". Messages quote it, and its last part names a skill that gives no name.
  std::string location;
  std::vector<File> files;
  v1::LibraryEntry entry;  // Empty unless a library lists the package.
};

}  // namespace skilld::authoring
