#include "server/log.h"

#include <sched.h>

#include <array>
#include <memory>
#include <string>

#include <google/protobuf/stubs/logging.h>
#include <grpc/support/log.h>
#include <nlohmann/json.hpp>
#include <spdlog/async.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace skilld::server {
namespace {

constexpr size_t kQueuedLines = 4096;

// Lines are written by a thread of their own, and the oldest dropped if stderr is not being read:
// a stuck log collector must not hold up a rollback.
struct Output {
  std::shared_ptr<spdlog::details::thread_pool> thread =
      std::make_shared<spdlog::details::thread_pool>(kQueuedLines, 1, [] {
        // So that waking it does not interrupt the call that logged.
        const sched_param unused{};
        sched_setscheduler(0, SCHED_BATCH, &unused);
      });
  std::shared_ptr<spdlog::logger> logger = std::make_shared<spdlog::async_logger>(
      "skilld", std::make_shared<spdlog::sinks::stderr_sink_mt>(), thread,
      spdlog::async_overflow_policy::overrun_oldest);
};

Output& TheOutput() {
  // Never destroyed: gRPC's threads may log while the process exits.
  static auto* const kOutput = new Output;
  return *kOutput;
}

spdlog::logger& Logger() { return *TheOutput().logger; }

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

void StopLogging() {
  Logger().set_level(spdlog::level::off);
  TheOutput().thread.reset();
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
