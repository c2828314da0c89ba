// Which of a game's screens the story uses, what their parameters hold, and the statements that put them up.

#include "compiler/tools/import/renpy/look/screens.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/tools/import/spelling.h"

namespace ssf::import::renpy::looks {
namespace {

using Role = Parameter::Role;

// SSF's player has its own.
constexpr std::string_view kStockScreens =
    "say input choice quick_menu navigation main_menu game_menu about save load file_slots file_picker load_save_slot "
    "preferences history help keyboard_help mouse_help gamepad_help confirm yesno_prompt skip_indicator notify nvl "
    "nvl_dialogue bubble";

std::string head_name(Cursor& cursor) {
    while (!cursor.at_end() && !cursor.keyword("screen")) {
        if (cursor.word().empty() && !cursor.symbol("-")) break;
    }
    return std::string(cursor.word());
}

Expr call_of(Cursor& cursor) {
    return parse_python(fmt::format("f{}", cursor.parenthesised().value_or("()"))).value_or(Expr());
}

void find_story_uses(std::span<const Line> lines, std::vector<ScreenUse>& uses) {
    for (const Line& line : lines) {
        if (std::optional<ScreenUse> use = read_screen_use(line); use && use->verb != "hide") uses.push_back(*use);
        if (Cursor(line).peek_word() != "screen") find_story_uses(line.block, uses);
    }
}

void find_inner_uses(Studio& studio, Screen& screen, const Line& owner, std::vector<ScreenUse>& uses) {
    for (const Line& line : owner.block) {
        if (Cursor cursor(line); cursor.keyword("use")) {
            const std::string name(cursor.word());
            screen.parts.insert(name);
            uses.push_back({"use", name, {}, call_of(cursor)});
        }
        const Element element = read_element(line);
        for (const auto& [name, value] : element.properties) {
            if (name == "action" || name == "clicked") note_actions(studio, value, uses);
            for (Parameter& one : screen.parameters) {
                if (value.dotted() != one.name) continue;
                if (name.ends_with("font")) one.role = Role::font;
                if (is_among(name, "idle hover")) one.role = Role::image;
            }
        }
        for (Parameter& one : screen.parameters) {
            if (element.arguments.empty()) break;
            const Expr& first = element.arguments[0];
            const Expr* inner = first.callee() == "_" ? first.argument(0) : &first;
            if (inner == nullptr || inner->dotted() != one.name) continue;
            if (is_among(element.kind, "text textbutton label")) one.role = Role::text;
            if (is_among(element.kind, "add image")) one.role = Role::image;
        }
        find_inner_uses(studio, screen, line, uses);
    }
}

void infer_type(Studio& studio, const Screen& screen, std::size_t place, Parameter& parameter) {
    std::vector<const Expr*> given{parameter.usual ? &*parameter.usual : nullptr};
    for (const Expr& use : screen.uses) given.push_back(use.argument(place, parameter.name));
    for (const Expr* expr : given) {
        const std::optional<Value> value = expr != nullptr ? studio.context.value(*expr) : std::nullopt;
        if (!value || value->type.kind == Type::Kind::none) continue;
        const bool widens = parameter.type.kind == Type::Kind::integer && value->type.kind == Type::Kind::real;
        if (parameter.type.kind == Type::Kind::unknown || widens) parameter.type = value->type;
    }
    if (parameter.role == Role::text && parameter.type.kind > Type::Kind::none &&
        parameter.type.kind != Type::Kind::string)
        parameter.role = Role::value;
    if (parameter.type.kind == Type::Kind::unknown || parameter.role != Role::value)
        parameter.type = {Type::Kind::string};
}

void convert(Studio& studio, const std::string& name, Screen& screen) {
    Sheet sheet{studio, screen, name};
    const Diversion diversion(studio.context, screen.code);
    Words declared;
    for (Parameter& one : screen.parameters) {
        one.own_name = studio.context.push_local(one.name, one.type);
        sheet.locals[one.name] = {Expr::Kind::name, one.name, {}};
        sheet.parameters[one.name] = &one;
        declared.push_back(fmt::format("{}: {}", one.own_name,
                                       one.role == Role::text    ? "text"
                                       : one.role == Role::image ? "image"
                                                                 : one.type.spelling()));
    }
    screen.code.source = screen.line;
    screen.code.open("screen " + screen.name +
                     (declared.empty() ? "" : fmt::format("({})", fmt::join(declared, ", "))));
    write_elements(sheet);
    screen.code.close();
    for (std::size_t left = screen.parameters.size(); left > 0; --left) studio.context.pop_local();
}

std::optional<std::string> argument_for(Sheet* within, Studio& studio, const Parameter& parameter, const Expr& given,
                                        const Line& line) {
    if (auto passed = within != nullptr && parameter.role != Role::value ? within->parameter(given, parameter.role)
                                                                         : std::nullopt)
        return passed;
    if (parameter.role == Role::text) return words_for(within, studio, given, line);
    if (parameter.role == Role::font) return font_for(studio, folded(studio.context, given), line);
    if (parameter.role == Role::image) {
        const Displayable image = read_displayable(studio, folded(studio.context, given), line);
        studio.affect(image.losses, line);
        return image.picture.asset != nullptr || !image.picture.code.empty() ? code_of(studio, image.picture) : "none";
    }
    const std::optional<Value> value = studio.context.value(given, parameter.type);
    return value ? std::optional(value->argument()) : std::nullopt;
}

}  // namespace

Expr Sheet::known(const Expr& expr) const {
    return varies(studio.context, expr) ? expr : folded(studio.context, expr, locals);
}

std::optional<std::string> Sheet::parameter(const Expr& expr, Parameter::Role role) const {
    const Expr* inner = expr.callee() == "_" ? expr.argument(0) : &expr;
    const auto found = parameters.find(inner != nullptr ? inner->dotted() : "");
    if (found == parameters.end() || found->second->role != role) return {};
    return found->second->own_name;
}

Screen* screen_named(const Studio& studio, const std::string& name) {
    const auto found = studio.screens.find(name);
    return found != studio.screens.end() && !found->second->name.empty() ? found->second.get() : nullptr;
}

std::optional<std::string> words_for(Sheet* within, Studio& studio, const Expr& expr, const Line& line) {
    if (auto own = within != nullptr ? within->parameter(expr, Role::text) : std::nullopt) return own;
    if (expr.kind == Expr::Kind::none) return "\"\"";
    if (const auto words = expr.string()) return studio.context.text(*words, line);
    const Expr* inner = expr.callee() == "_" ? expr.argument(0) : &expr;
    const std::optional<Value> value = inner != nullptr ? studio.context.value(*inner) : std::nullopt;
    if (!value || value->random || value->type.kind > Type::Kind::string) return {};
    return value->type.kind == Type::Kind::string ? value->argument() : "\"${" + value->code + "}\"";
}

std::string font_for(Studio& studio, const Expr& file, const Line& line) {
    const std::string name = file.string().value_or("");
    if (Asset* font = studio.assets.find(name, Medium::font)) return literal(studio.assets.use(*font).path);
    if (!name.starts_with("DejaVuSans"))
        studio.lose(line, name.empty() ? "a font that is chosen in play" : studio.assets.fault(name, Medium::font));
    return "\"text\"";
}

std::optional<std::string> screen_arguments(Sheet* within, Studio& studio, const Screen& screen, const Expr& call,
                                            const Line& line) {
    std::string arguments;
    for (std::size_t at = 0; at < screen.parameters.size(); ++at) {
        const Parameter& parameter = screen.parameters[at];
        const Expr* given = call.argument(at, parameter.name);
        if (given == nullptr && parameter.usual) given = &*parameter.usual;
        const auto code = given != nullptr ? argument_for(within, studio, parameter, *given, line) : std::nullopt;
        if (!code) return {};
        (arguments += ' ') += *code;
    }
    return arguments;
}

void survey_screen(Studio& studio, const Line& line) {
    Cursor cursor(line);
    const std::string name = head_name(cursor);
    if (is_among(name, kStockScreens)) return;
    auto screen = std::make_shared<Screen>(Screen{&line});
    const Expr head = call_of(cursor);
    for (std::size_t at = 1; at < head.items.size(); ++at) {
        const Expr& one = head.items[at];
        screen->parameters.push_back({one.text, one.items.empty() ? std::nullopt : std::optional(one.items[0])});
    }
    studio.screens[name] = std::move(screen);
}

void survey_screen_uses(Studio& studio) {
    if (studio.screens.empty()) return;
    std::vector<ScreenUse> uses;
    for (const Script& script : studio.context.scripts) find_story_uses(script.lines, uses);
    while (!uses.empty()) {
        const ScreenUse use = std::move(uses.back());
        uses.pop_back();
        const auto found = studio.screens.find(use.name);
        if (found == studio.screens.end()) continue;
        Screen& screen = *found->second;
        screen.uses.push_back(use.arguments);
        if (!std::exchange(screen.reached, true)) find_inner_uses(studio, screen, *screen.line, uses);
    }
}

void convert_screens(Studio& studio) {
    if (std::exchange(studio.screens_converted, true)) return;
    for (const auto& [name, screen] : studio.screens) {
        if (!screen->reached || studio.context.refused(*screen->line)) continue;
        screen->name = studio.context.fresh_name(name);
        for (std::size_t at = 0; at < screen->parameters.size(); ++at)
            infer_type(studio, *screen, at, screen->parameters[at]);
    }
    for (const auto& [name, screen] : studio.screens) {
        if (!screen->name.empty()) convert(studio, name, *screen);
    }
}

void declare_screen(Studio& studio, const Line& line) {
    Cursor cursor(line);
    const auto found = studio.screens.find(head_name(cursor));
    if (found == studio.screens.end()) return;
    Screen& screen = *found->second;
    if (screen.line != &line) return studio.stub(line, "a variant of a screen");
    if (!screen.reached) return studio.stub(line, "a screen that only Ren'Py's menus or Python could show");
    if (screen.name.empty()) return studio.stub(line, "a screen that SSF does not take");
    studio.context.out->append(screen.code);
}

std::optional<ScreenUse> read_screen_use(const Line& line) {
    Cursor cursor(line);
    if (cursor.symbol("$")) {
        std::optional<Expr> call = cursor.peek_word() == "renpy" ? parse_python(cursor.rest()) : std::nullopt;
        const std::string verb(value_in(call ? call->callee() : "",
                                        "renpy.show_screen=show renpy.hide_screen=hide renpy.call_screen=call"));
        const auto name = call ? string_of(call->argument(0)) : std::nullopt;
        if (!call || verb.empty() || !name) return {};
        call->items.erase(call->items.begin() + 1);
        return ScreenUse{verb, *name, {}, std::move(*call)};
    }
    const std::string_view verb = cursor.word();
    if (!is_among(verb, "show hide call") || !cursor.keyword("screen")) return {};
    ScreenUse use{std::string(verb), std::string(cursor.word())};
    use.arguments = call_of(cursor);
    while (!cursor.at_end()) {
        const std::string_view clause = cursor.word();
        if (clause.empty()) break;
        if (clause == "with") use.transition = cursor.simple_expression();
    }
    return use;
}

void write_screen_use(Studio& studio, const ScreenUse& use, const Line& line) {
    const bool is_call = use.verb == "call";
    const auto stub = [&](std::string_view why) {
        studio.context.stub(line, is_call ? Loss::Weight::story : Loss::Weight::looks,
                            fmt::format("the screen `{}`, {}", use.name, why));
    };
    const Screen* screen = screen_named(studio, use.name);
    if (screen == nullptr) return stub("which is not converted");
    if (use.verb == "hide") return studio.context.out->line("hide_screen " + screen->name);
    const auto arguments = screen_arguments(nullptr, studio, *screen, use.arguments, line);
    if (!arguments) return stub("with these arguments");
    bool ends = false;
    Losses losses;
    std::set<const Screen*> seen;
    for (std::vector<const Screen*> left{screen}; !left.empty();) {
        const Screen* one = left.back();
        left.pop_back();
        if (one == nullptr || !seen.insert(one).second) continue;
        ends = ends || one->ends;
        losses.insert(one->losses.begin(), one->losses.end());
        for (const std::string& part : one->parts) left.push_back(screen_named(studio, part));
    }
    // The player could never get past it.
    if (is_call && !ends) return stub("which has no way out that converts");
    if (!is_call && screen->modal)
        studio.context.lose(line, Loss::Weight::story, "a `modal` screen, which the player can now click past");
    studio.affect(losses, line);
    studio.context.out->line((is_call ? "" : "show_screen ") + screen->name + *arguments);
}

}  // namespace ssf::import::renpy::looks
