#include <cmath>
#include <random>

#include "runtime/sdl/screens/screens.h"
#include "runtime/sdl/shell.h"

namespace ssf::sdl {
namespace {

// For a story with no title picture: a glow of the theme's colours, and a few sparks.
void draw_plain_backdrop(Ui& ui) {
    const Theme::Colors& colors = ui.theme.colors;
    const Rect screen = ui.canvas.bounds();
    const Color dusk = colors.panel.opaque().mixed(colors.muted, 0.1F);
    Rect rest = screen;
    ui.canvas.fade_down(rest.take_top(screen.h * 0.6F), colors.backdrop.opaque(), dusk);
    ui.canvas.fade_down(rest, dusk, dusk.mixed(colors.accent, 0.2F));
    std::minstd_rand random(7);
    const auto share = [&] { return static_cast<float>(random() % 1000) / 1000; };
    for (int i = 0; i < 90; ++i) {
        const Point at{share(), share()};
        const float size = 2 + std::round(2 * share() * share());
        ui.canvas.icon(Icon::disc, {at.x * screen.w, at.y * at.y * screen.h * 0.8F, size, size},
                       colors.text.faded(0.1F + 0.5F * share() * at.x));
    }
}

class TitleScreen : public Screen {
public:
    explicit TitleScreen(Shell& shell) : Screen(shell), has_saves_(!shell.saves().slots().empty()) {}

    Picture picture() override {
        Picture picture;
        Sprite sprite;
        sprite.image = background();
        sprite.fit = Sprite::Fit::cover;
        has_picture_ = !sprite.image.empty();
        if (has_picture_) picture.layers.push_back({sprite, "", 1});
        return picture;
    }

    void draw(Ui& ui) override {
        const Theme::Title& look = ui.theme.title;
        const Rect screen = ui.canvas.bounds();
        const Color shade = ui.theme.colors.backdrop.faded(look.shade);
        Rect column = screen.inset(screen.w * 0.07F, 0).take_left(500);
        if (look.centered) column = screen.centred(820, screen.h);
        if (!has_picture_) {
            draw_plain_backdrop(ui);
        } else if (look.centered) {
            ui.canvas.fill(screen, shade.faded(0.6F));
        } else {
            // The picture is not mirrored, so neither is the side that it leaves free.
            column = ui.canvas.seen(column);
            ui.canvas.fill(ui.canvas.seen({0, 0, 120, screen.h}), shade);
            const Rect side = ui.canvas.seen({120, 0, 760, screen.h});
            ui.canvas.mirrored() ? ui.canvas.fade_across(side, shade.faded(0), shade)
                                 : ui.canvas.fade_across(side, shade, shade.faded(0));
            if (ui.canvas.mirrored()) column = column.take_right(310);
        }
        column = column.centred(column.w, 620);
        draw_name(ui, column.take_top(250));
        column.take_top(26);
        draw_items(ui, look.centered ? column.centred(280, column.h) : column.moved(-20, 0).take_left(280));
        const std::string_view version = shell_.game().setting("version");
        ui.label(screen.inset(24, 14).take_bottom(22), version, ui.font(14).aligned(ui.end()), ui.theme.colors.muted);
    }

    void handle(const Gesture& gesture) override {
        if (gesture.kind == Gesture::accept) has_saves_ ? shell_.saves().load_newest() : shell_.start_game();
        if (gesture.kind == Gesture::help) shell_.open(help_screen(shell_));
    }

private:
    // The theme's, else the first of the opening scene's pictures that would do for a background.
    std::string background() {
        if (!shell_.theme().title.background.empty()) return shell_.theme().title.background;
        const std::vector<std::string> opening = shell_.session().expected("graphics/");
        for (std::size_t i = 0; i < std::min<std::size_t>(opening.size(), 3); ++i) {
            const auto image = shell_.images().get(opening[i]);
            if (!image) break;
            if (image->opaque && !image->placeholder && image->size.x >= shell_.session().resolution().x / 2)
                return opening[i];
        }
        return "";
    }

    void draw_name(Ui& ui, Rect room) {
        const Theme::Title& look = ui.theme.title;
        const Align align = look.centered ? Align::centre : ui.font(0).align;
        const Game& game = shell_.game();
        const Rect rule = room.take_bottom(3);
        ui.canvas.fill(look.centered ? rule.centred(64, 3) : Rect(rule).take_left(64), ui.theme.colors.accent, 1.5F);
        room.take_bottom(20);
        if (!look.subtitle.empty()) {
            ui.label(room.take_bottom(34), translated_name(game, look.subtitle), ui.font(22).aligned(align),
                     ui.theme.colors.text.faded(0.8F));
            room.take_bottom(6);
        }
        if (!look.logo.empty()) {
            const auto logo = ui.images.get(look.logo);
            if (!logo) return;
            const Rect box = room.centred(std::min(room.w, logo->size.x * ui.art_scale), room.h).fitted(logo->size);
            return ui.canvas.picture(logo, {look.centered ? box.x : room.x, room.bottom() - box.h, box.w, box.h});
        }
        const Spans name = plain_spans(translated_name(game, shell_.session().title()));
        TextStyle style = ui.heading(60).aligned(align);
        while (style.size > 24 && ui.type.layout(name, style, room.w).height() > room.h) style.size -= 12;
        ui.paragraph(room.take_bottom(std::min(ui.type.layout(name, style, room.w).height(), room.h)), name, style,
                     ui.theme.colors.text);
    }

    void draw_items(Ui& ui, Rect list) {
        const auto item = [&](MenuLabel name, Action press) {
            const Rect row = list.take_top(46).inset(0, 2);
            ui.theme.title.centered || !ui.theme.button.image.empty()
                ? ui.button(row, ui.word(name), std::move(press))
                : ui.item(row, ui.word(name), 23, false, std::move(press));
        };
        const auto page = [&](MenuLabel name, OwnedScreen (*open)(Shell&)) {
            item(name, [this, open] { shell_.open(open(shell_)); });
        };
        if (has_saves_) item("Continue", [this] { shell_.saves().load_newest(); });
        item("Start", [this] { shell_.start_game(); });
        page("Load", load_screen);
        page("Settings", settings_screen);
        page("Gallery", gallery_screen);
        page("Help", help_screen);
        item("Quit", [this] { shell_.quit(); });
    }

    bool has_saves_;
    bool has_picture_ = false;
};

}  // namespace

OwnedScreen title_screen(Shell& shell) { return std::make_unique<TitleScreen>(shell); }

}  // namespace ssf::sdl
