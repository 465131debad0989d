#pragma once

#include "cli/command.h"

namespace skilld::cli {

Command InitCommand();
Command LintCommand();
Command PublishCommand();
Command ListCommand();
Command ShowCommand();
Command HistoryCommand();
Command PullCommand();
Command RolloutCommand();
Command PromoteCommand();
Command RollbackCommand();
Command ReleaseCommand();
Command DisableCommand();
Command EnableCommand();
Command StatusCommand();
Command ResolveCommand();

}  // namespace skilld::cli
