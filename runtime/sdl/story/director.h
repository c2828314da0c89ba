#pragma once

#include "runtime/sdl/session.h"
#include "runtime/sdl/story/passage.h"
#include "runtime/sdl/story/typing.h"
#include "runtime/sdl/ui/gesture.h"
#include "runtime/sdl/ui/reader.h"

namespace ssf::sdl {

// Moves the story on by clicks and time, and knows how far its line has been read. It draws nothing.
class Director {
public:
    Director(Session& session, Sounds& sounds, const Settings& settings, const Theme& theme);

    // Catches up with the game, whoever moved it. Returns whether there is new text.
    bool follow();
    // `spoken` says that self-voicing has not finished.
    void update(std::int64_t elapsed_ms, bool skip_held, bool spoken);
    Delay idle_ms(bool spoken) const;
    void handle(const Gesture& gesture);
    void pick(std::size_t option);
    void roll_back();
    void toggle(Pacer::Mode mode) { pacer_.set_mode(pacer_.mode() == mode ? Pacer::Mode::manual : mode); }
    // Tells it where the line is shown.
    void fit(Typesetter& type, const TextStyle& style, const Rect& room);
    // There is no such place, so it is not typed out.
    void show_whole(Typesetter& type);

    // Whether what the player's screens show of the line has changed since the last call.
    bool take_change();
    // Goes up with each new passage.
    std::uint64_t serial() const { return serial_; }
    const Passage& passage() const { return passage_; }
    const Reader& reader() const { return reader_; }
    Typing& typing() { return typing_; }
    bool at(Pause::Kind kind) const { return game_.pause() != nullptr && game_.pause()->kind == kind; }
    bool reading() const { return has_text() && !reader_.done(); }
    // Whether a click goes on.
    bool waits() const;

private:
    // What the passage was made from.
    struct Moment {
        std::uint64_t serial = 0;
        bool paused = false, nvl = false, text_box = false, plain = false;
        std::int64_t page_start = 0;
        bool operator==(const Moment&) const = default;
    };
    struct Shown {
        std::uint64_t serial = 0;
        bool reading = false, waits = false, asks = false, refused = false;
        Pacer::Mode mode = Pacer::Mode::manual;
        Delay time_left;
        bool operator==(const Shown&) const = default;
    };

    bool has_text() const { return passage_.frame != Passage::Frame::none; }
    bool on_last_page() const { return !has_text() || reader_.on_last_page(); }
    bool instant() const;
    void show_passage(bool at_once);
    void click();
    bool reply_is_read() const;
    void leave_reply();
    bool reach_prompt();
    void roll_forward();
    void follow_held_skip(bool held);
    void turn_page_by_itself(std::int64_t elapsed_ms);
    void sound_typing(std::int64_t elapsed_ms, bool typed_more);
    // With `[next]`, once the line is read and heard: how long until the story goes on.
    Delay time_to_next() const;

    Session& session_;
    Game& game_;
    Pacer& pacer_;
    Sounds& sounds_;
    const Settings& settings_;
    const Theme& theme_;
    std::optional<Moment> moment_;
    Shown shown_;
    std::uint64_t serial_ = 0;
    Passage passage_;
    Reader reader_;
    Typing typing_;
    std::optional<std::uint64_t> skip_held_at_;
    std::int64_t page_waited_ms_ = 0, next_waited_ms_ = 0, since_blip_ms_ = 0;
    Point fitted_to_;  // The width and the size of text.
    bool looked_ahead_ = false, leaving_reply_ = false;
};

}  // namespace ssf::sdl
