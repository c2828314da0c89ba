// Ren'Py's functions that steer the story.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "compiler/tools/import/renpy/code.h"
#include "compiler/tools/import/renpy/dialogue.h"
#include "compiler/tools/import/renpy/labels.h"
#include "compiler/tools/import/renpy/player.h"
#include "compiler/tools/import/renpy/values.h"

namespace ssf::import::renpy {
namespace {

using Kind = Type::Kind;

constexpr double kLongestWait = 1e9;

// Ren'Py reads tags and `[values]` in a literal.
std::optional<std::string> prose(Context& context, const Expr* words) {
    if (words == nullptr) return {};
    if (const auto text = words->string(); text && context.out->source != nullptr) {
        return context.text(*text, *context.out->source);
    }
    const auto value = context.value(*words);
    const auto hole = value ? shown(*value) : std::nullopt;
    return hole ? std::optional('"' + *hole + '"') : std::nullopt;
}

bool write_say(Context& context, const Expr& call) {
    const bool direct = call.callee() != "renpy.say";
    const Expr* speaker = direct ? call.items.data() : call.argument(0);
    const Expr* words = call.argument(direct ? 0 : 1);
    const Expr* interact = call.keyword("interact");
    if (speaker == nullptr || call.items.size() != (direct ? 2U : 3U) + (interact != nullptr ? 1U : 0U)) return false;
    const Character* who = context.character(speaker->dotted());
    const auto name = who != nullptr ? who->name : speaker->kind == Expr::Kind::none ? "" : prose(context, speaker);
    auto text = name ? prose(context, words) : std::nullopt;
    if (!name || !text) return false;
    if (interact != nullptr && interact->text == "False") text->insert(text->size() - 1, "[next]");
    context.out->line(name->empty() ? *text : *name + ' ' + *text);
    return true;
}

// The characters of `allow=` or `exclude=`, inside a pattern's brackets.
std::string character_class(std::string_view characters) {
    std::string inside;
    for (const char byte : characters)
        inside += is_word_byte(byte) ? std::string(1, byte) : fmt::format("\\x{:02x}", byte);
    return inside;
}

bool write_command(Context& context, const Expr& call, std::string_view name) {
    const auto plain = [&](std::string_view code) {
        context.out->line(code);
        return true;
    };
    const Expr* first = call.argument(0, name == "renpy.notify" ? "message" : "label");
    if (name == "renpy.pause") return write_pause(context, call.argument(0, "delay"));
    if (name == "renpy.block_rollback") return plain("stop_rollback");
    if (const auto row = name == "achievement.grant" ? achievement_in(context, call) : std::nullopt)
        return plain("achieve " + *row);
    if (name == "nvl_clear") return plain("page");
    if (name == "renpy.full_restart" || name == "renpy.quit") return plain("ending \"end\"");
    if (const auto text = name == "renpy.notify" ? prose(context, first) : std::nullopt)
        return plain("notice " + *text);
    if (name == "renpy.say" || context.character(name) != nullptr) return write_say(context, call);
    if (name == "renpy.jump") return first != nullptr && write_jump(context, *first);
    if (name != "renpy.call" || first == nullptr) return false;
    const auto label = first->string();
    if (!label) return call.items.size() == 2 && write_call(context, *first);
    if (call.items[1].kind == Expr::Kind::keyword && call.items[1].text != "label") return false;
    Expr arguments = call;
    arguments.items.erase(arguments.items.begin() + 1);
    return context.call(*label, &arguments);
}

}  // namespace

bool write_engine_call(Context& context, const Expr& call) {
    Story& story = *context.story;
    const std::string name = call.callee();
    if (name == "print" || name == "renpy.log") {
        context.out->comment(name == "print" ? "Here the game wrote to Ren'Py's console."
                                             : "Here the game wrote to its log.");
        return true;
    }
    if (story.starting) return false;
    if (name == "renpy.checkpoint" || name == "achievement.sync" || name == "renpy.save_persistent" ||
        name == "renpy.restart_interaction" || name == "renpy.retain_after_load" || name == "renpy.start_predict" ||
        name == "renpy.stop_predict") {
        context.out->comment("SSF has no need of `" + name + "`.");
        return true;
    }
    if (!write_command(context, call, name)) return false;
    if (story.function != nullptr) story.learn(story.function->acts);
    return true;
}

bool write_pause(Context& context, const Expr* seconds) {
    if (seconds == nullptr || seconds->kind == Expr::Kind::none) {
        context.out->line("pause");
    } else if (const auto number = seconds->number()) {
        context.out->line(fmt::format("wait {}", std::llround(std::clamp(*number * 1000, 0.0, kLongestWait))));
    } else {
        const auto value = context.value(*seconds);
        if (!value || !is_number(value->type)) return false;
        context.out->line(fmt::format("wait {}({} * 1000)", is(*value, Kind::real) ? "round" : "",
                                      operand(*value, Binding::product)));
    }
    return true;
}

bool write_input(Context& context, const Expr& call, const std::string& variable) {
    const auto question = prose(context, call.argument(0, "prompt"));
    if (!question || context.story->starting) return false;
    std::string code = "ask " + variable + ' ' + *question;
    if (const Expr* given = call.argument(1, "default")) {
        const auto fallback = context.value(*given, type_of(Kind::string));
        if (!fallback) return false;
        code += " default=" + fallback->argument();
    }
    const Expr* allow = call.argument(2, "allow");
    const Expr* exclude = call.argument(3, "exclude");
    const Expr* length = call.argument(4, "length");
    const std::string allowed = allow != nullptr ? character_class(allow->string().value_or("")) : "";
    const std::string excluded = exclude != nullptr ? character_class(exclude->string().value_or("")) : "";
    const std::string each = !allowed.empty() ? '[' + allowed + ']' : !excluded.empty() ? "[^" + excluded + ']' : ".";
    const bool limited = length != nullptr && length->kind == Expr::Kind::integer;
    if (limited || each != ".") code += " pattern=r\"" + each + (limited ? "{0," + length->text + '}' : "*") + '"';
    context.out->line(code);
    return true;
}

}  // namespace ssf::import::renpy
