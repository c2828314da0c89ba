// The story as it plays.

#include "runtime/sdl/screens/screens.h"
#include "runtime/sdl/screens/story_parts.h"

namespace ssf::sdl {
namespace {

using Mode = Pacer::Mode;

// How often to look whether a voice has ended, while auto waits for it.
constexpr std::int64_t kVoicePollMs = 100;
// How far above the quick menu a choice with no line stands.
constexpr float kLoneChoiceRise = 60;

class StoryScreen : public Screen {
public:
    explicit StoryScreen(Shell& shell)
        : Screen(shell), game_(shell.game()), pacer_(shell.session().pacer()), typing_(shell) {
        typing_.reach_prompt = [this] { return reach_prompt(); };
        typing_.click = [this] { click(); };
    }

    Picture picture() override { return game_.picture(); }
    TextField* field() override { return typing_.shown() && !hidden_ ? &typing_.field() : nullptr; }

    bool update(std::int64_t elapsed_ms) override {
        if (follow()) elapsed_ms = 0;
        const bool changed = std::exchange(changed_, false);
        follow_held_skip();
        const Mode mode = pacer_.mode();
        if (instant()) reader_.finish_page();
        reader_.update(elapsed_ms, speed());
        turn_page_by_itself(elapsed_ms);
        if (reply_is_read()) leave_reply();
        pacer_.update(elapsed_ms, reading() || shell_.sounds().speaking());
        // The line at which skipping stops is one to be heard.
        if (mode == Mode::fast_forward && pacer_.mode() != mode && game_.pause() != nullptr)
            shell_.sounds().speak(game_.pause()->voice);
        follow();
        if (!game_.acting() && pacer_.mode() != Mode::fast_forward && settled_) shell_.saves().autosave_if_due();
        return std::exchange(changed_, false) || changed || mode != pacer_.mode();
    }

    Delay idle_ms() const override {
        Delay idle =
            sooner(pacer_.idle_ms(), passage_.frame != Passage::Frame::none ? reader_.idle_ms(speed()) : Delay());
        if ((pacer_.time_left_ms() && !hidden_) || reply_is_read()) idle = 0;
        if (pacer_.mode() == Mode::automatic && (reading() || shell_.sounds().speaking()))
            idle = sooner(idle, kVoicePollMs);
        return idle;
    }

    void draw(Ui& ui) override {
        follow();
        settled_ = true;
        if (hidden_) return;
        const StoryLayout layout(ui.theme, ui.canvas.bounds(), shell_.settings().text_scale());
        const Pause* pause = game_.pause();
        Rect room = layout.room;
        std::optional<ChoiceView> choice;
        if (at(Pause::Kind::choice)) choice.emplace(shell_, ui, layout, *pause);
        if (choice && !reading()) choice->draw_sprites();
        draw_texts(ui, layout, room, choice ? choice->height() : 0);
        if (choice && !has_text()) room.take_bottom(kLoneChoiceRise);
        if (choice && !reading()) choice->draw_buttons(room, choice_scroll_);
        if (at(Pause::Kind::end)) draw_ending(shell_, ui, room, *pause);
        if (at(Pause::Kind::error)) return draw_story_error(shell_, ui, *pause);
        if (passage_.frame != Passage::Frame::none || (pause != nullptr && pause->kind != Pause::Kind::blank)) {
            draw_quick_menu(shell_, ui, [this](Gesture gesture) { handle(gesture); });
        }
        draw_mode_sign(shell_, ui);
    }

    void handle(const Gesture& gesture) override {
        if (std::exchange(hidden_, false)) return;
        switch (gesture.kind) {
            case Gesture::accept:
                return at(Pause::Kind::end) || at(Pause::Kind::error) ? shell_.focus_first() : click();
            case Gesture::click:
                return click();
            case Gesture::digit:
                if (at(Pause::Kind::choice) && reader_on_last_page())
                    game_.choose(static_cast<std::size_t>(gesture.amount - 1));
                return;
            case Gesture::wheel:
            case Gesture::page:
                return gesture.amount > 0 ? roll_back() : roll_forward();
            case Gesture::toggle_skip:
                return toggle(Mode::fast_forward);
            case Gesture::toggle_auto:
                return toggle(Mode::automatic);
            case Gesture::hide:
                hidden_ = true;
                return pacer_.set_mode(Mode::manual);
            default:
                return use_menu(gesture.kind);
        }
    }

private:
    // What the screen was last built from.
    struct Moment {
        std::uint64_t serial = 0;
        bool paused = false, nvl = false, text_box = false, plain = false;
        std::int64_t page_start = 0;

        bool operator==(const Moment&) const = default;
    };

    bool at(Pause::Kind kind) const { return game_.pause() != nullptr && game_.pause()->kind == kind; }
    bool has_text() const { return passage_.frame != Passage::Frame::none; }
    bool reading() const { return has_text() && !reader_.done(); }
    bool reader_on_last_page() const { return !has_text() || reader_.on_last_page(); }
    double speed() const { return shell_.settings().characters_per_second(); }
    bool instant() const {
        return shell_.settings().text_speed >= 1 || pacer_.mode() == Mode::fast_forward ||
               passage_.frame == Passage::Frame::popup || pacer_.time_left_ms();
    }

    // Catches up with the game, whoever moved it. Returns whether there is new text.
    bool follow() {
        const Pause* pause = game_.pause();
        const Stage& stage = game_.stage();
        const bool acting = pause == nullptr;
        const Moment moment{shell_.session().serial(),    !acting,
                            acting && stage.nvl,          acting && stage.text_box,
                            shell_.theme().high_contrast, acting ? game_.page_start() : 0};
        if (Text standing = game_.standing_text(); standing != standing_) {
            standing_ = std::move(standing);
            standing_scroll_ = {};
            changed_ = true;
        }
        // Between a reply and its prompt, the reply and what has been typed so far stay up.
        leaving_reply_ = leaving_reply_ && acting;
        const bool moved = moment_ != moment && !leaving_reply_;
        if (moved) {
            const bool same_pause = moment_ && moment_->serial == moment.serial;
            moment_ = moment;
            show_passage(same_pause || shell_.session().restored());
            const bool asks = !acting && pause->needs_decision() && pause->kind != Pause::Kind::choice;
            typing_.follow(asks ? pause : nullptr);
            looked_ahead_ = false;
        }
        if (!looked_ahead_ && !acting && pacer_.mode() != Mode::fast_forward) {
            looked_ahead_ = true;
            if (const auto prompt = shell_.session().prompt_after_this()) {
                typing_.follow(&*prompt);
                changed_ = true;
            }
        }
        return moved;
    }

    void show_passage(bool at_once) {
        const bool box_was_up = passage_.frame == Passage::Frame::box && !typing_.shown();
        passage_ = passage_of(game_, shell_.theme());
        // Between two lines the box stays, empty, so that it does not blink.
        const bool between_lines = game_.pause() == nullptr && !game_.stage().nvl && !shell_.session().restored();
        if (between_lines && box_was_up && game_.stage().text_box) passage_.frame = Passage::Frame::box;
        reader_.show(passage_.text, passage_.new_from);
        if (at_once || instant() || passage_.new_from >= text_length(passage_.text)) reader_.finish_page();
        // An option gets the focus only when the player moves to it, so tapping through lines picks nothing.
        focus = Widgets::kNoFocus;
        if (at(Pause::Kind::choice)) shell_.ignore_resting_pointer();
        choice_scroll_ = {};
        page_waited_ms_ = 0;
        changed_ = true;
        settled_ = false;
    }

    void draw_texts(Ui& ui, const StoryLayout& layout, Rect& room, float options_height) {
        using Frame = Passage::Frame;
        const bool waiting = at(Pause::Kind::line) && !typing_.shown();
        // A typed quest's pictures leave their foot free for its text. Where there are characters it would hide them.
        const Session& session = shell_.session();
        const bool standing_is_low =
            session.has_dialogs() && !session.has_characters() && passage_.frame != Frame::page;
        if (!standing_is_low) draw_standing_text(ui, layout, room, standing_.spans(), false, standing_scroll_);
        if (passage_.frame == Frame::popup) ui.veil();
        if (typing_.shown()) typing_.draw(ui, layout, room);
        const Rect above_bar = typing_.shown() ? room : layout.room;
        if (passage_.frame == Frame::box) {
            draw_text_box(ui, layout, room, passage_, reader_, typing_.shown() || at(Pause::Kind::choice), waiting);
        }
        if (passage_.frame == Frame::page) draw_nvl_page(ui, layout, room, options_height, reader_, waiting);
        if (standing_is_low) draw_standing_text(ui, layout, room, standing_.spans(), true, standing_scroll_);
        if (passage_.frame != Frame::popup) return;
        draw_popup(ui, layout, room.h > above_bar.h * 0.7F ? room.within(above_bar) : above_bar, passage_, reader_);
    }

    void click() {
        if (pacer_.mode() == Mode::fast_forward) return pacer_.set_mode(Mode::manual);
        if (has_text() && reader_.revealing()) {
            reader_.finish_page();
            game_.rush();
        } else if (!reader_on_last_page()) {
            reader_.turn_page();
        } else {
            pacer_.click();
        }
    }

    // The reply stays up at the prompt, so there is nothing to wait for. After a rollback it does wait, or the
    // player could never get further back.
    bool reply_is_read() const {
        return typing_.shown() && at(Pause::Kind::line) && reader_.done() && !game_.acting() &&
               !shell_.session().restored();
    }

    void leave_reply() {
        leaving_reply_ = true;
        game_.advance();
    }

    bool reach_prompt() {
        const Pause* pause = game_.pause();
        if (pause != nullptr && !pause->needs_decision() && typing_.shown() && reader_on_last_page()) leave_reply();
        if (leaving_reply_) {
            game_.finish_act();
            follow();
        }
        return game_.pause() != nullptr && game_.pause()->needs_decision() && typing_.shown();
    }

    void roll_back() {
        // In the middle of an act, back is the pause that began it.
        game_.finish_act();
        game_.back(1);
    }

    void roll_forward() {
        if (game_.pause() == nullptr || !game_.pause()->read) return;
        if (!reader_on_last_page()) {
            reader_.turn_page();
        } else if (game_.advance()) {
            game_.finish_act();
            follow();
        }
        reader_.finish_page();
    }

    void toggle(Mode mode) { pacer_.set_mode(pacer_.mode() == mode ? Mode::manual : mode); }

    // Held, it starts again at each new pause, so that it goes on after a choice.
    void follow_held_skip() {
        const std::optional serial = shell_.skip_held() ? std::optional(shell_.session().serial()) : std::nullopt;
        if (std::exchange(skip_held_at_, serial) == serial) return;
        if (serial || pacer_.mode() == Mode::fast_forward) pacer_.set_mode(serial ? Mode::fast_forward : Mode::manual);
    }

    void turn_page_by_itself(std::int64_t elapsed_ms) {
        if (pacer_.mode() != Mode::automatic || reader_.revealing() || reader_on_last_page()) return;
        page_waited_ms_ += std::min(elapsed_ms, 2 * kVoicePollMs);
        const auto length = static_cast<std::int64_t>(reader_.page_length());
        if (page_waited_ms_ < pacer_.settings.auto_delay_ms + length * pacer_.settings.auto_ms_per_character) return;
        page_waited_ms_ = 0;
        reader_.turn_page();
        changed_ = true;
    }

    void use_menu(Gesture::Kind kind) {
        Saves& saves = shell_.saves();
        if (kind == Gesture::cancel) shell_.open(save_screen(shell_));
        if (kind == Gesture::history) shell_.open(history_screen(shell_));
        if (kind == Gesture::help) shell_.open(help_screen(shell_));
        if (kind == Gesture::quick_save && saves.save(kQuickSlot)) shell_.notify(shell_.words()("Saved"));
        if (kind != Gesture::quick_load) return;
        const std::vector<std::string> slots = saves.slots();
        const bool exists = std::find(slots.begin(), slots.end(), kQuickSlot) != slots.end();
        exists ? saves.load(kQuickSlot) : shell_.notify(shell_.words()("Nothing is saved yet"));
    }

    Game& game_;
    Pacer& pacer_;
    std::optional<Moment> moment_;
    Passage passage_;
    Reader reader_;
    TypingBar typing_;
    Text standing_;
    Scroll standing_scroll_, choice_scroll_;
    std::optional<std::uint64_t> skip_held_at_;
    std::int64_t page_waited_ms_ = 0;
    bool hidden_ = false, changed_ = false, looked_ahead_ = false, leaving_reply_ = false;
    bool settled_ = false;  // The pause has been laid out, so a save of it has a true thumbnail.
};

}  // namespace

OwnedScreen story_screen(Shell& shell) { return std::make_unique<StoryScreen>(shell); }

}  // namespace ssf::sdl
