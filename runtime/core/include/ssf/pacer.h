#pragma once

#include <ssf/game.h>

#include <cstdint>
#include <optional>

namespace ssf {

// Turns elapsed time and clicks into rushing, auto and fast-forward. A driver calls update() once a frame,
// and not at all while a menu is open.
class Pacer {
public:
    enum class Mode : std::uint8_t { manual, automatic, fast_forward };

    struct Settings {
        std::int64_t auto_delay_ms = 1200;
        std::int64_t auto_ms_per_character = 25;
        bool skip_unread = false;
    };

    // A frame longer than this slows the act down instead of skipping part of it.
    static constexpr std::int64_t kLongestFrameMs = 100;

    explicit Pacer(Game& game) : game_(&game) {}

    // `presenting` says that the driver is still revealing the text or playing its voice.
    void update(std::int64_t elapsed_ms, bool presenting = false);
    // Rushes the act, or advances if it is over. It also ends fast-forward.
    void click();
    // Fast-forward goes back to manual by itself at a decision, the end, or an unread line.
    void set_mode(Mode mode);
    Mode mode() const { return mode_; }

    // How long a driver may sleep if no input comes; nothing for as long as it likes.
    std::optional<std::int64_t> idle_ms() const;
    // At a timed choice.
    std::optional<std::int64_t> time_left_ms() const;

    Settings settings;

private:
    std::optional<std::int64_t> deadline_ms() const;
    std::optional<std::int64_t> left_ms() const;
    void fast_forward();

    Game* game_;
    Mode mode_ = Mode::manual;
    std::int64_t waited_ms_ = 0;
    std::int64_t waited_at_ = -1;  // The pause that `waited_ms_` counts for.
    std::int64_t granted_ms_ = 0;  // How long the game said that nothing would change.
};

}  // namespace ssf
