#pragma once

// The subcommands that play a story, a file each. main.cpp lists them, and so does that of `ssfc`.

#include "compiler/driver/command_line.h"

namespace ssf::driver {

int explore_command(CommandLine& line);
int graph_command(CommandLine& line);
int run_command(CommandLine& line);
int replay_command(CommandLine& line);
int saves_command(CommandLine& line);
int test_command(CommandLine& line);
int layout_command(CommandLine& line);

}  // namespace ssf::driver
