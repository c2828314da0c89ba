#include <ssf/window.h>

extern "C" int ssf_main_1(const ssf::abi::Story* story, int argc, char** argv) {
    const auto flags = ssf::parse_flags(argc, argv);
    if (const auto* exit = std::get_if<ssf::EarlyExit>(&flags)) return exit->report();
    ssf::WindowOptions options;
    options.setup = ssf_setup;
    options.program = argc > 0 ? argv[0] : "";
    return ssf::play(*story, std::get<ssf::PlayerFlags>(flags), options);
}
