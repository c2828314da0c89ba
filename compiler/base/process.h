#pragma once

// Other programs. No shell is involved, so an argument is only ever text.
// Each throws std::runtime_error if the program cannot be started.

#include <filesystem>
#include <string>
#include <vector>

namespace ssf {

// The program, then its arguments. A program with no `/` is looked for on the PATH.
using Invocation = std::vector<std::string>;

struct Finished {
    int status = 0;      // 128 plus the signal's number if one ended it.
    std::string output;  // Standard output and standard error together.
};

// Runs a program with that file as its input, or with none, and waits for it.
Finished run_program(const Invocation& arguments, const std::filesystem::path& input = {});

// Goes on as another program, with the same streams.
[[noreturn]] void become_program(const Invocation& arguments);

bool errors_go_to_terminal();

// The running executable, with links resolved.
std::filesystem::path this_program();

}  // namespace ssf
