#include "runtime/sdl/screens/menu.h"

namespace ssf::sdl {
namespace {

struct MenuPage {
    MenuLabel name;
    OwnedScreen (*open)(Shell&);
    bool needs_game;
};

constexpr MenuPage kMenuPages[] = {
    {"History", history_screen, true},    {"Save", save_screen, true},        {"Load", load_screen, false},
    {"Settings", settings_screen, false}, {"Gallery", gallery_screen, false}, {"Help", help_screen, false},
};

constexpr float kItemHeight = 48;

}  // namespace

void MenuScreen::draw(Ui& ui) {
    Rect room = ui.canvas.bounds();
    ui.canvas.picture(shell_.stage().blurred(), room);
    ui.canvas.fill(room, ui.theme.colors.backdrop.faded(shell_.settings().high_contrast ? 1 : 0.84F));
    room = room.centred(std::min(room.w, 1500.0F), std::min(room.h, 900.0F));
    const Rect side = room.take_left(room.w < 1100 ? 210 : 256);
    draw_list(ui, side.inset(24, 36));
    ui.canvas.fill(room.take_left(1).inset(0, 44), ui.theme.colors.border);

    room = room.inset(room.w < 900 ? 28 : 44, 36);
    Rect top = room.take_top(56);
    const std::string& heading = ui.word(name_);
    ui.label(top.take_left(std::min(ui.width_of(heading, ui.heading(34)) + 2, top.w / 2)), heading, ui.heading(34),
             ui.theme.colors.text);
    room.take_top(20);
    draw_page(ui, room, top.inset(0, 10));
}

void MenuScreen::draw_list(Ui& ui, Rect side) {
    const auto item = [&](MenuLabel name, Action press) {
        ui.item(side.take_top(kItemHeight).inset(0, 2), ui.word(name), 21, name.index == name_.index, std::move(press));
    };
    const auto ask = [&](MenuLabel question, const Action& yes) {
        return [this, question, yes] {
            shell_.open(question_screen(shell_, shell_.words()(question), shell_.words()("Your place is saved."), yes));
        };
    };
    const bool playing = shell_.session().playing();
    side.take_top(4);
    item("Return", [this] { shell_.close_top(); });
    side.take_top(24);
    for (const MenuPage& page : kMenuPages) {
        if (page.needs_game && !playing) continue;
        item(page.name, [this, &page] {
            OwnedScreen next = page.open(shell_);
            next->focus = focus;
            shell_.close_top();
            shell_.open(std::move(next));
        });
    }
    if (!playing) return;
    side = side.take_bottom(2 * kItemHeight);
    item("Title screen", ask("Go to the title screen?", [&shell = shell_] { shell.go_to_title(); }));
    item("Quit", ask("Leave the game?", [&shell = shell_] { shell.quit(); }));
}

Rect grid_cell(const Rect& area, std::size_t columns, std::size_t rows, std::size_t index) {
    constexpr float kGap = 20;
    const float across = (area.w + kGap) / static_cast<float>(columns);
    const float down = (area.h + kGap) / static_cast<float>(rows);
    const std::size_t row = index / columns;
    return {area.x + across * static_cast<float>(index % columns), area.y + down * static_cast<float>(row),
            across - kGap, down - kGap};
}

void page_tabs(Ui& ui, Rect& row, std::size_t count, std::size_t& current) {
    constexpr std::size_t kMostTabs = 9;
    constexpr float kStep = 42;
    const std::size_t end = std::min(count, std::max(current + kMostTabs / 2 + 1, kMostTabs));
    const std::size_t first = end - std::min(end, kMostTabs);
    Rect tabs = row.take_right(kStep * static_cast<float>(end - first));
    for (std::size_t page = first; page < end; ++page) {
        ui.tab(tabs.take_left(kStep).take_right(row.h), std::to_string(page + 1), page == current,
               [&current, page] { current = page; });
    }
}

}  // namespace ssf::sdl
