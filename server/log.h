#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <utility>
#include <variant>

// One JSON object a line on stderr. Thread-safe, and never waits for the reader.
namespace skilld::server {

enum class Level : uint8_t { kDebug, kInfo, kWarning, kError };

using LogField = std::pair<std::string_view, std::variant<std::string_view, uint64_t>>;

// Also takes over what gRPC and Protobuf would print, as debug lines.
void StartLogging(Level lowest);

// Waits until every line has been written, and drops any later ones.
void StopLogging();

// Fields with empty text are left out.
void Log(Level level, std::string_view message, std::initializer_list<LogField> fields = {});

}  // namespace skilld::server
