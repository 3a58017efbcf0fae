// The commands that run a program. Each takes the program's command from what follows `--`.
#pragma once

#include "commands/arguments.h"
#include "report/outcome.h"

namespace hipshift {

/// These two give the exit code.
Expected<int> simulate(const Arguments &arguments);
Expected<int> record(const Arguments &arguments);

Expected<Outcome> verify(const Arguments &arguments);

} // namespace hipshift
