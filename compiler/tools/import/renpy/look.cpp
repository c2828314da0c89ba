#include "compiler/tools/import/renpy/look.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "compiler/tools/import/renpy/look/studio.h"
#include "compiler/tools/import/spelling.h"

namespace ssf::import::renpy::looks {
namespace {

// The name that a `define` or an assignment gives a value, and the source of that value.
std::pair<std::string, std::string_view> definition(const Line& line) {
    Cursor cursor(line);
    if (cursor.keyword("define")) {
        cursor.symbol("-");
        const std::string_view priority = cursor.peek_word();
        if (!priority.empty() && priority.find_first_not_of("0123456789") == std::string_view::npos) cursor.word();
    }
    cursor.symbol("$");
    const std::string name(cursor.dotted_name());
    if (name.empty() || !cursor.symbol("=") || cursor.symbol("=")) return {};
    return {name, cursor.rest()};
}

std::optional<Expr> call_in(const Line& line) {
    Cursor cursor(line);
    cursor.symbol("$");
    if (!is_among(cursor.peek_word(), "renpy gui _window_hide _window_show")) return {};
    std::optional<Expr> call = parse_python(cursor.rest());
    return call && call->kind == Expr::Kind::call ? call : std::nullopt;
}

// A cursor after any `init` and its priority.
Cursor head_of(const Line& line) {
    Cursor cursor(line);
    if (cursor.keyword("init")) {
        cursor.symbol("-");
        if (cursor.peek_word().find_first_not_of("0123456789") == std::string_view::npos) cursor.word();
    }
    return cursor;
}

void set_screen(Studio& studio, const Expr* width, const Expr* height) {
    const auto extent = [](const Expr* given, double usual) {
        return std::round(std::clamp(number_or(given, usual), 16.0, 16384.0));
    };
    studio.screen = {extent(width, studio.screen.width), extent(height, studio.screen.height)};
}

void survey_python(Studio& studio, const Line& line) {
    if (const auto [name, source] = definition(line); !name.empty()) {
        if (is_theme_setting(name)) studio.settings[name] = &line;
        const Character* who = studio.context.character(name.starts_with("character.") ? name.substr(10) : name);
        if (who != nullptr && !who->image.empty() && !who->name.empty())
            studio.owners.try_emplace(who->image, who->name);
    } else if (const std::optional<Expr> call = call_in(line)) {
        const Expr known = folded(studio.context, *call);
        if (known.callee() == "gui.init") set_screen(studio, known.argument(0, "width"), known.argument(1, "height"));
        declare_channel(studio, known);
    }
}

std::optional<Showing> showing_in(const Expr& call, const Line& line) {
    const std::string name = call.callee();
    if (name == "renpy.scene" && call.items.size() == 1) return Showing{&line, "scene"};
    const auto image = string_of(call.argument(0));
    if (!image || call.items.size() != 2 || !is_among(name, "renpy.show renpy.hide")) return {};
    return Showing{&line, name == "renpy.show" ? "show" : "hide", words_of(*image)};
}

void survey_tag(Studio& studio, const Line& line) {
    const std::optional<Expr> call = call_in(line);
    const std::optional<Showing> showing = call ? showing_in(*call, line) : read_showing(line);
    if (showing && showing->verb != "hide")
        studio.tags[tag_of(studio, *showing)].insert(
            showing->name.empty() || !showing->expression.empty() ? "" : showing->name[0]);
}

void survey_lines(Studio& studio, std::span<const Line> lines, const Line*& label, bool is_python) {
    for (const Line& line : lines) {
        Cursor cursor = head_of(line);
        const std::string_view word = cursor.word();
        if (is_python || word.empty() || word == "define") survey_python(studio, line);
        if (!is_python && (word == "image" || word == "layeredimage")) {
            declare_image(studio, line);
            studio.definitions.push_back(&line);
        } else if (!is_python && word == "transform") {
            studio.transforms[std::string(cursor.dotted_name())] = &line;
            studio.definitions.push_back(&line);
        } else if (!is_python && word == "style") {
            studio.styles[std::string(cursor.word())] = &line;
        } else if (!is_python && word == "screen") {
            survey_screen(studio, line);
        } else {
            if (!is_python && word == "label") label = &line;
            if (!is_python && !studio.owners.empty()) studio.labels[&line] = label;
            if (!is_python && is_among(word, "show scene hide")) studio.labels[&line] = label;
            if (is_among(word, "show scene renpy") || line.text.starts_with('$')) survey_tag(studio, line);
            if (line.text.starts_with('$')) studio.python.push_back(&line);
            if (!is_python && word == "python") {
                for (const Line& inner : line.block) studio.python.push_back(&inner);
            }
            survey_lines(studio, line.block, label, is_python || word == "python");
        }
    }
}

// A statement that changes what is seen, which a `with` that follows would cover.
struct Change {
    const Line* line = nullptr;
    std::optional<Showing> showing{};
    std::optional<ScreenUse> screen{};

    std::string transition() const { return showing ? showing->transition : screen ? screen->transition : ""; }
};

std::optional<Change> read_change(const Line& line) {
    if (auto showing = read_showing(line)) return Change{&line, std::move(showing)};
    if (auto use = read_screen_use(line); use && use->verb != "call") return Change{&line, {}, std::move(use)};
    if (const auto call = line.text.starts_with('$') ? call_in(line) : std::nullopt) {
        if (auto showing = showing_in(*call, line)) return Change{&line, std::move(showing)};
    }
    Cursor cursor(line);
    const std::string_view word = cursor.word(), next = cursor.word();
    const bool is_window = word == "window" && is_among(next, "show hide auto");
    return is_window || (is_among(word, "play queue stop") && !next.empty()) ? std::optional(Change{&line})
                                                                             : std::nullopt;
}

bool take_inexact(Studio& studio, const Line& line) {
    bool any = studio.inexact.erase(&line) > 0;
    for (const Line& inner : line.block) any = take_inexact(studio, inner) || any;
    return any;
}

void keep_original(Studio& studio, const Line& line, Output& out) {
    if (!take_inexact(studio, line)) return;
    out.comment("Not converted exactly:");
    for (const std::string& row : original(line)) out.comment(row);
}

void write_change(Studio& studio, const Change& change, const Transition& transition, Output& later) {
    const Line& line = *change.line;
    studio.budget = kMostSteps;
    studio.context.out->source = later.source = &line;
    if (change.showing) return write_showing(studio, *change.showing, transition, later);
    if (change.screen) return write_screen_use(studio, *change.screen, line);
    Cursor cursor(line);
    if (cursor.keyword("window")) {
        cursor.keyword("auto");
        studio.context.out->line(cursor.keyword("hide") || cursor.keyword("False") ? "text_box off" : "text_box on");
    } else if (!write_sound(studio, line)) {
        studio.stub(line, "this form of audio statement");
    }
}

// show a; show b; with dissolve  =>  with fade=500 { sprite "a" …; sprite "b" … }
void write_changes(Studio& studio, std::span<const Change> all, std::string_view source, const Line& line) {
    Output& out = *studio.context.out;
    out.source = &line;
    const Transition transition = read_transition(studio, source, line);
    Output changes, later;
    {
        const Diversion diversion(studio.context, changes);
        for (const Change& change : all) {
            if (&change != all.data()) changes.comments(*change.line);
            write_change(studio, change, transition, later);
            keep_original(studio, *change.line, changes);
        }
    }
    // Dialogue has shown all that came before it, so the transition has nothing left to bring in.
    const bool follows_dialogue = studio.said != nullptr && studio.said + 1 == &line;
    if (all.empty() && !follows_dialogue &&
        (transition.kind == Transition::Kind::dissolve || transition.kind == Transition::Kind::fade ||
         transition.kind == Transition::Kind::move))
        studio.lose(line, "a `with` that is not straight after its changes");
    keep_original(studio, line, out);
    write_transition(studio, transition, changes);
    out.append(later);
    if (transition.kind == Transition::Kind::move || transition.kind == Transition::Kind::pause)
        out.line(fmt::format("wait {}", transition.ms));
}

// Takes a whole run of changes, so that none is read twice.
std::size_t write_run(Studio& studio, std::span<const Line> rest) {
    std::vector<Change> run;
    while (run.size() < rest.size() && !studio.context.refused(rest[run.size()])) {
        std::optional<Change> change = read_change(rest[run.size()]);
        if (!change || (!run.empty() && !change->transition().empty())) break;
        run.push_back(std::move(*change));
        // Sound is part of a run only when it stands among pictures.
        if (!run[0].showing && !run[0].screen && !rest[0].text.starts_with("window"))
            return write_changes(studio, run, "", rest[0]), 1;
        if (run[0].transition().empty()) continue;
        write_changes(studio, run, run[0].transition(), rest[0]);
        return 1;
    }
    if (run.size() < rest.size() && !studio.context.refused(rest[run.size()])) {
        const Line& line = rest[run.size()];
        if (Cursor cursor(line); cursor.keyword("with")) {
            const std::string_view source = cursor.rest();
            if (!run.empty() && !line.comments.empty()) studio.context.out->comments(line);
            write_changes(studio, run, source, line);
            return run.size() + 1;
        }
    }
    for (const Change& change : run) {
        if (&change != run.data()) studio.context.out->comments(*change.line);
        write_changes(studio, {&change, 1}, "", *change.line);
    }
    return run.size();
}

void survey(Studio& studio) {
    const Expr width = setting(studio.context, "config.screen_width"),
               height = setting(studio.context, "config.screen_height");
    set_screen(studio, &width, &height);
    for (const Script& script : studio.context.scripts) {
        const Line* label = nullptr;
        survey_lines(studio, script.lines, label, false);
    }
    declare_other_images(studio);
    survey_screen_uses(studio);
    studio.auto_voice = setting(studio.context, "config.auto_voice").string().value_or("");
}

bool declaration(Studio& studio, const Line& line) {
    convert_screens(studio);
    studio.budget = kMostSteps;
    const std::string_view word = head_of(line).word();
    const auto [name, source] = definition(line);
    // These are written out where they are used.
    if (name.empty() && is_among(word, "image layeredimage transform style")) return true;
    if (studio.naming.contains(&line)) return true;
    if (name.empty() && word == "screen") return declare_screen(studio, line), true;
    if (name.empty()) {
        const std::optional<Expr> call = call_in(line);
        return call && (call->callee() == "gui.init" || declare_channel(studio, *call));
    }
    if (is_theme_setting(name) || name.starts_with("audio.")) return true;
    const Expr value = folded(studio.context, source);
    Losses losses;
    return known_transition(studio, value, line, losses) || read_transform(studio, value, line);
}

std::size_t statement(Studio& studio, std::span<const Line> rest) {
    convert_screens(studio);
    studio.budget = kMostSteps;
    if (const std::size_t taken = write_run(studio, rest)) return taken;
    const Line& line = rest[0];
    if (write_camera(studio, line) || (Cursor(line).keyword("voice") && write_sound(studio, line)))
        return keep_original(studio, line, *studio.context.out), 1;
    if (const std::optional<ScreenUse> use = read_screen_use(line)) return write_screen_use(studio, *use, line), 1;
    const std::optional<Expr> call = line.text.starts_with('$') ? call_in(line) : std::nullopt;
    if (!call) return 0;
    if (const std::string_view shown = value_in(call->callee(), "_window_show=on _window_hide=off"); !shown.empty())
        return studio.context.out->line(fmt::format("text_box {}", shown)), 1;
    return write_sound_call(studio, *call, line) ? 1 : 0;
}

SayLook look_of(Studio& studio, const Say& say) {
    studio.budget = kMostSteps;
    studio.said = say.line;
    SayLook look;
    change_attributes(studio, say, look);
    if (const std::string voice = voice_of(studio, say); !voice.empty()) look.arguments = "voice=" + voice;
    const Transition transition = read_transition(studio, say.transition, *say.line);
    if (transition.kind == Transition::Kind::punch) {
        studio.context.out->line(fmt::format("fork shake_screen ms={}", transition.ms));
    } else if (transition.kind != Transition::Kind::none && !studio.context.lost(*say.line)) {
        studio.lose(*say.line, "a transition on a line of dialogue");
    }
    keep_original(studio, *say.line, *studio.context.out);
    return look;
}

void finish(Studio& studio) {
    studio.budget = kMostSteps;
    write_theme(studio);
    for (const auto& [name, image] : studio.images["side"]) {
        if (image.line != nullptr) studio.lose(*image.line, "a side image");
        if (image.line == nullptr)
            studio.context.imported.losses.push_back({Loss::Weight::looks, image.file, 1, "a side image", 0});
    }
    Output& out = studio.declarations;
    for (const Line* line : studio.definitions) {
        Output kept;
        keep_original(studio, *line, kept);
        if (!kept.text.empty()) out.blank();
        out.append(kept);
    }
    if (!studio.stop_motions.empty()) {
        out.source = nullptr;
        out.blank();
        out.comment("Ends the animation of every sprite.");
        out.open("action " + studio.stop_motions);
        for (const std::string& sprite : studio.spawned) out.line("kill " + literal(sprite));
        out.close();
    }
    if (!out.text.empty()) studio.context.files["stage.ssf"].append(out);
    studio.assets.finish();
}

}  // namespace
}  // namespace ssf::import::renpy::looks

namespace ssf::import::renpy {

struct Look::State : looks::Studio {
    using Studio::Studio;
};

Look::Look(Context& context) : state_(std::make_unique<State>(context)) {}

Look::~Look() = default;

void Look::survey() { looks::survey(*state_); }

bool Look::declaration(const Line& line) { return looks::declaration(*state_, line); }

std::size_t Look::statement(std::span<const Line> rest) { return looks::statement(*state_, rest); }

SayLook Look::say(const Say& say) { return looks::look_of(*state_, say); }

void Look::finish() { looks::finish(*state_); }

}  // namespace ssf::import::renpy
