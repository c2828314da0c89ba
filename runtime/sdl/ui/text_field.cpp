#include "runtime/sdl/ui/text_field.h"

#include <cmath>
#include <utility>

#include "runtime/value/unicode.h"

namespace ssf::sdl {
namespace {

constexpr std::size_t kLongestField = 1000;  // Characters.
constexpr std::size_t kLongestHistory = 100;
// Some IMEs pass on the Enter that ended the composition, straight after the text.
constexpr Uint32 kCommitEchoMs = 20;

void call(const Action& action) {
    if (action) action();
}

}  // namespace

bool TextField::handle(const SDL_Event& event) {
    switch (event.type) {
        case SDL_TEXTINPUT:
            compose("", event.text.timestamp);
            if (!text_.empty() || std::string_view(event.text.text) != " ") insert(event.text.text);
            return true;
        case SDL_TEXTEDITING:
            compose(event.edit.text, event.edit.timestamp);
            return true;
        case SDL_TEXTEDITING_EXT:
            compose(event.editExt.text, event.editExt.timestamp);
            return true;
        case SDL_KEYDOWN:
            return !composing_.empty() || handle_key(event.key);
        default:
            return false;
    }
}

void TextField::compose(const char* text, Uint32 time) {
    if (!composing_.empty() && *text == '\0') composed_at_ = time;
    composing_ = plain_spans(text)[0].text;
    if (composing_.empty()) return;
    erase_to(anchor_);
    call(on_edit);
}

bool TextField::handle_key(const SDL_KeyboardEvent& key) {
    const SDL_Keycode code = shortcut_key(key.keysym);
    const bool control = (key.keysym.mod & (KMOD_CTRL | KMOD_GUI)) != 0 && (key.keysym.mod & KMOD_ALT) == 0;
    const bool enter = code == SDLK_RETURN || code == SDLK_KP_ENTER;
    if ((enter || code == SDLK_ESCAPE) && composed_at_ && key.timestamp - *composed_at_ < kCommitEchoMs) return true;
    if (enter && (key.keysym.mod & KMOD_ALT) != 0) return false;
    if (enter || code == SDLK_TAB) {
        if (key.repeat == 0) call(enter ? on_enter : on_tab);
    } else if ((control && code == SDLK_v) || (code == SDLK_INSERT && (key.keysym.mod & KMOD_SHIFT) != 0)) {
        if (const SdlString pasted(SDL_GetClipboardText()); pasted) insert(trim(plain_spans(pasted.get())[0].text));
    } else if (control && (code == SDLK_c || code == SDLK_x || code == SDLK_u)) {
        if (code == SDLK_u) anchor_ = cursor_;
        cut(code != SDLK_u, code != SDLK_c);
    } else if (control && code == SDLK_a) {
        anchor_ = 0;
        cursor_ = text_.size();
    } else if (code == SDLK_UP || code == SDLK_DOWN) {
        // Past the history, they move the focus.
        return recall(code == SDLK_UP ? 1 : -1);
    } else if (!edit(code, control, (key.keysym.mod & KMOD_SHIFT) != 0)) {
        // What is left are keys that type, and keys for the game. Space advances until something is typed.
        const bool for_game = code == SDLK_ESCAPE || code == SDLK_PAGEUP || code == SDLK_PAGEDOWN ||
                              (code >= SDLK_F1 && code <= SDLK_F12) || (code == SDLK_SPACE && text_.empty());
        return !for_game;
    }
    return true;
}

// With nothing selected, the whole line.
void TextField::cut(bool copies, bool erases) {
    const std::size_t from = anchor_ != cursor_ ? std::min(anchor_, cursor_) : 0;
    const std::size_t end = anchor_ != cursor_ ? std::max(anchor_, cursor_) : text_.size();
    if (copies) SDL_SetClipboardText(text_.substr(from, end - from).c_str());
    if (!erases) return;
    cursor_ = end;
    erase_to(from);
}

bool TextField::edit(SDL_Keycode key, bool by_word, bool selects) {
    const bool onward = (key == SDLK_RIGHT) != right_to_left_;
    switch (key) {
        case SDLK_LEFT:
        case SDLK_RIGHT:
            cursor_ = selects || anchor_ == cursor_ ? place_beside(onward ? 1 : -1, by_word)
                      : onward                      ? std::max(anchor_, cursor_)
                                                    : std::min(anchor_, cursor_);
            break;
        case SDLK_HOME:
        case SDLK_END:
            cursor_ = key == SDLK_HOME ? 0 : text_.size();
            break;
        case SDLK_BACKSPACE:
        case SDLK_DELETE:
            erase_to(anchor_ != cursor_ ? anchor_ : place_beside(key == SDLK_DELETE ? 1 : -1, by_word));
            return true;
        default:
            return false;
    }
    if (!selects) anchor_ = cursor_;
    return true;
}

std::size_t TextField::place_beside(int direction, bool by_word) {
    std::size_t before = 0;
    bool after_space = true;
    for (const Cluster& cluster : segmenter_.split(text_, 0).clusters) {
        const bool is_stop = !by_word || (after_space && !cluster.is_space());
        after_space = cluster.is_space();
        if (is_stop && cluster.begin < cursor_) before = cluster.begin;
        if (is_stop && cluster.begin > cursor_ && direction > 0) return cluster.begin;
    }
    return direction > 0 ? text_.size() : before;
}

void TextField::erase_to(std::size_t place) {
    const std::size_t from = std::min(place, cursor_);
    text_.erase(from, std::max(place, cursor_) - from);
    anchor_ = cursor_ = from;
    changed_ = true;
}

void TextField::insert(std::string_view text) {
    erase_to(anchor_);
    const std::string valid = plain_spans(text)[0].text;
    std::string_view rest = valid;
    for (std::size_t count = count_characters(text_); count < kLongestField && !rest.empty(); ++count) {
        take_character(rest);
    }
    std::string added = valid.substr(0, valid.size() - rest.size());
    std::replace_if(
        added.begin(), added.end(), [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
    text_.insert(cursor_, added);
    anchor_ = cursor_ += added.size();
    if (!added.empty()) call(on_edit);
}

void TextField::set_text(std::string_view text) {
    text_.clear();
    composing_.clear();
    anchor_ = cursor_ = 0;
    insert(text);
}

void TextField::select(std::string_view text) {
    set_text(text);
    anchor_ = 0;
}

TextField::Parts TextField::parts() const {
    const auto [from, end] = std::minmax(anchor_, cursor_);
    return {text_.substr(0, from), text_.substr(from, end - from), text_.substr(end)};
}

void TextField::set_parts(const Parts& parts) {
    const std::string whole = parts[0] + parts[1] + parts[2];
    if (whole != text_) set_text(whole);
    if (whole != text_) return;
    anchor_ = parts[0].size();
    cursor_ = anchor_ + parts[1].size();
}

std::string TextField::take() {
    if (!text_.empty() && (history_.empty() || history_.back() != text_)) history_.push_back(text_);
    if (history_.size() > kLongestHistory) history_.erase(history_.begin());
    recalled_ = anchor_ = cursor_ = 0;
    return std::exchange(text_, {});
}

bool TextField::recall(int steps) {
    if (steps > 0 ? recalled_ == history_.size() : recalled_ == 0) return false;
    if (recalled_ == 0) draft_ = text_;
    recalled_ = steps > 0 ? recalled_ + 1 : recalled_ - 1;
    set_text(recalled_ == 0 ? draft_ : history_[history_.size() - recalled_]);
    return true;
}

TextField::Setting TextField::setting(Typesetter& type, const Rect& rect, const TextStyle& style, bool mirrored) const {
    const TextLayout& layout = type.layout(plain_spans(std::string(text_).insert(cursor_, composing_)), style);
    right_to_left_ = layout.lines[0].right_to_left;
    const Rect area = rect.centred(rect.w, layout.height());
    const float cursor = layout.cursor_x(cursor_ + composing_.size());
    const float resting = mirrored || right_to_left_ ? area.w - 2 - layout.width : 0;
    const float left = area.x + std::clamp(resting, -cursor, std::max(area.w - 2 - cursor, -cursor));
    return {layout, {left, area.y, layout.width, area.h}, Rect{left + cursor, area.y, 2, area.h}.inset(0, area.h / 8)};
}

void TextField::point_at(const Setting& setting, float x, bool selects) {
    if (!composing_.empty()) return;
    const auto distance = [&](std::size_t place) {
        return std::abs(setting.line.x + setting.layout.cursor_x(place) - x);
    };
    cursor_ = 0;
    for (const std::size_t place : setting.layout.ends) {
        if (distance(place) < distance(cursor_)) cursor_ = place;
    }
    if (!selects) anchor_ = cursor_;
}

void TextField::draw(Canvas& canvas, const Setting& setting, Color ink, Color accent) const {
    const Rect& cursor = setting.cursor;
    const auto up_to_cursor = [&](std::size_t from) {
        const float x = setting.line.x + setting.layout.cursor_x(from);
        return Rect{std::min(x, cursor.x), cursor.y, std::abs(cursor.x - x), cursor.h};
    };
    if (anchor_ != cursor_) canvas.fill(up_to_cursor(anchor_), accent.faded(0.35F));
    canvas.text(setting.layout, setting.line, ink);
    canvas.fill(up_to_cursor(cursor_).moved(0, 2).take_bottom(2), accent);
    canvas.fill(cursor, accent);
}

}  // namespace ssf::sdl
