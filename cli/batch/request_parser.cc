#include "cli/batch/request_parser.h"

#include <absl/strings/ascii.h>
#include <absl/strings/strip.h>
#include <google/protobuf/util/json_util.h>
#include <nlohmann/json.hpp>

#include "cli/text.h"
#include "proto/status.h"

namespace skilld::cli {
namespace {

// Protobuf's parser spends longer on a line than the server does on its request. This reads the
// usual line, an object of strings and a list of names, and stops at anything else.
class PlainRequestReader final : public nlohmann::json::json_sax_t {
 public:
  explicit PlainRequestReader(v1::ResolveRequest& request) : request_(request) {}

  bool start_object(size_t /*size*/) override { return !std::exchange(in_object_, true); }
  bool end_object() override { return true; }

  bool key(std::string& key) override {
    key_ = key;
    return true;
  }

  bool start_array(size_t /*size*/) override {
    return key_ == "skills" && !std::exchange(in_skills_, true);
  }

  bool end_array() override { return std::exchange(in_skills_, false); }

  bool string(std::string& value) override {
    if (v1::View view{}; key_ == "view" && v1::View_Parse(value, &view)) {
      request_.set_view(view);
      return true;
    }
    std::string* field = StringField();
    if (field != nullptr) *field = value;
    return field != nullptr;
  }

  bool null() override { return false; }
  bool boolean(bool /*value*/) override { return false; }
  bool number_integer(number_integer_t /*value*/) override { return false; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return false; }
  bool number_float(number_float_t /*value*/, const std::string& /*text*/) override {
    return false;
  }
  bool binary(binary_t& /*value*/) override { return false; }
  bool parse_error(size_t /*offset*/, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    return false;
  }

 private:
  std::string* StringField() {
    const std::string_view key = key_;
    if (in_skills_) return request_.add_skills();
    if (key == "userId" || key == "user_id") return request_.mutable_user_id();
    if (key == "sessionId" || key == "session_id") return request_.mutable_session_id();
    if (key == "namespace") return request_.mutable_namespace_();
    if (key == "environment") return request_.mutable_environment();
    return nullptr;
  }

  v1::ResolveRequest& request_;
  std::string key_;
  bool in_object_ = false;
  bool in_skills_ = false;
};

// Protobuf's message may go on to draw a pointer under the text.
std::string Cause(const std::string& message) {
  const std::string line = message.substr(0, message.find('\n'));
  return Excerpt(std::string(absl::StripAsciiWhitespace(absl::StripPrefix(line, ":"))));
}

}  // namespace

absl::Status ParseRequest(std::string_view json, v1::ResolveRequest& request) {
  // nlohmann takes a NUL for the end of its input.
  const bool has_nul = json.find('\0') != std::string_view::npos;
  PlainRequestReader reader(request);
  if (!has_nul && nlohmann::json::sax_parse(json, &reader)) return absl::OkStatus();
  if (has_nul || !IsUtf8(json)) return Error(Code::kInvalidArgument, "the line is not UTF-8 text");
  request.Clear();
  const auto status = google::protobuf::util::JsonStringToMessage(std::string(json), &request);
  if (status.ok()) return absl::OkStatus();
  return Error(Code::kInvalidArgument, "not a JSON ResolveRequest: {}",
               Cause(status.message().ToString()));
}

}  // namespace skilld::cli
