#include "tests/support/random_play.h"

#include <ssf/player.h>

#include <array>

namespace ssf::testing {

std::string random_input(const Pause& pause, Dice& dice) {
    static constexpr std::array kCommands{"go", "GO  on", "take the rope"};
    static constexpr std::array kNames{"Bo", "7", "[b]Ёж[/b] ${a}"};
    switch (pause.kind) {
        case Pause::Kind::choice:
            if (pause.timeout_ms >= 0 && dice.one_in(3)) return ":timeout";
            return std::to_string(1 + dice.below(pause.options.size()));
        case Pause::Kind::ask:
            return dice.pick(kNames);
        case Pause::Kind::prompt:
            return dice.pick(kCommands);
        case Pause::Kind::external:
            return std::to_string(dice.below(10));
        case Pause::Kind::screen:
            return std::to_string(1 + dice.below(3));
        default:
            return {};
    }
}

bool give_input(Game& game, const std::string& line) {
    game.finish_act();
    const Pause& pause = *game.pause();
    if (line == ":timeout") return game.time_out();
    if (pause.kind == Pause::Kind::choice) return game.choose(std::stoul(line) - 1);
    if (pause.kind == Pause::Kind::screen) {
        std::vector<Element> controls = game.screens().back().elements;
        std::erase_if(controls, [](const Element& one) { return !one.can_press(); });
        return game.press(controls.at(std::stoul(line) - 1).id);
    }
    return pause.needs_decision() ? game.type(line) : game.advance();
}

std::string random_session(const abi::Story& story, std::uint64_t seed) {
    constexpr std::size_t kMostDecisions = 200;
    static constexpr std::array kDetours{":back 1", ":back 4",      ":save one",   ":load one",
                                         ":where",  ":press Tally", ":press Tally"};
    Dice dice(seed);
    Game game(story);
    Player player(game, {}, [](std::string_view) {});
    std::string session;
    const auto enter = [&](const std::string& line) {
        session.append(line) += '\n';
        player.enter(line);
    };
    player.resume();
    for (std::size_t count = 0; count < kMostDecisions && !player.story_error(); ++count) {
        enter(":state");
        if (game.pause()->is_over()) break;
        enter(dice.one_in(4) ? dice.pick(kDetours) : random_input(*game.pause(), dice));
    }
    return session;
}

}  // namespace ssf::testing
