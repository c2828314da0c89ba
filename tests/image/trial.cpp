#include "tests/image/trial.h"

#include <ssf/game.h>

#include <algorithm>

#include "runtime/image/image.h"
#include "tests/support/random_play.h"

namespace ssf::testing {
namespace {

// A changed story often loops without end, and the usual fuel would last for seconds.
abi::Story with_little_fuel(abi::Story& story) {
    abi::Story hurried = story;
    hurried.engine = &story;
    hurried.run = [](void* inner, abi::Word action, abi::Slot* frame, abi::Slot* variables, std::int64_t* fuel,
                     abi::Word resume) {
        *fuel = std::min<std::int64_t>(*fuel, 20'000);
        return static_cast<const abi::Story*>(inner)->run_logic(action, frame, variables, fuel, resume);
    };
    return hurried;
}

void play_a_little(const abi::Story& story) {
    Game game(story);
    game.animate();
    game.start();
    Dice dice(1);
    for (int turn = 0; turn < 12; ++turn) {
        game.tick(150);
        game.finish_act();
        game.picture();
        game.describe();
        give_input(game, random_input(*game.pause(), dice));
    }
    game.backlog(5);
    try {
        game.load_from_bytes(game.save_to_bytes());
    } catch (const SaveError&) {
        return;  // Two scenes may now have one name, say.
    }
    game.back(2);
}

}  // namespace

bool try_image_contents(std::string_view contents) {
    std::shared_ptr<const abi::Story> loaded;
    try {
        loaded = read_image(image_around(contents));
    } catch (const ImageError&) {
        return false;
    }
    abi::Story story = *loaded;
    play_a_little(with_little_fuel(story));
    return true;
}

}  // namespace ssf::testing
