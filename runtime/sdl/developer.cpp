// What `ssfc run` adds to a window. Nothing else refers to this file, so a release game does not link it.

#include "runtime/sdl/developer.h"

#include <deque>

#include "runtime/sdl/shell.h"
#include "runtime/value/pieces.h"
#include "runtime/value/settings.h"

namespace ssf {
namespace sdl {
namespace {

constexpr std::size_t kMostConsoleLines = 400;
constexpr const char* kConsoleName = "developer console";

// Makes a tree of elements, as a screen would.
class Sketch {
public:
    using Look = std::initializer_list<std::pair<Property, std::variant<double, const char*>>>;

    Sketch() { add(ElementKind::column, {}); }

    // What `fill` adds goes inside it.
    void add(ElementKind kind, Look look, const Action& fill = {}, const std::string& words = "") {
        const std::size_t at = tree_.elements.size();
        Element& made = tree_.elements.emplace_back(Element{.kind = kind, .id = at + 1, .text = plain_text(words)});
        for (const auto& [property, value] : look) {
            Setting setting{property};
            if (const auto* number = std::get_if<double>(&value)) setting.number = *number;
            if (const auto* chars = std::get_if<const char*>(&value)) read_setting(*chars, setting);
            made.style.add(std::move(setting));
        }
        if (fill) fill();
        tree_.elements[at].descendants = static_cast<std::uint32_t>(tree_.elements.size() - at - 1);
    }

    ScreenTree finish() {
        tree_.elements[0].descendants = static_cast<std::uint32_t>(tree_.elements.size() - 1);
        return std::move(tree_);
    }

private:
    ScreenTree tree_{kConsoleName, ScreenTree::Use::opened};
};

// It outlasts being closed.
struct Console {
    std::function<std::string(const std::string&)> run;
    std::deque<std::string> lines{"Type :help for the commands. An empty line steps; F12 closes."};
    TextField field;

    void enter() {
        const std::string line = field.take();
        const std::string text = "> " + line + "\n" + run(line);
        for (std::string_view rest = text; !rest.empty();) {
            lines.emplace_back(take_piece(rest, '\n'));
            if (lines.size() > kMostConsoleLines) lines.pop_front();
        }
    }

    ScreenTree tree() const {
        using P = Property;
        Sketch sketch;
        const auto add_lines = [&] {
            for (const std::string& line : lines) sketch.add(ElementKind::label, {}, {}, line);
        };
        sketch.add(ElementKind::column,
                   {{P::anchor, "top"},
                    {P::width, "100%"},
                    {P::height, "52%"},
                    {P::color, "#0a0c12"},
                    {P::text_color, "#fff"},
                    {P::font, "monospace"},
                    {P::size, 15.0},
                    {P::padding, 14.0},
                    {P::gap, 8.0}},
                   [&] {
                       sketch.add(ElementKind::scroll, {{P::grow, 1.0}, {P::start, "end"}}, add_lines);
                       sketch.add(ElementKind::field, {{P::typed, 1.0}, {P::border, "accent"}});
                   });
        return sketch.finish();
    }
};

ScreenTree banner(const std::string& text) {
    using P = Property;
    Sketch sketch;
    sketch.add(ElementKind::column,
               {{P::anchor, "top"},
                {P::y, 16.0},
                {P::width, "97.5%"},
                {P::max_height, "55%"},
                {P::clip, 1.0},
                {P::color, "#0a0c12"},
                {P::border, "#ff8078"},
                {P::border_width, 2.0},
                {P::radius, 8.0},
                {P::padding, 16.0}},
               [&] {
                   sketch.add(ElementKind::label, {{P::text_color, "#fff"}, {P::font, "monospace"}, {P::size, 15.0}},
                              {}, text);
               });
    return sketch.finish();
}

void toggle_console(Layers& layers, Console& console) {
    if (layers.menu() != nullptr && layers.menu()->own_tree) return layers.close_top();
    Layer& layer = layers.open(kConsoleName);
    layer.own_tree = [&console] { return console.tree(); };
    layer.field = &console.field;
}

void show_place(Shell& shell) {
    const Pause* pause = shell.session().pause();
    if (pause == nullptr || pause->place.file.empty()) return;
    const std::string place = std::string(pause->place.file) + ":" + std::to_string(pause->place.line);
    SDL_SetClipboardText(place.c_str());
    shell.notify(place);
}

}  // namespace

void enable_developer_tools(Shell& shell, DeveloperHooks hooks) {
    shell.on_wake = std::move(hooks.on_wake);
    auto console = std::make_shared<Console>();
    console->field.on_enter = [&shell, &own = *console] {
        own.enter();
        shell.ui().layers().touch();
    };
    console->run = std::move(hooks.console);
    shell.extra_gestures = [&shell, console](const Gesture& gesture) {
        if (gesture.kind == Gesture::place) show_place(shell);
        if (gesture.kind == Gesture::console && console->run) toggle_console(shell.ui().layers(), *console);
        return gesture.kind == Gesture::place || gesture.kind == Gesture::console;
    };
}

void show_diagnostics(Shell& shell, std::string_view text) {
    constexpr std::size_t kMostShown = 4000;  // Bytes: more than fit.
    shell.redraw();
    if (text.empty()) return shell.ui().layers().set_banner(nullptr);
    const std::string shown(text.substr(0, std::min(text.find_last_not_of('\n') + 1, kMostShown)));
    shell.ui().layers().set_banner([shown] { return banner(shown); });
}

}  // namespace sdl

void WindowPlayer::enable_developer_tools(DeveloperHooks hooks) {
    sdl::enable_developer_tools(*shell_, std::move(hooks));
}

void WindowPlayer::show_diagnostics(std::string_view text) { sdl::show_diagnostics(*shell_, text); }

}  // namespace ssf
