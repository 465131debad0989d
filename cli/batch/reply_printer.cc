#include "cli/batch/reply_printer.h"

#include "cli/json.h"
#include "proto/limits.h"
#include "proto/status.h"

namespace skilld::cli {
namespace {

constexpr size_t kCacheBytes = 64 * limits::kMiB;
constexpr size_t kEntryOverheadBytes = 128;

// No string value can hold this, since its quotes would be escaped there.
constexpr std::string_view kOpenSkills = R"("skills":[)";
constexpr std::string_view kEmptySkill = "{}";

}  // namespace

absl::StatusOr<std::string_view> ReplyPrinter::Cache::Json(
    const google::protobuf::Message& message) {
  message.SerializeToString(&key_);
  if (const auto known = json_.find(key_); known != json_.end()) return known->second;
  ASSIGN_OR_RETURN(std::string json, ToJson(message));
  if (bytes_ > kCacheBytes) {
    json_.clear();
    bytes_ = 0;
  }
  bytes_ += key_.size() + json.size() + kEntryOverheadBytes;
  return json_.emplace(key_, std::move(json)).first->second;
}

absl::Status ReplyPrinter::Append(v1::ResolveResponse& reply, std::string& out) {
  joined_.clear();
  for (const v1::Skill& skill : reply.skills()) {
    ASSIGN_OR_RETURN(const std::string_view json, skills_.Json(skill));
    if (!joined_.empty()) joined_ += ',';
    joined_ += json;
  }
  // One empty skill marks the place of them all.
  reply.clear_skills();
  if (!joined_.empty()) reply.add_skills();
  ASSIGN_OR_RETURN(const std::string_view frame, frames_.Json(reply));
  if (joined_.empty()) {
    out += frame;
  } else {
    const size_t place = frame.find(kOpenSkills) + kOpenSkills.size();
    out.append(frame, 0, place).append(joined_).append(frame, place + kEmptySkill.size());
  }
  return absl::OkStatus();
}

}  // namespace skilld::cli
