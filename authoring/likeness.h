#pragma once

#include <string>
#include <string_view>

#include "authoring/package.h"

// Telling a skill's YAML or JSON from the other files of a repository, by its keys alone, so that a
// broken skill is still known for one.
namespace skilld::authoring {

enum class Likeness {
  kForeign,  // Some other known kind of file, such as a CI workflow.
  kNone,
  kFaint,  // A name and a description, among keys that skills do not have.
  kClose,  // A name and a description, and little else.
  kSkill,
};

// What has been seen of one definition.
class Traits {
 public:
  // A key at the top or under `meta`, and its value if that is text.
  void AddField(std::string_view key, std::string_view value = "");

  // A key, or a line, from within the input schema.
  void AddSchemaText(std::string_view text);

  const std::string& name() const { return name_; }
  bool has_name() const { return has_name_; }
  bool has_schema() const { return has_schema_; }

  // `file` is the path of the file that holds it.
  Likeness Judge(std::string_view file) const;

 private:
  std::string name_;
  bool has_name_ = false;
  bool has_description_ = false;
  bool has_schema_ = false;
  bool has_meta_ = false;
  bool has_steps_ = false;
  bool schema_has_types_ = false;
  bool schema_has_properties_ = false;
  bool skills_only_ = false;  // Has a field that nothing else has.
  bool api_or_resource_ = false;
  bool foreign_ = false;
  int unknown_ = 0;
};

bool IsSchemaKey(std::string_view key);

// The traits of YAML or JSON text that need not be valid.
Traits SkimText(std::string_view bytes);

// The name of a package's skill, at a glance: it may be broken, and is not parsed.
std::string LikelyName(const Package& package);

}  // namespace skilld::authoring
