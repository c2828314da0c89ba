#pragma once

// The subcommands that `ssfc` runs itself, a file each. main.cpp lists them.

#include "compiler/driver/command_line.h"

namespace ssf::driver {

int emit_command(CommandLine& line);
int check_command(CommandLine& line);
int build_command(CommandLine& line);
int new_command(CommandLine& line);
int import_command(CommandLine& line);
int screen_command(CommandLine& line);
int pack_command(CommandLine& line);
int strings_command(CommandLine& line);
int fmt_command(CommandLine& line);
int lsp_command(CommandLine& line);

}  // namespace ssf::driver
