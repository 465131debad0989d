#include "cli/command.h"

#include "cli/commands/commands.h"

namespace skilld::cli {

std::span<const Command> Commands() {
  static const Command kCommands[] = {
      InitCommand(),    LintCommand(),    PublishCommand(), ListCommand(),    ShowCommand(),
      HistoryCommand(), PullCommand(),    RolloutCommand(), PromoteCommand(), RollbackCommand(),
      ReleaseCommand(), DisableCommand(), EnableCommand(),  StatusCommand(),  ResolveCommand(),
  };
  return kCommands;
}

}  // namespace skilld::cli
