#include <iostream>

#include "compiler/driver/commands/commands.h"
#include "compiler/tools/lsp/server.h"

namespace ssf::driver {

int lsp_command(CommandLine& line) {
    bool allow_missing_assets = false;
    bool stdio = false;
    line.flag("--allow-missing-assets", allow_missing_assets, "Only warn of pictures and sounds not made yet");
    line.flag("--stdio", stdio, "Changes nothing; some editors pass it");
    line.parse();

    // With a buffer of its own, std::cin can tell whether more input is waiting.
    std::ios::sync_with_stdio(false);
    return lsp::serve(std::cin, std::cout, allow_missing_assets);
}

}  // namespace ssf::driver
