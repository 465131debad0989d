#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "authoring/cases.h"
#include "authoring/lint/lookalikes.h"
#include "authoring/lint/rules.h"
#include "authoring/skill_files.h"

namespace skilld::authoring::lint {

// The rules that compare skills with each other. It keeps little of each, so a library need not fit
// in memory.
class Links {
 public:
  void AddSkill(const Definition& definition, Issues& issues);
  void AddCase(const v1::TestCase& test, const Origin& origin);

  // A skill that is in the library, but is not being checked or cannot be read.
  void AddName(const std::string& name);

  // Whether the rest of the library could change the verdict.
  bool NamesOtherSkills() const;

  // Unless the library is `whole`, a component that is missing may just be out of sight.
  void Check(bool whole, Issues& issues) const;

 private:
  enum class Role { kComponent, kRequired, kReplaced, kMentioned, kUnranged };

  struct Link {
    Role role;
    std::string name;
    Origin origin;
    std::string range;
  };

  struct Skill {
    std::string name;
    std::string version;
    Origin origin;
    std::vector<size_t> needs;  // In `links_`.
  };

  static constexpr size_t kUnread = SIZE_MAX;

  void AddLinks(const Definition& definition);
  void CheckLink(const Link& link, size_t target, Issues& issues) const;
  void CheckCycles(Issues& issues) const;
  std::span<const size_t> NeedsOf(const std::string& name) const;

  std::vector<Skill> skills_;
  std::vector<Link> links_;
  absl::flat_hash_map<std::string, size_t> by_name_;  // In `skills_`, or kUnread.
  Lookalikes descriptions_;
};

}  // namespace skilld::authoring::lint
