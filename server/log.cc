#include "server/log.h"

#include <array>
#include <memory>
#include <string>

#include <google/protobuf/stubs/logging.h>
#include <grpc/support/log.h>
#include <nlohmann/json.hpp>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace skilld::server {
namespace {

spdlog::logger& Logger() {
  // Never destroyed: gRPC's threads may log while the process exits.
  static auto* const kLogger =
      new spdlog::logger("skilld", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  return *kLogger;
}

spdlog::level::level_enum ToSpdlog(Level level) {
  constexpr std::array kLevels = {spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                  spdlog::level::err};
  return kLevels[static_cast<size_t>(level)];
}

}  // namespace

void StartLogging(Level lowest) {
  Logger().set_level(ToSpdlog(lowest));
  Logger().set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v)",
                       spdlog::pattern_time_type::utc);
  gpr_set_log_function(
      [](gpr_log_func_args* entry) { Log(Level::kDebug, entry->message, {{"library", "grpc"}}); });
  google::protobuf::SetLogHandler(
      [](google::protobuf::LogLevel level, const char*, int, const std::string& message) {
        Log(level == google::protobuf::LOGLEVEL_FATAL ? Level::kError : Level::kDebug, message,
            {{"library", "protobuf"}});
      });
}

void Log(Level level, std::string_view message, std::initializer_list<LogField> fields) {
  if (!Logger().should_log(ToSpdlog(level))) return;
  nlohmann::ordered_json line = {{"message", message}};
  for (const auto& [name, value] : fields) {
    if (value == LogField::second_type("")) continue;
    std::visit([&, name = name](const auto& item) { line[std::string(name)] = item; }, value);
  }
  // ASCII only, so that a caller's text cannot drive the terminal of whoever reads the log.
  const std::string text =
      line.dump(-1, ' ', /*ensure_ascii=*/true, nlohmann::json::error_handler_t::replace);
  // The pattern has opened the object.
  Logger().log(ToSpdlog(level), text.substr(1));
}

}  // namespace skilld::server
