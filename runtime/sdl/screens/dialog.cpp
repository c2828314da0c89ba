#include "runtime/sdl/screens/screens.h"
#include "runtime/sdl/shell.h"

namespace ssf::sdl {
namespace {

class DialogScreen : public Screen {
public:
    DialogScreen(Shell& shell, Card card) : Screen(shell), card_(std::move(card)) {
        for (auto& [name, action] : card_.buttons) {
            action = [&shell, then = action] {
                shell.close_top();
                if (then) then();
            };
        }
        focus = 0;
    }

    bool see_through() const override { return true; }
    void draw(Ui& ui) override { card_.draw(ui); }

    void handle(const Gesture& gesture) override {
        if (gesture.kind == Gesture::accept) return card_.buttons.front().second();
        Screen::handle(gesture);
    }

private:
    Card card_;
};

}  // namespace

void Card::draw(Ui& ui) const {
    constexpr float kPadding = 36;
    constexpr float kButtonHeight = 48;
    const auto count = static_cast<float>(buttons.size());
    const float inner = buttons.size() > 2 ? 660 : 520;
    const TextStyle title_style = ui.heading(26).aligned(Align::centre);
    const TextStyle text_style = ui.font(19).aligned(Align::centre);
    const Spans words = plain_spans(text);
    const float title_height = ui.type.layout(plain_spans(title), title_style, inner).height() + 14;
    const float text_height = text.empty() ? 0 : std::min(ui.type.layout(words, text_style, inner).height(), 400.0F);

    ui.veil();
    Rect card = ui.canvas.bounds().centred(inner + 2 * kPadding,
                                           title_height + text_height + 26 + kButtonHeight + 2 * kPadding);
    ui.panel(card);
    card = card.inset(kPadding, kPadding);
    ui.paragraph(card.take_top(title_height), plain_spans(title), title_style, ui.theme.colors.text);
    ui.paragraph(card.take_top(text_height), words, text_style, ui.theme.colors.muted);
    const float step = std::min(inner / count, 220.0F);
    Rect row = card.take_bottom(kButtonHeight).centred(step * count, kButtonHeight);
    for (const auto& [name, action] : buttons) ui.button(row.take_left(step).inset(8, 0), name, action);
}

OwnedScreen notice_screen(Shell& shell, std::string title, std::string text) {
    return std::make_unique<DialogScreen>(shell, Card{std::move(title), std::move(text), {{shell.words()("OK"), {}}}});
}

OwnedScreen question_screen(Shell& shell, std::string title, std::string text, Action yes) {
    const MenuWords& word = shell.words();
    return std::make_unique<DialogScreen>(
        shell, Card{std::move(title), std::move(text), {{word("Yes"), std::move(yes)}, {word("No"), {}}}});
}

}  // namespace ssf::sdl
