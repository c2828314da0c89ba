#include "runtime/sdl/screens/screens.h"
#include "runtime/sdl/screens/story_parts.h"

namespace ssf::sdl {

void draw_quick_menu(Shell& shell, Ui& ui, const std::function<void(Gesture)>& act) {
    struct Item {
        MenuLabel name;
        Action press;
        bool on = false;
    };
    const auto gesture = [&](Gesture::Kind kind, int amount = 0) {
        return [act, kind, amount] { act({kind, amount}); };
    };
    const auto page = [&](OwnedScreen (*open)(Shell&)) { return [&shell, open] { shell.open(open(shell)); }; };
    const Pacer::Mode mode = shell.session().pacer().mode();
    const Item items[] = {
        {"Back", gesture(Gesture::page, 1)},
        {"History", page(history_screen)},
        {"Skip", gesture(Gesture::toggle_skip), mode == Pacer::Mode::fast_forward},
        {"Auto", gesture(Gesture::toggle_auto), mode == Pacer::Mode::automatic},
        {"Save", page(save_screen)},
        {"Load", page(load_screen)},
        {"Settings", page(settings_screen)},
    };
    constexpr float kSpacing = 30;
    const TextStyle style = ui.font(15).aligned(Align::centre);
    float width = 0;
    for (const Item& item : items) width += ui.width_of(ui.word(item.name), style) + kSpacing;
    Rect row = ui.canvas.bounds().take_bottom(42).centred(width, 28);
    ui.canvas.fill(row.inset(-8, 0), ui.theme.colors.box, 14);
    for (const Item& item : items) {
        Widget widget;
        widget.name = ui.word(item.name);
        widget.rect = row.take_left(ui.width_of(widget.name, style) + kSpacing);
        widget.press = item.press;
        widget.pointer_only = true;
        const Rect rect = widget.rect;
        const bool lit = ui.widget(std::move(widget));
        ui.label(rect, ui.word(item.name), style, item.on || lit ? ui.theme.colors.accent : ui.theme.colors.muted);
    }
}

void draw_mode_sign(Shell& shell, Ui& ui) {
    const Pacer::Mode mode = shell.session().pacer().mode();
    if (mode == Pacer::Mode::manual) return;
    const bool skipping = mode == Pacer::Mode::fast_forward;
    const std::string& name = ui.word(skipping ? MenuLabel("Skip") : MenuLabel("Auto"));
    Rect sign = ui.canvas.bounds().inset(18, 18).take_top(34).take_left(ui.width_of(name, ui.font(16)) +
                                                                        (skipping ? 64.0F : 54.0F));
    ui.canvas.fill(sign, ui.theme.colors.panel, 17);
    sign = sign.inset(16, 0);
    for (int i = 0; i < (skipping ? 2 : 1); ++i)
        ui.canvas.icon(Icon::forward, sign.take_right(10).centred(12, 12), ui.theme.colors.accent);
    ui.label(sign, name, ui.font(16), ui.theme.colors.text);
}

void draw_ending(Shell& shell, Ui& ui, Rect& room, const Pause& pause) {
    const bool named = !pause.name.empty();
    Rect card = room.take_bottom(named ? 200 : 166).centred(std::min(room.w, 600.0F), named ? 200 : 166);
    ui.box(card);
    card = card.inset(30, 26);
    if (named)
        ui.label(card.take_top(30), ui.word("The End"), ui.font(18).aligned(Align::centre), ui.theme.colors.accent);
    ui.label(card.take_top(50), named ? ending_title(shell.game(), pause.name) : ui.word("The End"),
             ui.heading(34).aligned(Align::centre), ui.theme.colors.text);
    ui.button(card.take_bottom(46).centred(260, 46), ui.word("Title screen"), [&shell] { shell.go_to_title(); });
}

void draw_story_error(Shell& shell, Ui& ui, const Pause& pause) {
    Card card{ui.word("The story cannot go on"), story_error_text(pause), {}};
    if (pause.number > 0) card.buttons.emplace_back(ui.word("Roll back"), [&shell] { shell.game().back(1); });
    card.buttons.emplace_back(ui.word("Load"), [&shell] { shell.open(load_screen(shell)); });
    card.buttons.emplace_back(ui.word("Title screen"), [&shell] { shell.go_to_title(); });
    card.draw(ui);
}

}  // namespace ssf::sdl
