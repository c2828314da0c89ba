#pragma once

#include "runtime/sdl/screens/screens.h"
#include "runtime/sdl/shell.h"

namespace ssf::sdl {

// A page of the menu: the list of pages at the side, a heading, and whatever the page draws.
class MenuScreen : public Screen {
public:
    MenuScreen(Shell& shell, MenuLabel name) : Screen(shell), name_(name) {}

    void draw(Ui& ui) final;

protected:
    // `beside_heading` is free for tabs.
    virtual void draw_page(Ui& ui, Rect page, Rect beside_heading) = 0;

private:
    void draw_list(Ui& ui, Rect side);

    MenuLabel name_;
};

// The cell at `index`, row by row, of a grid with gaps.
Rect grid_cell(const Rect& area, std::size_t columns, std::size_t rows, std::size_t index);
// Tabs numbered from 1, at the end of `row`, of at most nine pages around the current one.
void page_tabs(Ui& ui, Rect& row, std::size_t count, std::size_t& current);

}  // namespace ssf::sdl
