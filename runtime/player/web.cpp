// The ready-made player for a browser. The page puts the story's image in a file.

#include <ssf/storage.h>
#include <ssf/window.h>

#include "runtime/image/image.h"
#include "runtime/page/page.h"
#include "runtime/sdl/web/page_player.h"

namespace {

std::shared_ptr<const ssf::abi::Story> read_story() {
    return ssf::read_image(ssf::folder_storage("/")->read("story.image").value_or(""));
}

}  // namespace

int main(int argc, char** argv) {
    static std::shared_ptr<const ssf::abi::Story> story;
    const auto flags = ssf::parse_flags(argc, argv);
    if (const auto* exit = std::get_if<ssf::EarlyExit>(&flags)) return exit->report();
    try {
        story = read_story();
    } catch (const ssf::ImageError& error) {
        ssf::page::ask("fail", std::string("cannot load the story: ") + error.what());
        return ssf::kExitWrong;
    }
    ssf::page::offer("reload", [](const ssf::page::Json& given) {
        auto next = read_story();
        ssf::sdl::reload_in_page(*next, given.at(0).get<bool>());
        story = std::move(next);
        return ssf::page::Json();
    });
    return ssf::play(*story, std::get<ssf::PlayerFlags>(flags));
}
