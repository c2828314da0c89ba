#include "runtime/sdl/story/director.h"

namespace ssf::sdl {
namespace {

using Mode = Pacer::Mode;

// How often to look whether a voice has ended, while auto waits for it.
constexpr std::int64_t kVoicePollMs = 100;
// Typing sounds that come closer than this blur into a buzz.
constexpr std::int64_t kBlipGapMs = 70;

}  // namespace

Director::Director(Session& session, Sounds& sounds, const Settings& settings, const Theme& theme)
    : session_(session),
      game_(session.game()),
      pacer_(session.pacer()),
      sounds_(sounds),
      settings_(settings),
      theme_(theme),
      typing_(game_) {
    typing_.reach_prompt = [this] { return reach_prompt(); };
    typing_.click = [this] { click(); };
}

void Director::update(std::int64_t elapsed_ms, bool skip_held, bool spoken) {
    // The time of a choice runs only once it has been read out.
    if (follow() || (spoken && pacer_.time_left_ms())) elapsed_ms = 0;
    follow_held_skip(skip_held);
    const Mode mode = pacer_.mode();
    if (instant()) reader_.finish_page();
    if (time_to_next()) next_waited_ms_ += elapsed_ms;
    const std::size_t shown = reader_.shown();
    reader_.update(elapsed_ms, settings_.characters_per_second());
    sound_typing(elapsed_ms, reader_.shown() > shown);
    if (time_to_next() == 0 && !spoken && !sounds_.speaking()) {
        game_.advance();
        follow();
        return;
    }
    if (!spoken) turn_page_by_itself(elapsed_ms);
    if (reply_is_read()) leave_reply();
    pacer_.update(elapsed_ms, reading() || sounds_.speaking() || spoken);
    // The line at which skipping stops is one to be heard.
    if (mode == Mode::fast_forward && pacer_.mode() != mode && game_.pause() != nullptr)
        sounds_.speak(game_.pause()->voice, game_.pause()->character);
    follow();
}

Delay Director::idle_ms(bool spoken) const {
    Delay idle = sooner(pacer_.idle_ms(), has_text() ? reader_.idle_ms(settings_.characters_per_second()) : Delay());
    if (pacer_.time_left_ms() || reply_is_read()) idle = 0;
    if (const Delay left = time_to_next()) idle = sooner(idle, spoken || sounds_.speaking() ? kVoicePollMs : *left);
    if (pacer_.mode() == Mode::automatic && (reading() || sounds_.speaking() || spoken))
        idle = sooner(idle, kVoicePollMs);
    return idle;
}

void Director::handle(const Gesture& gesture) {
    if (gesture.kind == Gesture::accept || gesture.kind == Gesture::click) click();
    if (gesture.kind == Gesture::digit) pick(static_cast<std::size_t>(gesture.amount - 1));
    if (gesture.kind == Gesture::wheel || gesture.kind == Gesture::page)
        gesture.amount > 0 ? roll_back() : roll_forward();
    if (gesture.kind == Gesture::toggle_skip) toggle(Mode::fast_forward);
    if (gesture.kind == Gesture::toggle_auto) toggle(Mode::automatic);
}

void Director::pick(std::size_t option) {
    if (at(Pause::Kind::choice) && on_last_page()) game_.choose(option);
}

void Director::fit(Typesetter& type, const TextStyle& style, const Rect& room) {
    // Options take room from a page that has been read, which must not make another page of it.
    const bool is_same = std::exchange(fitted_to_, {room.w, style.size}) == Point{room.w, style.size};
    if (!is_same || !reader_.done()) reader_.fit(type, style, room.w, room.h);
}

void Director::show_whole(Typesetter& type) {
    if (!has_text() || reader_.done()) return;
    reader_.fit(type, {}, Typesetter::kUnbounded, Typesetter::kUnbounded);
    reader_.finish_page();
}

bool Director::take_change() {
    const Shown now{serial_,
                    reading(),
                    waits(),
                    typing_.asked().has_value(),
                    typing_.refused().has_value(),
                    pacer_.mode(),
                    pacer_.time_left_ms()};
    return std::exchange(shown_, now) != now;
}

bool Director::waits() const {
    return has_text() && !reader_.revealing() &&
           (!reader_.on_last_page() || (at(Pause::Kind::line) && !typing_.asked() && !time_to_next()));
}

// After a rollback it waits for a click, or the player could never get further back.
Delay Director::time_to_next() const {
    if (!at(Pause::Kind::line) || !reader_.done() || game_.acting() || session_.restored()) return {};
    const Delay wait = game_.pause()->text.next_ms();
    return wait ? Delay(std::max<std::int64_t>(*wait - next_waited_ms_, 0)) : wait;
}

void Director::sound_typing(std::int64_t elapsed_ms, bool typed_more) {
    since_blip_ms_ += elapsed_ms;
    if (!typed_more || since_blip_ms_ < kBlipGapMs || sounds_.speaking()) return;
    since_blip_ms_ = 0;
    if (const auto speaker = game_.character(passage_.character)) sounds_.click(std::string(speaker->typing));
}

bool Director::instant() const {
    return settings_.text_speed >= 1 || settings_.self_voicing || pacer_.mode() == Mode::fast_forward ||
           passage_.frame == Passage::Frame::popup || pacer_.time_left_ms();
}

bool Director::follow() {
    const Pause* pause = game_.pause();
    const Stage& stage = game_.stage();
    const bool acting = pause == nullptr;
    const Moment moment{session_.serial(),    !acting,
                        acting && stage.nvl,  acting && stage.text_box,
                        theme_.high_contrast, acting ? game_.page_start() : 0};
    // Between a reply and its prompt, the reply and what has been typed so far stay up.
    leaving_reply_ = leaving_reply_ && acting;
    const bool moved = moment_ != moment && !leaving_reply_;
    if (moved) {
        const bool same_pause = moment_ && moment_->serial == moment.serial;
        moment_ = moment;
        show_passage(same_pause || session_.restored());
        const bool asks = at(Pause::Kind::ask) || at(Pause::Kind::prompt) || at(Pause::Kind::external);
        typing_.follow(asks ? pause : nullptr);
        looked_ahead_ = false;
    }
    if (!looked_ahead_ && !acting && pacer_.mode() != Mode::fast_forward) {
        looked_ahead_ = true;
        if (const auto prompt = session_.prompt_after_this()) typing_.follow(&*prompt);
    }
    return moved;
}

void Director::show_passage(bool at_once) {
    const bool box_was_up = passage_.frame == Passage::Frame::box && !typing_.asked();
    passage_ = passage_of(game_, theme_);
    // Between two lines the box stays, empty, so that it does not blink.
    const bool between_lines = game_.pause() == nullptr && !game_.stage().nvl && !session_.restored();
    if (between_lines && box_was_up && game_.stage().text_box) passage_.frame = Passage::Frame::box;
    reader_.show(passage_.text, passage_.new_from);
    if (at_once || instant() || passage_.new_from >= text_length(passage_.text)) reader_.finish_page();
    page_waited_ms_ = next_waited_ms_ = 0;
    ++serial_;
}

void Director::click() {
    if (pacer_.mode() == Mode::fast_forward) return pacer_.set_mode(Mode::manual);
    if (has_text() && reader_.revealing()) {
        reader_.finish_page();
        game_.rush();
    } else if (!on_last_page()) {
        reader_.turn_page();
    } else {
        pacer_.click();
    }
}

// The reply stays up at the prompt, so there is nothing to wait for. After a rollback it does wait, or the player
// could never get further back.
bool Director::reply_is_read() const {
    return typing_.asked() && at(Pause::Kind::line) && reader_.done() && !game_.acting() && !session_.restored();
}

void Director::leave_reply() {
    leaving_reply_ = true;
    game_.advance();
}

bool Director::reach_prompt() {
    const Pause* pause = game_.pause();
    if (pause != nullptr && !pause->needs_decision() && typing_.asked() && on_last_page()) leave_reply();
    if (leaving_reply_) {
        game_.finish_act();
        follow();
    }
    return game_.pause() != nullptr && game_.pause()->needs_decision() && typing_.asked();
}

void Director::roll_back() {
    // In the middle of an act, back is the pause that began it.
    game_.finish_act();
    game_.back(1);
}

void Director::roll_forward() {
    if (game_.pause() == nullptr || !game_.pause()->read) return;
    if (!on_last_page()) {
        reader_.turn_page();
    } else if (game_.advance()) {
        game_.finish_act();
        follow();
    }
    reader_.finish_page();
}

// Held, it starts again at each new pause, so that it goes on after a choice.
void Director::follow_held_skip(bool held) {
    const std::optional serial = held ? std::optional(session_.serial()) : std::nullopt;
    if (std::exchange(skip_held_at_, serial) == serial) return;
    if (serial || pacer_.mode() == Mode::fast_forward) pacer_.set_mode(serial ? Mode::fast_forward : Mode::manual);
}

void Director::turn_page_by_itself(std::int64_t elapsed_ms) {
    if (pacer_.mode() != Mode::automatic || reader_.revealing() || on_last_page()) return;
    page_waited_ms_ += std::min(elapsed_ms, 2 * kVoicePollMs);
    const auto length = static_cast<std::int64_t>(reader_.page_length());
    if (page_waited_ms_ < pacer_.settings.auto_delay_ms + length * pacer_.settings.auto_ms_per_character) return;
    page_waited_ms_ = 0;
    reader_.turn_page();
}

}  // namespace ssf::sdl
