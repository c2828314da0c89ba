// What `ssfc run` adds to a window. Nothing else refers to this file, so a release game does not link it.

#include "runtime/sdl/developer.h"

#include <deque>

#include "runtime/sdl/shell.h"

namespace ssf {
namespace sdl {
namespace {

constexpr std::size_t kMostConsoleLines = 400;
constexpr Color kConsoleBack{10, 12, 18, 252};
constexpr Color kErrorRed{255, 128, 120};

TextStyle code_style() { return {"monospace", 15, false, Align::left}; }

// What outlasts closing the console.
struct ConsoleState {
    std::function<std::string(const std::string&)> run;
    std::deque<std::string> lines{"Type :help for the commands. An empty line steps; F12 closes."};
    TextField field;
    bool open = false;
};

class ConsoleScreen : public Screen {
public:
    ConsoleScreen(Shell& shell, std::shared_ptr<ConsoleState> state) : Screen(shell), state_(std::move(state)) {
        state_->open = true;
        state_->field.on_enter = [this] { enter(); };
    }
    ~ConsoleScreen() override { state_->open = false; }

    bool see_through() const override { return true; }
    bool lets_story_run() const override { return true; }
    TextField* field() override { return &state_->field; }

    void draw(Ui& ui) override {
        Rect pane = ui.canvas.bounds().take_top(ui.canvas.bounds().h * 0.52F);
        ui.canvas.fill(pane, kConsoleBack);
        ui.canvas.fill(pane.take_bottom(2), ui.theme.colors.accent);
        const Rect entry = pane.take_bottom(38);
        ui.canvas.fill(entry, ui.theme.colors.panel);
        state_->field.draw(ui, entry.inset(20, 0), code_style(), "");
        pane = pane.inset(20, 10);
        std::vector<const TextLayout*> layouts;
        float height = 0;
        for (const std::string& line : state_->lines) {
            height += layouts.emplace_back(&ui.type.layout(plain_spans(line), code_style(), pane.w))->height();
        }
        ui.scroller(pane, height, scroll_, [&](Rect list) {
            for (const TextLayout* layout : layouts) ui.canvas.text(*layout, list.take_top(layout->height()), kWhite);
        });
    }

private:
    void enter() {
        const std::string line = state_->field.take();
        const std::string text = "> " + line + "\n" + state_->run(line);
        for (std::size_t from = 0; from < text.size();) {
            const std::size_t end = std::min(text.find('\n', from), text.size());
            state_->lines.push_back(text.substr(from, end - from));
            if (state_->lines.size() > kMostConsoleLines) state_->lines.pop_front();
            from = end + 1;
        }
        scroll_.offset = Typesetter::kUnbounded;
    }

    std::shared_ptr<ConsoleState> state_;
    Scroll scroll_{Typesetter::kUnbounded};
};

void show_place(Shell& shell) {
    const Pause* pause = shell.session().playing() ? shell.game().pause() : nullptr;
    if (pause == nullptr || pause->place.file.empty()) return;
    const std::string place = std::string(pause->place.file) + ":" + std::to_string(pause->place.line);
    SDL_SetClipboardText(place.c_str());
    shell.notify(place);
}

}  // namespace

void enable_developer_tools(Shell& shell, DeveloperHooks hooks) {
    shell.on_wake = std::move(hooks.on_wake);
    auto console = std::make_shared<ConsoleState>();
    console->run = std::move(hooks.console);
    shell.extra_gestures = [&shell, console](const Gesture& gesture) {
        if (gesture.kind == Gesture::place) show_place(shell);
        if (gesture.kind == Gesture::console && console->run) {
            console->open ? shell.close_top() : shell.open(std::make_unique<ConsoleScreen>(shell, console));
        }
        return gesture.kind == Gesture::place || gesture.kind == Gesture::console;
    };
}

void show_diagnostics(Shell& shell, std::string_view text) {
    constexpr std::size_t kMostShown = 4000;  // Bytes: more than fit.
    shell.redraw();
    shell.overlay = nullptr;
    if (text.empty()) return;
    shell.overlay = [spans =
                         plain_spans(text.substr(0, std::min(text.find_last_not_of('\n') + 1, kMostShown)))](Ui& ui) {
        const Rect room = ui.canvas.bounds().inset(16, 16).take_top(ui.canvas.bounds().h * 0.55F);
        const float height = ui.type.layout(spans, code_style(), room.w - 36).height();
        const Rect pane = Rect(room).take_top(std::min(height + 28, room.h));
        ui.canvas.fill(pane, kConsoleBack, 8);
        ui.canvas.outline(pane, kErrorRed, 8, 2);
        ui.paragraph(pane.inset(18, 14), spans, code_style(), kWhite);
    };
}

}  // namespace sdl

void WindowPlayer::enable_developer_tools(DeveloperHooks hooks) {
    sdl::enable_developer_tools(*shell_, std::move(hooks));
}

void WindowPlayer::show_diagnostics(std::string_view text) { sdl::show_diagnostics(*shell_, text); }

}  // namespace ssf
