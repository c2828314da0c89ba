#pragma once

#include <ssf/flags.h>
#include <ssf/game.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ssf {

// A game as text: it prints what happens, and takes decisions and `:` commands a line at a time.
// It touches no stream, so a terminal, a transcript and a window's console can all use it.
class Player : private Listener {
public:
    // Gets whole lines, each with its line break.
    using Output = std::function<void(std::string_view)>;
    // Gets the trimmed text after the command's name. What it throws is printed as `[error] …`.
    using Handler = std::function<void(std::string_view argument)>;

    // A story that passes this many pauses with no decision is taken to be in an endless loop.
    static constexpr std::int64_t kMostPausesUnattended = 2'000'000;

    // Of the flags, only `step` and `stage` count. The game must outlive the player, or last until attach().
    Player(Game& game, const PlayerFlags& flags, Output output);
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    ~Player() override;

    Game& game() const { return *game_; }
    // Goes on with another game, and prints nothing. The old one must still exist, or have been assigned this one.
    void attach(Game& game);
    // `usage` is the name without its colon, then any arguments: `exec STATEMENT`. It replaces one of that name.
    void add_command(std::string usage, std::string help, Handler handler);

    // Whether resume() stops at every pause, as with `--step`.
    void set_step(bool step) { step_ = step; }
    // Starts the game if need be, and plays until input is needed.
    void resume();
    // Acts on a line of input, then resumes. False if the story is over and the line was no command.
    bool enter(std::string_view line);
    // `FILE:LINE: CAUSE`, if the game stands at a story error.
    std::optional<std::string> story_error() const;
    // The same, in its parts.
    std::optional<ScreenTree::Failure> failure() const;

    // A line break inside these is printed as `\n`.
    void print(std::string_view line);
    void print_error(std::string_view message);
    // Prints the current pause again.
    void print_pause();
    // `[WHAT]` or `[WHAT OUTCOME]`, as in `[loaded sun rewound]`; then the notices and the pause.
    void print_loaded(std::string_view what, const LoadResult& result);

    // Gets what is no part of a transcript, such as why a load was rewound.
    Output notices;
    // Called once the act of each pause is over. It may attach() another game that stands at the same pause.
    std::function<void()> at_pause;

private:
    struct CommandEntry {
        std::string usage, help;
        Handler handler;
    };

    void on_pause(const Pause& pause) override;
    void on_scene(std::string_view scene, bool by_goto) override;
    void on_standing_text(const Text& text) override;
    void on_command(const Command& command) override;
    void on_notice(std::string_view message) override;
    void on_story_notice(const Text& text) override;
    void on_achievement(std::string_view id, const Text& name) override;
    void write_pending();

    void advance_up_to(std::int64_t pauses);
    bool decide(const Pause& pause, std::string_view line);

    bool press(const ScreenTree& screen, std::string_view typed);
    bool press(const Element& control, const Value& value);
    void add_screen_commands();
    void add_play_commands();
    void add_inspection_commands();
    void run_command(std::string_view line);

    Game* game_;
    Output output_;
    bool step_, stage_;
    bool quiet_ = false;
    bool endless_ = false;
    std::string pending_;
    std::vector<CommandEntry> commands_;
};

struct TerminalOptions {
    // Called every few milliseconds while no input comes, and before each line is acted on.
    std::function<void()> while_waiting;
    // Reports a story error and takes more commands, instead of exiting.
    bool stay_on_error = false;
    // Is given a function that any thread may call, to have `while_waiting` run at once; and at the end an empty one.
    std::function<void(std::function<void()>)> take_waker;
};

// For a Player that play_on_terminal() will run.
void write_to_stdout(std::string_view text);
// Feeds the player from standard input until that ends. Returns the exit status.
int play_on_terminal(Player& player, const TerminalOptions& options = {});

}  // namespace ssf
