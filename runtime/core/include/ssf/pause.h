#pragma once

#include <ssf/text.h>
#include <ssf/value.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ssf {

// The views in these point into the compiled story.
struct Place {
    std::string_view file;
    std::uint32_t line = 0;
};

struct Option {
    Text label;
    std::string_view sprite;    // The sprite to click, if any.
    std::string_view hover{};   // That sprite's picture while it is pointed at.
    bool marked = true;         // Whether the sprite shows that it can be clicked.
    std::string_view object{};  // What to walk to on the map, if anything: a name or a group.
    bool by_touch = false;      // Stepping on that picks it.
};

// An option that is shown, but cannot be picked while what it `needs` is false.
struct GreyedOption {
    Text label;
    std::size_t before = 0;  // How many of the options on offer stand above it.
    std::string_view object{};
};

// Where a story stands still.
struct Pause {
    enum class Kind : std::uint8_t {
        line,
        blank,
        popup,
        choice,
        ask,
        prompt,
        external,
        end,
        error,
        screen,  // One that is run; see Game::screens().
    };
    Kind kind = Kind::blank;
    std::int64_t number = 0;  // Pauses before this one, as far back as rollback goes.
    Place place;

    // A line, or the line of a choice. `text` also holds a pop-up and the prompt of `ask`.
    std::string_view character;
    Text speaker;
    std::string_view color;
    Text text;
    std::string voice;
    bool has_line = false;
    bool extends = false;  // It continues the line before.
    bool read = false;     // Some playthrough had shown it before.

    std::string image;            // A pop-up's.
    std::vector<Option> options;  // Those on offer.
    std::vector<GreyedOption> greyed;
    std::int64_t timeout_ms = -1;
    std::vector<Text> hints;  // At the prompt, of the enabled dialogs.

    std::string name;  // The `extern func` that is called, the screen that is run, the ending reached, or the cause of
                       // an error.
    std::vector<Value> arguments;

    std::string answer;        // In the backlog: the label picked or the line typed.
    bool interrupted = false;  // In the backlog: a press came in between, and this pause came again after it.
    std::string fallback;      // At `ask`: what an empty line stands for.
    std::string portrait;      // The speaker's, as an image of a stage.
    bool walks = false;        // At a choice: Game::walk_to() may move the player about a map.

    // What it takes to go on: Game::advance(), a decision, or nothing, since the story is over.
    enum class Wants : std::uint8_t { advance, decision, nothing };
    static constexpr Wants wanted_at(Kind pause) {
        switch (pause) {
            case Kind::line:
            case Kind::blank:
            case Kind::popup:
                return Wants::advance;
            case Kind::choice:
            case Kind::ask:
            case Kind::prompt:
            case Kind::external:
            case Kind::screen:
                return Wants::decision;
            case Kind::end:
            case Kind::error:
                break;
        }
        return Wants::nothing;
    }
    bool needs_decision() const { return wanted_at(kind) == Wants::decision; }
    bool is_over() const { return wanted_at(kind) == Wants::nothing; }
};

}  // namespace ssf
