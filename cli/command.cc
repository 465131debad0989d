#include "cli/command.h"

#include "cli/commands/commands.h"

namespace skilld::cli {

std::span<const Command> Commands() {
  static const Command kCommands[] = {
      InitCommand(),    LintCommand(),     PublishCommand(), ApplyCommand(),   DiffCommand(),
      ListCommand(),    ShowCommand(),     HistoryCommand(), PullCommand(),    RolloutCommand(),
      PromoteCommand(), RollbackCommand(), ReleaseCommand(), DisableCommand(), DeprecateCommand(),
      EnableCommand(),  PurgeCommand(),    StatusCommand(),  ResolveCommand(),
  };
  return kCommands;
}

}  // namespace skilld::cli
