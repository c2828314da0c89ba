#include "runtime/sdl/screens/menu.h"

namespace ssf::sdl {
namespace {

constexpr std::size_t kLongestHistoryPage = 200;  // Pauses.

class HistoryScreen : public MenuScreen {
public:
    explicit HistoryScreen(Shell& shell) : MenuScreen(shell, "History") {}

    void handle(const Gesture& gesture) override {
        if (gesture.kind == Gesture::history) return shell_.close_top();
        Screen::handle(gesture);
    }

private:
    struct Entry {
        std::int64_t pause = 0;
        std::string speaker, color, voice;
        Text text;
        bool is_answer = false;
    };
    struct Layouts {
        const TextLayout& name;
        const TextLayout& text;

        float name_drop() const { return text.lines.front().baseline - name.lines.front().baseline; }
        float height() const { return std::max(name_drop() + name.height(), text.height()) + 2 * kPadding; }
    };

    void read_backlog() {
        entries_.clear();
        for (const Pause& pause : shell_.game().backlog(kLongestHistoryPage)) {
            if (pause.extends && !entries_.empty() && pause.voice.empty()) {
                entries_.back().text.marked += pause.text.marked;
            } else if (!pause.text.empty()) {
                entries_.push_back(
                    {pause.number, pause.speaker.plain(), std::string(pause.color), pause.voice, pause.text});
            }
            if (!pause.answer.empty()) entries_.push_back({pause.number, "", "", "", {pause.answer}, true});
        }
    }

    void draw_page(Ui& ui, Rect page, Rect /*beside_heading*/) override {
        if (const auto serial = shell_.session().serial(); std::exchange(serial_, serial) != serial) read_backlog();
        if (entries_.empty())
            ui.label(page, ui.word("Nothing here yet"), ui.font(19).aligned(Align::centre), ui.theme.colors.muted);
        TextStyle style = ui.font(20 * shell_.settings().text_scale()).aligned(Align::natural);
        style.family = ui.theme.fonts.text;
        style.line_height = 1.45F;
        const float text_width = page.w - kNameWidth - kVoiceWidth - 24;
        std::vector<Layouts> layouts;
        float height = 0;
        for (const Entry& entry : entries_) {
            const TextStyle own = entry.is_answer ? style.aligned(ui.font(0).align) : style;
            layouts.push_back(
                {name_layout(ui, entry.speaker, style), ui.type.layout(entry.text.spans(), own, text_width)});
            height += layouts.back().height();
        }
        ui.scroller(page, height, scroll_, [&](Rect list) {
            for (std::size_t i = 0; i < entries_.size(); ++i) {
                draw_entry(ui, list.take_top(layouts[i].height()), entries_[i], layouts[i]);
            }
        });
        // The keys start from the newest entry.
        if (focus == Widgets::kNoFocus && !std::exchange(opened_, true)) focus = last_entry_;
    }

    // A long name is set smaller, and then takes the lines that it needs.
    static const TextLayout& name_layout(Ui& ui, const std::string& name, TextStyle style) {
        constexpr float kSmaller = 0.75F;
        style = style.bolder().aligned(ui.end());
        if (ui.width_of(name, style) > kNameWidth - kNameGap) style.size *= kSmaller;
        return ui.type.layout(plain_spans(name), style, kNameWidth - kNameGap);
    }

    void draw_entry(Ui& ui, Rect row, const Entry& entry, const Layouts& layouts) {
        const TextLayout& layout = layouts.text;
        const Theme::Colors& colors = ui.theme.colors;
        const float first_line = layout.lines.front().bottom;
        const Rect voice = row.take_right(kVoiceWidth).moved(0, kPadding).take_top(first_line).centred(32, 32);
        last_entry_ = static_cast<int>(ui.widgets.all().size());
        if (ui.widget(entry.text.plain(), row, [this, pause = entry.pause] { ask_to_return(pause); })) {
            ui.canvas.fill(row, colors.accent.faded(0.1F), 8);
        }
        if (!entry.voice.empty()) {
            const bool lit =
                ui.widget(ui.word("Voice"), voice, [this, path = entry.voice] { shell_.sounds().speak(path); });
            ui.canvas.fill(voice, lit ? colors.accent : colors.button, 16);
            ui.canvas.icon(Icon::forward, voice.centred(14, 14), lit ? colors.on_accent : colors.accent);
        }
        if (row.within(ui.canvas.clip()).empty()) return;
        row = row.inset(12, kPadding);
        Rect name = row.take_left(kNameWidth).take_top(first_line);
        name.take_right(kNameGap);
        ui.canvas.text(layouts.name, name.moved(0, layouts.name_drop()), ui.theme.speaker_color(entry.color));
        if (entry.is_answer) ui.canvas.icon(Icon::forward, name.take_right(12).centred(12, 12), colors.accent);
        ui.canvas.text(layout, row, entry.is_answer ? colors.accent : colors.text);
    }

    void ask_to_return(std::int64_t pause) {
        shell_.open(question_screen(shell_, shell_.words()("Go back to this line?"), "", [&shell = shell_, pause] {
            shell.game().finish_act();
            if (const Pause* now = shell.game().pause(); now != nullptr && now->number > pause)
                shell.game().back(now->number - pause);
            shell.close_menus();
        }));
    }

    static constexpr float kNameWidth = 170, kNameGap = 22, kVoiceWidth = 48, kPadding = 9;

    std::vector<Entry> entries_;
    std::optional<std::uint64_t> serial_;
    Scroll scroll_{Typesetter::kUnbounded};
    int last_entry_ = Widgets::kNoFocus;
    bool opened_ = false;
};

}  // namespace

OwnedScreen history_screen(Shell& shell) { return std::make_unique<HistoryScreen>(shell); }

}  // namespace ssf::sdl
