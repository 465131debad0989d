#include "cli/parser.h"

#include <algorithm>

#include <CLI/CLI.hpp>

#include "cli/settings.h"
#include "cli/text.h"
#include "proto/names.h"

namespace skilld::cli {
namespace {

using Words = std::vector<std::string>;

enum class Reach { kUpToCommand, kAllWords };

std::vector<Flag> WithCommonFlags(std::vector<Flag> flags) {
  flags.insert(flags.end(), std::begin(kGlobalFlags), std::end(kGlobalFlags));
  flags.push_back(kHelpFlag);
  return flags;
}

void Declare(CLI::App& app, const Flag& flag, Arguments& arguments) {
  const std::string names =
      flag.aliases.empty() ? std::string(flag.name) : fmt::format("{},{}", flag.name, flag.aliases);
  const auto store = [&](const std::string& value) { arguments.flags[flag.name].push_back(value); };
  if (flag.value.empty()) {
    app.add_flag_callback(names, [store] { store("true"); })->disable_flag_override();
    return;
  }
  app.add_option_function<std::string>(names, store)
      ->trigger_on_parse()
      ->type_name(std::string(flag.value))
      ->check([&flag](const std::string& value) {
        return value.empty() && !flag.may_be_empty ? "the value is empty" : "";
      });
}

// Moves the known flags from `words` to `arguments`.
absl::Status TakeFlags(const std::vector<Flag>& flags, Reach reach, Words& words,
                       Arguments& arguments) {
  try {
    CLI::App app;
    app.set_help_flag();
    app.allow_extras()->prefix_command(reach == Reach::kUpToCommand);
    for (const Flag& flag : flags) Declare(app, flag, arguments);
    app.parse(Words(words.rbegin(), words.rend()));
    words = app.remaining();
    return absl::OkStatus();
  } catch (const CLI::Error& error) {
    return UsageError("{}", error.what());
  }
}

absl::Status Unknown(std::string_view kind, std::string_view typed, const Words& known) {
  const std::string nearest = Nearest(typed, known);
  return UsageError("unknown {} {}{}", kind, Quote(typed),
                    nearest.empty() ? "" : fmt::format("; did you mean {}?", nearest));
}

bool LooksLikeFlag(std::string_view word) { return word.size() > 1 && word.starts_with('-'); }

absl::Status UnknownFlag(std::string_view word, const std::vector<Flag>& flags) {
  Words known;
  for (const Flag& flag : flags) known.emplace_back(flag.name);
  // Only the name is repeated: the value could be a token.
  return Unknown("flag", word.substr(0, word.find('=')), known);
}

absl::StatusOr<const Command*> FindCommand(std::string_view name) {
  Words known;
  for (const Command& command : Commands()) {
    if (command.name == name) return &command;
    known.emplace_back(command.name);
  }
  return Unknown("command", name, known);
}

absl::Status CheckOperands(const Command& command, const Words& operands) {
  if (operands.size() < command.operands.least) {
    return UsageError("{} needs {}", command.name, command.operands.usage);
  }
  if (operands.size() > command.operands.most) {
    return UsageError("unexpected argument {}", Quote(operands[command.operands.most]));
  }
  if (std::ranges::any_of(operands, &std::string::empty)) return UsageError("an argument is empty");
  return absl::OkStatus();
}

absl::Status ParseAfterCommand(Words words, Invocation& invocation) {
  const std::vector<Flag> flags = WithCommonFlags(invocation.command->flags);
  RETURN_IF_ERROR(TakeFlags(flags, Reach::kAllWords, words, invocation.arguments));
  if (invocation.arguments.Has(kHelpFlag)) {
    invocation.action = Invocation::Action::kShowHelp;
    return absl::OkStatus();
  }
  const auto end_of_flags = std::ranges::find(words, "--");
  const auto unknown = std::find_if(words.begin(), end_of_flags, LooksLikeFlag);
  if (unknown != end_of_flags) return UnknownFlag(*unknown, flags);
  if (end_of_flags != words.end()) words.erase(end_of_flags);
  invocation.arguments.operands = std::move(words);
  return CheckOperands(*invocation.command, invocation.arguments.operands);
}

}  // namespace

absl::Status Parse(Words words, Invocation& invocation) {
  if (const auto bad = std::ranges::find_if_not(words, IsUtf8); bad != words.end()) {
    return UsageError("argument {} is not UTF-8 text", bad - words.begin() + 1);
  }
  const std::vector<Flag> flags = WithCommonFlags({kProgramVersionFlag});
  RETURN_IF_ERROR(TakeFlags(flags, Reach::kUpToCommand, words, invocation.arguments));
  if (invocation.arguments.Has(kProgramVersionFlag)) {
    invocation.action = Invocation::Action::kShowVersion;
    return absl::OkStatus();
  }
  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    invocation.arguments.flags[kHelpFlag.name] = {"true"};
  }
  if (words.empty()) {
    invocation.action = Invocation::Action::kShowHelp;
    return absl::OkStatus();
  }
  if (LooksLikeFlag(words.front())) {
    return UsageError("{}\n  a command's own flags go after the command",
                      Message(UnknownFlag(words.front(), flags)));
  }
  ASSIGN_OR_RETURN(invocation.command, FindCommand(words.front()));
  return ParseAfterCommand({words.begin() + 1, words.end()}, invocation);
}

}  // namespace skilld::cli
