#pragma once

#include <ssf/game.h>
#include <ssf/pacer.h>
#include <ssf/window.h>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "runtime/sdl/geometry.h"
#include "runtime/sdl/sound/sounds.h"

namespace ssf::sdl {

// The Game that a window plays, and what follows from its events: sounds, and what to load ahead.
class Session : public Listener {
public:
    // Throws std::invalid_argument if a flag does not fit the story.
    Session(const abi::Story& story, const PlayerFlags& flags, const WindowOptions& options);
    Session(const Session&) = delete;
    ~Session() override;

    // Until this is called, the game must not be started.
    void connect(Mixer& mixer, Sounds& sounds, Report report);

    Game& game() { return game_; }
    const Game& game() const { return game_; }
    Pacer& pacer() { return pacer_; }
    const std::string& title() const { return title_; }
    Point resolution() const { return resolution_; }
    std::string_view start_scene() const;

    bool has_dialogs() const { return story_->dialogs.count > 0; }
    bool has_maps() const { return story_->maps.count > 0; }
    bool has_characters() const { return story_->characters.count > 0; }

    // False at the title screen.
    bool playing() const { return playing_; }
    // Null there, and during an act.
    const Pause* pause() const { return playing_ ? game_.pause() : nullptr; }
    void start();
    void leave();
    // Plays a scene as a game of its own, while the playthrough waits. Throws std::invalid_argument.
    void play_aside(const std::string& scene, bool alone);
    bool aside() const { return aside_.has_value(); }
    // Back to the playthrough or the title. If it throws SaveError, to the title.
    void end_aside();
    // Throws SaveError, and then changes nothing.
    LoadResult load(const std::string& slot);
    LoadResult reload(const abi::Story& story, std::string_view save);
    void set_language(const std::string& code);

    // Goes up whenever there is a new pause to show, or the same one must be shown anew.
    std::uint64_t serial() const { return serial_; }
    // Whether that pause came from a load, a rollback or another language, and not from playing.
    bool restored() const { return restored_; }
    // Whether sound has to jump to its state; true once after each load or rollback.
    bool take_jump() { return std::exchange(jumped_, false); }

    // The prompt, if it is all that advancing from this line or pop-up leads to.
    std::optional<Pause> prompt_after_this();
    // The files of a sort that are likely to be needed next, the soonest first.
    std::vector<std::string> expected(bool (*is_wanted)(std::string_view path));

    // The story's `notice`, and an achievement's name.
    std::function<void(const Text&)> on_words, on_won;

private:
    struct Aside {
        std::string scene;
        bool alone = false;
        std::string waiting;  // The playthrough as a save. Empty at the title.
    };

    void on_pause(const Pause& pause) override;
    void on_scene(std::string_view scene, bool by_goto) override;
    void on_command(const Command& command) override;
    void on_sound(const Sound& sound) override;
    void on_stop_sound(std::string_view channel) override;
    void on_fade_sound(std::string_view channel, std::int64_t ms) override;
    void on_restore() override;
    void on_notice(std::string_view message) override;
    void on_story_notice(const Text& text) override { on_words(text); }
    void on_achievement(std::string_view /*id*/, const Text& name) override { on_won(name); }

    Game make_game(const abi::Story& story, const std::optional<Aside>& aside = {}) const;
    // With all that the present one has written.
    Game next_game(const abi::Story& story, const std::optional<Aside>& aside);
    void take(Game game);
    void read_manifest();
    void plan_ahead();

    const abi::Story* story_;
    PlayerFlags flags_;
    WindowOptions window_;
    GameOptions options_;
    Game game_;
    Pacer pacer_;
    std::optional<Aside> aside_;
    Mixer* mixer_ = nullptr;
    Sounds* sounds_ = nullptr;
    Report report_;
    std::string title_;
    Point resolution_;
    bool playing_ = false, restored_ = false, jumped_ = false;
    std::uint64_t serial_ = 0;
    std::string sound_scene_, last_speaker_;

    std::optional<std::string> planned_scene_;
    std::optional<std::uint64_t> planned_serial_;
    std::vector<std::string> scene_assets_, later_assets_;
    std::size_t picture_reached_ = 0;
};

Point resolution_of(const Game& game);
// `file:line: cause`
std::string story_error_text(const Pause& pause);

}  // namespace ssf::sdl
