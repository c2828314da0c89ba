// The save and load pages.

#include <array>
#include <ctime>

#include "runtime/sdl/media/picture_files.h"
#include "runtime/sdl/screens/menu.h"

namespace ssf::sdl {
namespace {

constexpr std::size_t kSlotsOnPage = 6;
constexpr std::size_t kSlotPages = 9;
constexpr std::size_t kRecentPage = kSlotPages;

std::string local_time(std::int64_t seconds) {
    const auto time = static_cast<std::time_t>(seconds);
    const std::tm* parts = std::localtime(&time);
    std::array<char, 64> text{};
    if (seconds > 0 && parts != nullptr) std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M", parts);
    return text.data();
}

class SlotsScreen : public MenuScreen {
public:
    SlotsScreen(Shell& shell, bool saving)
        : MenuScreen(shell, saving ? MenuLabel("Save") : MenuLabel("Load")), saving_(saving) {
        // It opens at the page last saved to by hand.
        page_ = saving ? 0 : kRecentPage;
        std::int64_t newest = 0;
        for (const std::string& name : shell.saves().slots()) {
            const auto number = static_cast<std::size_t>(SDL_atoi(name.c_str()));
            const auto info =
                number >= 1 && number <= kSlotPages * kSlotsOnPage ? shell.saves().info(name) : std::nullopt;
            if (!info || info->time < newest) continue;
            newest = info->time;
            page_ = (number - 1) / kSlotsOnPage;
        }
    }

    void handle(const Gesture& gesture) override {
        const std::size_t pages = kSlotPages + (saving_ ? 0 : 1);
        if (gesture.kind == Gesture::page || gesture.kind == Gesture::wheel) {
            page_ = (page_ + (gesture.amount < 0 ? 1 : pages - 1)) % pages;
        }
        Screen::handle(gesture);
    }

private:
    struct Slot {
        std::string name;
        bool used = false;
        std::optional<SaveInfo> info;
        std::shared_ptr<Image> thumbnail;
    };

    void read_page() {
        const std::vector<std::string> used = shell_.saves().slots();
        slots_.clear();
        for (std::size_t i = 0; i < kSlotsOnPage; ++i) {
            Slot& slot = slots_.emplace_back();
            slot.name = page_ == kRecentPage ? recent_slots()[i] : std::to_string(page_ * kSlotsOnPage + i + 1);
            slot.used = std::find(used.begin(), used.end(), slot.name) != used.end();
            if (slot.used) slot.info = shell_.saves().info(slot.name);
            if (Surface picture = slot.info ? decode_picture(slot.info->thumbnail) : nullptr) {
                slot.thumbnail = std::make_shared<Image>(std::move(picture));
            }
        }
        const auto time = [](const Slot& slot) { return slot.info ? slot.info->time : -1; };
        if (page_ == kRecentPage) {
            std::stable_sort(slots_.begin() + 1, slots_.end(),
                             [&](const Slot& a, const Slot& b) { return time(a) > time(b); });
        }
        read_ = page_;
    }

    void draw_page(Ui& ui, Rect page, Rect tabs) override {
        if (read_ != page_) read_page();
        for (std::size_t i = 0; i < slots_.size(); ++i) draw_slot(ui, grid_cell(page, 3, 2, i), slots_[i]);
        page_tabs(ui, tabs, kSlotPages, page_);
        if (saving_) return;
        const float width = std::min(ui.width_of(ui.word("Recent"), ui.font(17)) + 36, tabs.w - 8);
        ui.tab(tabs.take_right(width), ui.word("Recent"), page_ == kRecentPage, [this] { page_ = kRecentPage; });
    }

    void draw_slot(Ui& ui, Rect cell, const Slot& slot) {
        const Theme::Colors& colors = ui.theme.colors;
        Widget widget;
        widget.name = "slot " + slot.name;
        widget.rect = cell;
        if (saving_ || slot.used) widget.press = [this, name = slot.name, used = slot.used] { press(name, used); };
        if (slot.used)
            widget.remove = [this, name = slot.name] { ask("Delete this save?", name, &SlotsScreen::remove); };
        const bool lit = ui.widget(std::move(widget));
        ui.canvas.fill(cell, colors.button.faded(slot.used ? 1 : 0.55F), ui.theme.button.radius);
        ui.canvas.outline(cell, lit ? colors.accent : colors.border, ui.theme.button.radius, lit ? 2 : 1);

        cell = cell.inset(10, 10);
        const Rect frame = cell.take_top(std::min(cell.w * 9 / 16, cell.h - 84));
        ui.canvas.fill(frame, colors.backdrop.faded(0.6F), 4);
        if (slot.thumbnail) ui.canvas.picture(slot.thumbnail, frame.fitted(slot.thumbnail->size));
        if (!slot.info) {
            ui.label(frame, ui.word(slot.used ? MenuLabel("Damaged") : MenuLabel("Empty")),
                     ui.font(17).aligned(Align::centre), colors.muted.faded(0.7F));
        }
        cell = cell.inset(4, 0);
        cell.take_top(8);
        Rect row = cell.take_top(26);
        const std::string when = slot.info ? local_time(slot.info->time) : "";
        ui.label(row.take_right(ui.width_of(when, ui.font(14)) + 6), when.empty() ? when : "\u202A" + when + "\u202C",
                 ui.font(14).aligned(ui.end()), colors.muted);
        const std::string& name =
            page_ != kRecentPage ? slot.name
                                 : ui.word(slot.name == kQuickSlot ? MenuLabel("Quick save") : MenuLabel("Autosave"));
        ui.label(row, name, ui.font(16).bolder(), slot.used ? colors.accent : colors.muted);
        cell.take_top(4);
        if (slot.info)
            ui.paragraph(cell, plain_spans(slot.info->line), ui.font(15).aligned(Align::natural), colors.text);
    }

    void press(const std::string& name, bool used) {
        if (!saving_) return shell_.saves().load(name);
        used ? ask("Overwrite this save?", name, &SlotsScreen::save) : save(name);
    }

    void ask(MenuLabel question, const std::string& name, void (SlotsScreen::*then)(const std::string&)) {
        shell_.open(question_screen(shell_, shell_.words()(question), "", [this, name, then] { (this->*then)(name); }));
    }

    void save(const std::string& name) {
        shell_.saves().save(name);
        read_.reset();
    }

    void remove(const std::string& name) {
        shell_.saves().remove(name);
        read_.reset();
    }

    bool saving_;
    std::size_t page_ = 0;
    std::optional<std::size_t> read_;  // The page that `slots_` holds.
    std::vector<Slot> slots_;
};

}  // namespace

OwnedScreen save_screen(Shell& shell) { return std::make_unique<SlotsScreen>(shell, true); }
OwnedScreen load_screen(Shell& shell) { return std::make_unique<SlotsScreen>(shell, false); }

}  // namespace ssf::sdl
