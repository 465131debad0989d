#include "cli/help.h"

#include <absl/strings/str_replace.h>

#include "cli/parser.h"
#include "cli/settings.h"
#include "cli/table.h"

namespace skilld::cli {
namespace {

constexpr size_t kIndent = 2;

void PrintHeading(Console& console, std::string_view heading) {
  console.Print();
  console.Print(heading, Tone::kStrong);
}

std::string Spelling(const Flag& flag) {
  std::string spelling;
  if (!flag.aliases.empty()) {
    spelling = absl::StrReplaceAll(fmt::format("{},", flag.aliases), {{",", ", "}});
  }
  return fmt::format("{}{} {}", spelling, flag.name, flag.value);
}

void PrintFlags(Console& console, std::string_view heading, std::span<const Flag> flags) {
  if (flags.empty()) return;
  Fields fields(kIndent);
  for (const Flag& flag : flags) {
    fields.Add(Spelling(flag), flag.variable.empty()
                                   ? std::string(flag.help)
                                   : fmt::format("{} [{}]", flag.help, flag.variable));
  }
  PrintHeading(console, heading);
  fields.Print(console);
}

void PrintExamples(Console& console, const std::vector<std::string_view>& examples) {
  PrintHeading(console, "EXAMPLES");
  for (const std::string_view example : examples) {
    console.Print(fmt::format("  skillctl {}", example));
  }
}

void PrintProgramHelp(Console& console) {
  console.Print("Publish agent skills, roll them out in stages, and roll them back.");
  PrintHeading(console, "USAGE");
  console.Print("  skillctl COMMAND [flags]");
  PrintHeading(console, "COMMANDS");
  Fields commands(kIndent);
  for (const Command& command : Commands()) commands.Add(command.name, command.summary);
  commands.Print(console);
  PrintFlags(console, "FLAGS", std::vector{kHelpFlag, kProgramVersionFlag});
  PrintFlags(console, "GLOBAL FLAGS", kGlobalFlags);
  PrintExamples(console, {"publish skills/ --release", "rollout send-email@1.1.0",
                          "status send-email --watch", "rollback send-email", "rollback --help"});
  PrintHeading(console, "TOKEN");
  console.Print("  From --token-file, else SKILLD_TOKEN, else a local server's admin.token.");
}

void PrintCommandHelp(Console& console, const Command& command) {
  console.Print(fmt::format("{}.", command.summary));
  if (!command.details.empty()) console.PrintBlock(fmt::format("\n{}", command.details));
  PrintHeading(console, "USAGE");
  console.Print(fmt::format("  skillctl {} {}{}[flags]", command.name, command.operands.usage,
                            command.operands.usage.empty() ? "" : " "));
  PrintFlags(console, "FLAGS", command.flags);
  PrintFlags(console, "GLOBAL FLAGS", kGlobalFlags);
  PrintExamples(console, command.examples);
}

}  // namespace

void PrintHelp(Console& console, const Command* command) {
  if (command == nullptr) {
    PrintProgramHelp(console);
  } else {
    PrintCommandHelp(console, *command);
  }
}

}  // namespace skilld::cli
