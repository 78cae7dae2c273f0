#pragma once

#include "app/cli/context.h"

namespace diorama::cli {

// Each gives its exit status.

// file_commands.cpp
int newCommand(Context& context);
int importCommand(Context& context);
int assembleCommand(Context& context);
int disassembleCommand(Context& context);
int convertCommand(Context& context);

// export_command.cpp
int exportCommand(Context& context);

// tmx2snes_command.cpp
int tmx2snesCommand(Context& context);

// inspect_commands.cpp
int listCommand(Context& context);
int typesCommand(Context& context);

// check_command.cpp
int checkCommand(Context& context);

// checkout_commands.cpp
int levelsCommand(Context& context);
int coverageCommand(Context& context);

// edit_command.cpp
int editCommand(Context& context);

// play_commands.cpp
int runCommand(Context& context);
int testCommand(Context& context);

// exec_command.cpp
int execCommand(Context& context);

} // namespace diorama::cli
