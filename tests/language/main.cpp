// Checks a transcript against a story that was compiled as C++: played straight, then saved and loaded at every pause.

#include <ssf/headless.h>

#include <exception>
#include <iostream>
#include <string>

#include "compiler/base/files.h"
#include "tests/language/stories.h"

int main(int argc, char** argv) try {
    const auto stories = language_stories();
    if (argc != 3 || !stories.contains(argv[1])) {
        std::cerr << "usage: language_test GROUP/NAME TRANSCRIPT\n";
        return ssf::kExitBadCall;
    }
    const std::string transcript = ssf::read_file(argv[2]);
    ssf::PlayOptions options;
    options.name = argv[2];
    for (const bool resave : {false, true}) {
        options.resave = resave;
        const ssf::PlayResult result = ssf::play_transcript(*stories.at(argv[1]), transcript, options);
        if (result.passed()) continue;
        std::cerr << (resave ? "With a save and a load at every pause:\n" : "") << result.failure;
        return ssf::kExitWrong;
    }
    return ssf::kExitFine;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return ssf::kExitBadCall;
}
