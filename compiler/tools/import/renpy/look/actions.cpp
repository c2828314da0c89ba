// The actions of buttons, keys and timers.

#include <fmt/core.h>

#include <algorithm>

#include "compiler/tools/import/renpy/look/screens.h"

namespace ssf::import::renpy::looks {
namespace {

using Kind = Expr::Kind;

constexpr std::string_view kMenus =
    "save=player_save load=player_load preferences=player_settings history=player_history help=player_help";

bool is_list(const Expr& expr) { return expr.kind == Kind::list || expr.kind == Kind::tuple; }

// The variable that an action sets, and its new value.
std::optional<std::pair<Expr, Expr>> assignment_of(const Expr& action) {
    const std::string name = action.callee();
    if (name == "Return" && action.argument(0, "value") != nullptr)
        return std::pair(Expr{Kind::name, "_return", {}}, *action.argument(0, "value"));
    const bool is_field = is_among(name, "SetField ToggleField");
    const Expr* owner = action.argument(0);
    if (is_field && owner == nullptr) return {};
    const auto variable = string_of(action.argument(is_field ? 1 : 0));
    const auto target = variable ? parse_python((is_field ? owner->dotted() + '.' : "") + *variable) : std::nullopt;
    if (!target) return {};
    const Expr* value = action.argument(is_field ? 2 : 1);
    if (value != nullptr && is_among(name, "SetVariable SetScreenVariable SetLocalVariable SetField"))
        return std::pair(*target, *value);
    if (value == nullptr && is_among(name, "ToggleVariable ToggleScreenVariable ToggleLocalVariable ToggleField"))
        return std::pair(*target, Expr{Kind::unary, "not", {*target}});
    if (name == "IncrementVariable")
        return std::pair(*target,
                         Expr{Kind::binary, "+", {*target, value != nullptr ? *value : Expr{Kind::integer, "1", {}}}});
    return {};
}

// Show("name", transition, arguments...)
Expr arguments_of_show(Expr action) {
    const std::ptrdiff_t own = action.argument(1) != nullptr ? 2 : 1;
    action.items.erase(action.items.begin() + 1, action.items.begin() + 1 + own);
    return action;
}

bool leaves(const Expr& action) { return is_among(action.callee(), "Jump Call Return"); }

void flatten(const Expr& action, std::vector<const Expr*>& all) {
    if (!is_list(action)) return all.push_back(&action);
    for (const Expr& item : action.items) flatten(item, all);
}

bool write_if(Sheet& sheet, const Expr& action, const Line& line) {
    Context& context = sheet.studio.context;
    const Expr* test = action.argument(0, "expression");
    const std::optional<Value> condition = test != nullptr ? context.condition(*test) : std::nullopt;
    if (!condition) return false;
    context.out->open("if " + condition->code);
    if (const Expr* then = action.argument(1, "true")) write_actions(sheet, *then, line);
    if (const Expr* otherwise = action.argument(2, "false")) {
        context.out->reopen("else");
        write_actions(sheet, *otherwise, line);
    }
    context.out->close();
    return true;
}

bool write_screen_action(Sheet& sheet, const Expr& action, const Line& line) {
    const bool hides = action.callee() == "Hide";
    const auto given = string_of(action.argument(0));
    const Screen* screen = screen_named(sheet.studio, given.value_or(hides ? sheet.own_name : ""));
    if (screen == nullptr) return false;
    const auto arguments =
        hides ? "" : screen_arguments(&sheet, sheet.studio, *screen, arguments_of_show(action), line);
    if (arguments)
        sheet.studio.context.out->line((hides ? "hide_screen " : "show_screen ") + screen->name + *arguments);
    return arguments.has_value();
}

bool write_action(Sheet& sheet, const Expr& action, const Line& line) {
    Context& context = sheet.studio.context;
    const std::string name = action.callee(), first = string_of(action.argument(0)).value_or("");
    if (action.kind == Kind::none || name == "NullAction" || name == "With") return true;
    if (const auto assignment = assignment_of(action)) {
        if (!context.assign(assignment->first, assignment->second)) {
            if (name != "Return") return false;
            sheet.screen.losses.insert(context.lose(line, Loss::Weight::story, "the value that a screen returns"));
        }
        if (name != "Return") return true;
    }
    if (name == "Jump") return context.jump(first);
    if (name == "Call" && (action.items.size() != 2 || !context.call(first))) return false;
    if (name == "Call" || name == "Return") return context.out->line("return"), true;
    if (name == "If") return write_if(sheet, action, line);
    if (name == "Show" || name == "Hide") return write_screen_action(sheet, action, line);
    if (const std::string_view menu = value_in(first, kMenus); name == "ShowMenu" && !menu.empty())
        return context.out->line(fmt::format("open_screen {}", menu)), true;
    if (const auto words = name == "Notify" ? string_of(action.argument(0)) : std::nullopt)
        return context.out->line("notice " + context.text(*words, line)), true;
    if (const std::string_view verb = value_in(name, "Play=play Queue=queue Stop=stop");
        !verb.empty() && !first.empty()) {
        Expr call{Kind::call, {}, {parse_python(fmt::format("renpy.music.{}", verb)).value_or(Expr())}};
        if (const Expr* file = action.argument(1, "file")) call.items.push_back(*file);
        call.items.push_back({Kind::keyword, "channel", {action.items[1]}});
        return write_sound_call(sheet.studio, call, line);
    }
    return false;
}

}  // namespace

void note_actions(Studio& studio, const Expr& expr, std::vector<ScreenUse>& uses) {
    const std::string name = expr.callee(), first = string_of(expr.argument(0)).value_or("");
    if (const auto assignment = assignment_of(expr);
        assignment && !name.ends_with("ScreenVariable") && !name.ends_with("LocalVariable"))
        studio.context.note_assignment(assignment->first, assignment->second);
    if (name == "Jump" && !first.empty()) studio.context.note_jump(first);
    if (name == "Call" && !first.empty()) studio.context.note_call(first);
    if (name == "Show" && !first.empty()) uses.push_back({"show", first, {}, arguments_of_show(expr)});
    for (const Expr& item : expr.items) note_actions(studio, item, uses);
}

void write_actions(Sheet& sheet, const Expr& action, const Line& line) {
    std::vector<const Expr*> all;
    flatten(action, all);
    // Ren'Py goes on down the list after a `Return`.
    std::stable_partition(all.begin(), all.end(), [](const Expr* one) { return !leaves(*one); });
    for (const Expr* one : all) {
        if (!write_action(sheet, *one, line)) {
            const std::string name = one->callee();
            sheet.stub(line, Loss::Weight::story,
                       name.empty() ? "an action that is a value" : "the action `" + name + '`');
        } else if (leaves(*one)) {
            sheet.screen.ends = true;
            return;
        }
    }
}

}  // namespace ssf::import::renpy::looks
