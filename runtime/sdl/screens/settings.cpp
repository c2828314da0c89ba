#include "runtime/sdl/look.h"
#include "runtime/sdl/screens/menu.h"

namespace ssf::sdl {
namespace {

class SettingsScreen : public MenuScreen {
public:
    explicit SettingsScreen(Shell& shell) : MenuScreen(shell, "Settings") {}

private:
    static constexpr float kRow = 46;

    static void section(Ui& ui, Rect& column, MenuLabel name) {
        const Rect row = column.take_top(44).inset(12, 0);
        ui.label(row, ui.word(name), ui.font(17).bolder(), ui.theme.colors.accent);
        ui.canvas.fill(Rect(row).take_bottom(1).moved(0, -3), ui.theme.colors.border);
    }

    void draw_page(Ui& ui, Rect page, Rect /*beside_heading*/) override {
        ui.scroller(page.inset(-12, 0), height_, scroll_, [&](Rect sheet) {
            const float top = sheet.y;
            Rect columns = sheet.take_top(4 * kRow + 2 * 44 + 2 * kRow + 24);
            draw_reading(ui, columns.take_left(columns.w / 2 - 14));
            draw_senses(ui, columns.take_right(columns.w - 28));
            draw_languages(ui, sheet);
            height_ = sheet.y - top;
        });
    }

    void draw_reading(Ui& ui, Rect column) {
        Settings& settings = shell_.settings();
        section(ui, column, "Text");
        ui.slider(column.take_top(kRow), ui.word("Text speed"), settings.text_speed);
        ui.slider(column.take_top(kRow), ui.word("Auto speed"), settings.auto_speed);
        ui.slider(column.take_top(kRow), ui.word("Text size"), settings.text_size);
        ui.toggle(column.take_top(kRow), ui.word("Skip unread text"), settings.skip_unread);
        column.take_top(16);
        const Rect sample = column.take_top(96).inset(12, 0);
        ui.box(sample);
        const StoryLayout layout(ui.theme, ui.canvas.bounds(), settings.text_scale());
        ui.canvas.push_clip(sample.inset(16, 0));
        ui.label(sample.inset(-400, 0), ui.word("Text size"), layout.prose.aligned(Align::centre),
                 ui.theme.colors.text);
        ui.canvas.pop_clip();
    }

    void draw_senses(Ui& ui, Rect column) {
        Settings& settings = shell_.settings();
        section(ui, column, "Sound");
        ui.slider(column.take_top(kRow), ui.word("Music"), settings.volumes.music);
        ui.slider(column.take_top(kRow), ui.word("Effects"), settings.volumes.effects);
        ui.slider(column.take_top(kRow), ui.word("Voice"), settings.volumes.voice);
        column.take_top(24);
        section(ui, column, "Display");
        ui.toggle(column.take_top(kRow), ui.word("Full screen"), settings.full_screen);
        ui.toggle(column.take_top(kRow), ui.word("High contrast"), settings.high_contrast);
    }

    void draw_languages(Ui& ui, Rect& sheet) {
        const Game& game = shell_.game();
        std::vector<std::string_view> codes = game.languages();
        if (codes.empty()) return;
        codes.insert(codes.begin(), "");
        section(ui, sheet, "Language");
        sheet.take_top(8);
        Rect row;
        for (const std::string_view code : codes) {
            const std::string own(code.empty() ? game.setting("language") : code);
            const std::string name = own.empty() ? ui.word("Original") : language_name(game, own);
            const float width = ui.width_of(name, ui.font(17)) + 44;
            if (row.w < width) row = sheet.take_top(48).inset(12, 5);
            ui.tab(row.take_left(width), name, code == game.language(), [this, picked = std::string(code)] {
                shell_.settings().language = picked;
                shell_.session().set_language(picked);
            });
            row.take_left(10);
        }
    }

    Scroll scroll_;
    float height_ = 0;  // As last drawn.
};

}  // namespace

OwnedScreen settings_screen(Shell& shell) { return std::make_unique<SettingsScreen>(shell); }

}  // namespace ssf::sdl
