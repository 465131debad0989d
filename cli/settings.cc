#include "cli/settings.h"

#include <absl/strings/numbers.h>
#include <absl/time/time.h>

#include "cli/text.h"
#include "proto/names.h"

namespace skilld::cli {
namespace {

// Blames the flag or its variable, whichever the value came from.
absl::Status BadValue(const Arguments& arguments, const Flag& flag, std::string_view expected) {
  return UsageError("{} is {}, which is not {}", arguments.Has(flag) ? flag.name : flag.variable,
                    Quote(arguments.Value(flag)), expected);
}

absl::StatusOr<std::string> ReadName(const Arguments& arguments, const Flag& flag) {
  std::string name = arguments.Value(flag);
  if (name.empty() || IsName(name)) return name;
  return BadValue(arguments, flag, R"(a name of letters, digits, "_", "." and "-")");
}

absl::Status ReadServer(const Arguments& arguments, Settings& settings) {
  const std::string text = arguments.Value(kAddressFlag);
  const auto address = client::Address::Parse(text.empty() ? client::kDefaultAddress : text);
  if (!address.ok()) return BadValue(arguments, kAddressFlag, "HOST:PORT");
  settings.address = *address;
  settings.token_file = arguments.Value(kTokenFileFlag);
  const std::string plaintext = arguments.Value(kPlaintextFlag);
  if (!plaintext.empty() && !absl::SimpleAtob(plaintext, &settings.allow_plaintext)) {
    return BadValue(arguments, kPlaintextFlag, "true or false");
  }
  return absl::OkStatus();
}

absl::Status ReadTimeout(const Arguments& arguments, Settings& settings) {
  if (!arguments.Has(kTimeoutFlag)) return absl::OkStatus();
  absl::Duration timeout;
  if (!absl::ParseDuration(arguments.Value(kTimeoutFlag), &timeout) ||
      timeout < absl::Milliseconds(1) || timeout > absl::Hours(24)) {
    return BadValue(arguments, kTimeoutFlag, "a duration from 1ms to 24h, such as 30s");
  }
  settings.call_timeout = settings.transfer_timeout = absl::ToChronoMilliseconds(timeout);
  return absl::OkStatus();
}

// The namespace and environment are repeated even if they came from variables, because a command
// is often pasted into someone else's shell.
std::string FlagsToRepeat(const Arguments& arguments, const Settings& settings) {
  std::string flags;
  if (!settings.namespace_name.empty()) flags += " -n " + settings.namespace_name;
  if (!settings.environment.empty()) flags += " -e " + settings.environment;
  for (const Flag& flag : {kAddressFlag, kTokenFileFlag, kPlaintextFlag}) {
    if (!arguments.Has(flag)) continue;
    flags += fmt::format(" {}", flag.name);
    if (!flag.value.empty()) flags += " " + ShellQuote(arguments.Value(flag));
  }
  return flags;
}

}  // namespace

absl::StatusOr<Settings> Settings::From(const Arguments& arguments, bool allow_sarif) {
  Settings settings;
  ASSIGN_OR_RETURN(settings.namespace_name, ReadName(arguments, kNamespaceFlag));
  ASSIGN_OR_RETURN(settings.environment, ReadName(arguments, kEnvironmentFlag));
  const std::string output = arguments.Value(kOutputFlag);
  settings.json = output == "json";
  settings.sarif = allow_sarif && output == "sarif";
  if (!settings.json && !settings.sarif && !output.empty() && output != "text") {
    return BadValue(arguments, kOutputFlag, allow_sarif ? "text, json or sarif" : "text or json");
  }
  RETURN_IF_ERROR(ReadServer(arguments, settings));
  RETURN_IF_ERROR(ReadTimeout(arguments, settings));
  settings.flags_to_repeat = FlagsToRepeat(arguments, settings);
  return settings;
}

}  // namespace skilld::cli
