#include "cli/version_name.h"

#include "proto/names.h"

namespace skilld::cli {

absl::StatusOr<v1::VersionName> ParseVersionName(const std::string& operand) {
  if (operand.starts_with('@') || operand.ends_with('@')) {
    return UsageError("{} is not NAME@VERSION, such as send-email@1.2.0", Quote(operand));
  }
  const size_t at = operand.find('@');
  v1::VersionName parsed;
  parsed.set_name(operand.substr(0, at));
  if (at != std::string::npos) parsed.set_version(operand.substr(at + 1));
  return parsed;
}

absl::StatusOr<v1::VersionName> RequireVersionName(const Session& session,
                                                   const std::string& operand) {
  ASSIGN_OR_RETURN(v1::VersionName parsed, ParseVersionName(operand));
  if (!parsed.version().empty()) return parsed;
  return UsageError("{} needs a version, as in {}@1.2.0\n  its versions: {}", Quote(operand),
                    operand, session.Suggest("history", operand));
}

absl::StatusOr<v1::GetSkillResponse> GetSkill(Session& session, const std::string& operand) {
  ASSIGN_OR_RETURN(const v1::VersionName wanted, ParseVersionName(operand));
  auto request = session.NewRequest<v1::GetSkillRequest>();
  request.set_name(wanted.name());
  request.set_version(wanted.version());
  v1::GetSkillResponse response;
  RETURN_IF_ERROR(session.Call(&Registry::GetSkill, request, response));
  return response;
}

}  // namespace skilld::cli
