#pragma once

#include "cli/command.h"

namespace skilld::cli {

Command InitCommand();
Command LintCommand();
Command PublishCommand();
Command ApplyCommand();
Command DiffCommand();
Command ListCommand();
Command ShowCommand();
Command HistoryCommand();
Command PullCommand();
Command RolloutCommand();
Command PromoteCommand();
Command RollbackCommand();
Command ReleaseCommand();
Command DisableCommand();
Command DeprecateCommand();
Command EnableCommand();
Command PurgeCommand();
Command StatusCommand();
Command ResolveCommand();

}  // namespace skilld::cli
