// Reads a story whose first pause is a screen. It presses that screen's last control again and again, and prints
// how many elements there are and the median seconds of making it anew and laying it out, and of the press.

#include <ssf/game.h>
#include <ssf/layout.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <iterator>

#include "tests/support/stories.h"

namespace {

struct Monospace : ssf::Measurer {
    ssf::Point text(const ssf::Element& element, const ssf::Lettering& lettering, float width) override {
        return {std::min(static_cast<float>(element.text.plain().size()) * lettering.size / 2, width), lettering.size};
    }
    ssf::Point picture(const ssf::Element& /*element*/) override { return {}; }
};

}  // namespace

int main() {
    constexpr std::size_t kPresses = 501;
    const auto story = ssf::testing::compile_story(std::string(std::istreambuf_iterator<char>(std::cin), {}));
    ssf::Game game(*story);
    ssf::Pane pane;
    Monospace measurer;
    const auto show = [&] {
        game.finish_act();
        pane.show(std::move(game.screens().at(0)), {{1280, 720}}, measurer);
    };
    game.start();
    show();
    std::vector<double> showing, pressing;
    while (showing.size() < kPresses) {
        using Clock = std::chrono::steady_clock;
        const auto began = Clock::now();
        if (!game.press(pane.tree().elements.back().id)) return 1;
        game.finish_act();
        const auto pressed = Clock::now();
        show();
        showing.push_back(std::chrono::duration<double>(Clock::now() - pressed).count());
        pressing.push_back(std::chrono::duration<double>(pressed - began).count());
    }
    std::ranges::sort(showing);
    std::ranges::sort(pressing);
    std::cout << pane.size() << ' ' << showing[kPresses / 2] << ' ' << pressing[kPresses / 2] << '\n';
}
