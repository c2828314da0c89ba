#include <iterator>

#include "runtime/sdl/screens/menu.h"

namespace ssf::sdl {
namespace {

struct HelpRow {
    MenuLabel action;
    std::array<std::string_view, 2> keys;
    std::optional<MenuLabel> mouse;
    std::string_view gamepad;
};

constexpr HelpRow kHelpRows[] = {
    {"Advance", {"Enter", "Space"}, MenuLabel("Click"), "A"},
    {"Menu", {"Esc"}, MenuLabel("Right click"), "B"},
    {"Move between buttons", {"← ↑ ↓ →"}, {}, "← ↑ ↓ →"},
    {"Pick an option", {"1 – 9"}, {}, ""},
    {"Roll back", {"Page Up"}, MenuLabel("Wheel up"), "LB"},
    {"Roll forward", {"Page Down"}, MenuLabel("Wheel down"), "RB"},
    {"Skip while held", {"Ctrl"}, {}, "RT"},
    {"Skip", {"Tab"}, {}, ""},
    {"Auto", {"A"}, {}, "X"},
    {"Hide the text", {"H"}, MenuLabel("Middle click"), "Y"},
    {"History", {"L"}, {}, "Back"},
    {"Quick save", {"F5"}, {}, ""},
    {"Quick load", {"F9"}, {}, ""},
    {"Delete a save", {"Delete"}, {}, ""},
    {"Full screen", {"F", "F11"}, {}, ""},
};

class HelpScreen : public MenuScreen {
public:
    explicit HelpScreen(Shell& shell) : MenuScreen(shell, "Help") {}

private:
    static void key_cap(Ui& ui, Rect& room, std::string_view key) {
        if (key.empty()) return;
        const TextStyle style = ui.font(14).aligned(Align::centre);
        const Rect cap = room.take_left(std::max(ui.width_of(key, style) + 20, 30.0F)).inset(0, (room.h - 25) / 2);
        ui.canvas.fill(cap, ui.theme.colors.button, 6);
        ui.canvas.outline(cap, ui.theme.colors.border, 6);
        ui.label(cap, "\u202A" + std::string(key) + "\u202C", style, ui.theme.colors.text);
        room.take_left(6);
    }

    static std::array<Rect, 4> cells(Rect row) {
        row = row.inset(12, 0);
        const float width = row.w;
        return {row.take_left(width * 0.36F), row.take_left(width * 0.24F), row.take_left(width * 0.24F), row};
    }

    void draw_page(Ui& ui, Rect page, Rect /*beside_heading*/) override {
        const Theme::Colors& colors = ui.theme.colors;
        page = page.inset(-12, 0);
        const float height = page.h / static_cast<float>(std::size(kHelpRows) + 1);
        const auto heads = cells(page.take_top(height));
        ui.label(heads[1], ui.word("Keyboard"), ui.font(17).bolder(), colors.accent);
        ui.label(heads[2], ui.word("Mouse"), ui.font(17).bolder(), colors.accent);
        ui.label(heads[3], ui.word("Gamepad"), ui.font(17).bolder(), colors.accent);
        bool striped = false;
        for (const HelpRow& row : kHelpRows) {
            const Rect line = page.take_top(height);
            striped = !striped;
            if (striped) ui.canvas.fill(line, colors.text.faded(0.04F), 6);
            auto [action, keys, mouse, gamepad] = cells(line);
            ui.label(action, ui.word(row.action), ui.font(17), colors.text);
            for (const std::string_view key : row.keys) key_cap(ui, keys, key);
            if (row.mouse) ui.label(mouse, ui.word(*row.mouse), ui.font(16), colors.muted);
            key_cap(ui, gamepad, row.gamepad);
        }
    }
};

}  // namespace

OwnedScreen help_screen(Shell& shell) { return std::make_unique<HelpScreen>(shell); }

}  // namespace ssf::sdl
