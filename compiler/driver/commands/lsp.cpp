#include <iostream>

#include "compiler/driver/commands/commands.h"
#include "compiler/tools/lsp/server.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

namespace ssf::driver {

int lsp_command(CommandLine& line) {
    bool allow_missing_assets = false;
    bool stdio = false;
    line.flag("--allow-missing-assets", allow_missing_assets, "Only warn of pictures and sounds not made yet");
    line.flag("--stdio", stdio, "Changes nothing; some editors pass it");
    line.parse();

#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    // With a buffer of its own, std::cin can tell whether more input is waiting.
    std::ios::sync_with_stdio(false);
    return lsp::serve(std::cin, std::cout, allow_missing_assets);
}

}  // namespace ssf::driver
