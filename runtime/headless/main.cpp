#include <ssf/headless.h>

extern "C" int ssf_main_1(const ssf::abi::Story* story, int argc, char** argv) {
    const auto flags = ssf::parse_flags(argc, argv);
    if (const auto* exit = std::get_if<ssf::EarlyExit>(&flags)) return exit->report();
    return ssf::play_headless(*story, std::get<ssf::PlayerFlags>(flags), ssf_setup);
}
