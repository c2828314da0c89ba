// A program with its own loop and its own way of showing a story: here, the terminal.

#include <ssf/game.h>
#include <ssf/pacer.h>

#include <chrono>
#include <cstdlib>
#include <iostream>
#include <optional>
#include <string>
#include <thread>

#include "fishing.h"

namespace {

class Screen : public ssf::Listener {
    void on_pause(const ssf::Pause& pause) override {
        if (!pause.speaker.empty()) std::cout << pause.speaker.plain() << ": ";
        if (!pause.text.empty()) std::cout << pause.text.plain() << '\n';
        int number = 0;
        for (const ssf::Option& option : pause.options) std::cout << ++number << ". " << option.label.plain() << '\n';
        if (pause.kind == ssf::Pause::Kind::error) std::cerr << "Story error: " << pause.name << '\n';
    }
    void on_ending(std::string_view name) override { std::cout << "THE END (" << name << ")\n"; }
};

// The minigame: pull until the fish tires, but never three times running.
class Struggle {
public:
    explicit Struggle(std::int64_t strength) : strength_(strength) { std::cout << "A bite! Type pull or rest.\n"; }

    std::optional<fishing::Haul> turn(const std::string& move) {
        const bool pulls = move == "pull";
        tension_ = pulls ? tension_ + 1 : 0;
        strength_ += pulls ? -3 : 1;
        if (tension_ == 3) return fishing::Haul::nothing;
        if (strength_ <= 0) return fishing::Haul::fish;
        std::cout << "Fish " << strength_ << ", tension " << tension_ << ".\n";
        return std::nullopt;
    }

private:
    std::int64_t strength_;
    int tension_ = 0;
};

void bind_externs(ssf::Game& game, std::optional<Struggle>& struggle) {
    fishing::bind_cast(game, [drawn = 0](std::int64_t metres, std::int64_t, const ssf::Progress& progress) mutable {
        if (progress.first) drawn = 0;
        for (; drawn < progress.fraction * static_cast<double>(metres); ++drawn) std::cout << '-' << std::flush;
        if (progress.done) std::cout << "o\n";
    });

    fishing::bind_reel_in(game, [&struggle](std::int64_t strength) {
        struggle.emplace(strength);
        return std::nullopt;  // The answer comes later.
    });
}

void take_input(ssf::Game& game, ssf::Pacer& pacer, std::optional<Struggle>& struggle, const std::string& line) {
    if (struggle) {
        if (const auto haul = struggle->turn(line)) {
            struggle.reset();
            fishing::answer_reel_in(game, *haul);
        }
    } else if (game.pause()->kind != ssf::Pause::Kind::choice) {
        pacer.click();
    } else if (!game.choose(std::strtoul(line.c_str(), nullptr, 10) - 1)) {
        std::cout << "Type one of the numbers.\n";
    }
}

void run_act(const ssf::Game& game, ssf::Pacer& pacer) {
    auto drawn_at = std::chrono::steady_clock::now();
    while (game.acting()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(16));
        const auto elapsed = duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - drawn_at);
        drawn_at += elapsed;
        pacer.update(elapsed.count());
    }
}

}  // namespace

int main() {
    Screen screen;
    std::optional<Struggle> struggle;
    ssf::Game game(fishing::story);
    ssf::Pacer pacer(game);
    game.subscribe(screen);
    bind_externs(game, struggle);

    game.start();
    run_act(game, pacer);
    for (std::string line; !game.pause()->is_over() && std::getline(std::cin, line);) {
        take_input(game, pacer, struggle, line);
        run_act(game, pacer);
    }
    return game.pause()->kind == ssf::Pause::Kind::error ? EXIT_FAILURE : EXIT_SUCCESS;
}
