#include "runtime/sdl/screens/menu.h"

namespace ssf::sdl {
namespace {

constexpr std::size_t kPicturesOnPage = 9;

// One picture, filling the window.
class ViewerScreen : public Screen {
public:
    ViewerScreen(Shell& shell, std::vector<std::string> pictures, std::size_t index)
        : Screen(shell), pictures_(std::move(pictures)), index_(index) {}

    void draw(Ui& ui) override {
        if (auto image = ui.images.get(pictures_[index_])) shown_ = std::move(image);
        ui.canvas.fill(ui.canvas.bounds(), kBlack);
        if (shown_) ui.canvas.picture(shown_, ui.canvas.bounds().fitted(shown_->size));
    }

    void handle(const Gesture& gesture) override {
        if (gesture.kind == Gesture::click || gesture.kind == Gesture::accept) return shell_.close_top();
        if (gesture.kind == Gesture::across || gesture.kind == Gesture::wheel || gesture.kind == Gesture::page) {
            const bool onward = (gesture.amount > 0) == (gesture.kind == Gesture::across);
            index_ = (index_ + (onward ? 1 : pictures_.size() - 1)) % pictures_.size();
        }
        Screen::handle(gesture);
    }

private:
    std::vector<std::string> pictures_;
    std::size_t index_;
    std::shared_ptr<Image> shown_;
};

class GalleryScreen : public MenuScreen {
public:
    explicit GalleryScreen(Shell& shell) : MenuScreen(shell, "Gallery"), pictures_(shell.game().seen_pictures()) {
        std::erase_if(pictures_, [&](const std::string& path) { return !shell.files().size(path); });
        endings_shown_ = pictures_.empty() && !shell.game().endings().empty();
    }

private:
    void draw_page(Ui& ui, Rect page, Rect tabs) override {
        const std::vector<std::string_view> endings = shell_.game().endings();
        const auto seen = std::count_if(endings.begin(), endings.end(),
                                        [&](auto name) { return shell_.game().has_seen_ending(name); });
        const auto tab = [&](const std::string& name, bool of_endings) {
            ui.tab(tabs.take_right(ui.width_of(name, ui.font(17)) + 44), name, endings_shown_ == of_endings,
                   [this, of_endings] { endings_shown_ = of_endings; });
            tabs.take_right(10);
        };
        if (!endings.empty()) {
            tab(ui.word("Endings") + "  " + std::to_string(seen) + "/" + std::to_string(endings.size()), true);
            tab(ui.word("Pictures"), false);
        }
        endings_shown_ ? draw_endings(ui, page, endings) : draw_pictures(ui, page);
    }

    void draw_pictures(Ui& ui, Rect page) {
        if (pictures_.empty())
            ui.label(page, ui.word("Nothing here yet"), ui.font(19).aligned(Align::centre), ui.theme.colors.muted);
        Rect tabs = page.take_bottom(36);
        page.h = std::min(page.h - 14, (page.w - 40) * 9 / 16 + 40);
        for (std::size_t i = page_ * kPicturesOnPage; i < std::min((page_ + 1) * kPicturesOnPage, pictures_.size());
             ++i) {
            const Rect cell = grid_cell(page, 3, 3, i % kPicturesOnPage);
            const bool lit = ui.widget(
                pictures_[i], cell, [this, i] { shell_.open(std::make_unique<ViewerScreen>(shell_, pictures_, i)); });
            ui.canvas.fill(cell, ui.theme.colors.button);
            ui.canvas.push_clip(cell);
            if (const auto image = ui.images.get(pictures_[i], Images::Use::thumbnail)) {
                ui.canvas.picture(image, cell.covered(image->size));
            }
            ui.canvas.pop_clip();
            ui.canvas.outline(cell, lit ? ui.theme.colors.accent : ui.theme.colors.border, 0, lit ? 3 : 1);
        }
        if (pictures_.size() > kPicturesOnPage)
            page_tabs(ui, tabs, (pictures_.size() - 1) / kPicturesOnPage + 1, page_);
    }

    void draw_endings(Ui& ui, const Rect& page, const std::vector<std::string_view>& endings) {
        const Theme::Colors& colors = ui.theme.colors;
        const std::size_t rows = (endings.size() + 1) / 2;
        const float height = 92 * static_cast<float>(rows) - 20;
        ui.scroller(page, height, scroll_, [&](Rect list) {
            list.h = height;
            for (std::size_t i = 0; i < endings.size(); ++i) {
                Rect cell = grid_cell(list, 2, rows, i);
                const bool seen = shell_.game().has_seen_ending(endings[i]);
                ui.canvas.fill(cell, colors.button.faded(seen ? 1 : 0.55F), ui.theme.button.radius);
                ui.canvas.outline(cell, seen ? colors.accent.faded(0.6F) : colors.border, ui.theme.button.radius);
                const Rect badge = cell.take_left(68);
                if (seen) ui.label(badge, std::to_string(i + 1), ui.heading(24).aligned(Align::centre), colors.accent);
                if (!seen) ui.canvas.icon(Icon::lock, badge.centred(22, 22), colors.muted.faded(0.7F));
                cell.take_right(16);
                ui.label(cell, seen ? ending_title(shell_.game(), endings[i]) : "· · ·", ui.font(21),
                         seen ? colors.text : colors.muted);
            }
        });
    }

    std::vector<std::string> pictures_;
    std::size_t page_ = 0;
    bool endings_shown_ = false;
    Scroll scroll_;
};

}  // namespace

OwnedScreen gallery_screen(Shell& shell) { return std::make_unique<GalleryScreen>(shell); }

}  // namespace ssf::sdl
