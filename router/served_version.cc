#include "router/served_version.h"

namespace skilld::router {

// Protobuf writes fields in the order of their numbers, and each view adds higher numbers.
ServedVersion::ServedVersion(v1::Skill skill) : version_(skill.version()), labels_(skill) {
  for (const v1::Dependency& dependency : skill.dependencies()) {
    dependencies_.push_back(dependency.name());
  }
  skill.clear_test_cases();
  skill.clear_changelog();
  bytes_ = skill.SerializeAsString();

  skill.clear_steps();
  skill.clear_decision_rules();
  skill.clear_validation_rules();
  skill.clear_fallback_rules();
  skill.clear_instructions();
  skill.clear_extra();
  definition_size_ = skill.ByteSizeLong();

  v1::Skill summary;
  summary.set_name(skill.name());
  summary.set_version(skill.version());
  summary.set_digest(skill.digest());
  summary.set_description(skill.description());
  summary_size_ = summary.ByteSizeLong();
}

}  // namespace skilld::router
