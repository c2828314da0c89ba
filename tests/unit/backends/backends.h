#pragma once

#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "compiler/driver/play/playable.h"

namespace ssf::testing {

// The story from each C++ compiler, with every warning an error and every licence to fuse floats, and from the rest.
inline std::vector<std::pair<std::string, Playable>> on_every_backend(const ir::Story& story) {
    std::vector<std::string> compilers = {SSF_CXX};
#ifdef SSF_CLANG
    compilers.emplace_back(SSF_CLANG);
#endif
    std::string flags = " -O2 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror -trigraphs -ffp-contract=fast";
#ifdef __x86_64__
    flags += " -march=native";
#endif
    std::vector<std::pair<std::string, Playable>> stories;
    for (const std::string& compiler : compilers) {
        setenv("CXX", (compiler + flags).c_str(), 1);
        stories.emplace_back(compiler, make_playable(story, Backend::cpp));
    }
    stories.emplace_back("the interpreter", make_playable(story, Backend::interpreter));
#ifdef SSF_JIT
    stories.emplace_back("the JIT", make_playable(story, Backend::jit));
#endif
    return stories;
}

}  // namespace ssf::testing
