#include "compiler/tools/import/renpy/player.h"

namespace ssf::import::renpy {
namespace {

// Among the keys of `Story::support`, where each row's name leads to the game's own.
constexpr std::string_view kRow = "achievement ";

void write_achievements(Context& context) {
    Output& out = *context.out;
    bool any = false;
    for (const auto& [key, name] : context.story->support) {
        if (!key.starts_with(kRow)) continue;
        if (!any) {
            out.blank();
            out.open("table Achievement(name: text, about: text)");
        }
        any = true;
        out.line(key.substr(kRow.size()) + ' ' + literal(name) + " \"\"");
    }
    if (any) out.close();
}

void write_quick_menu(Context& context) {
    const auto found = context.story->variables.find("quick_menu");
    if (found == context.story->variables.end()) return;
    const Variable& shown = found->second;
    if (shown.line == nullptr || shown.type.kind != Type::Kind::boolean || context.refused(*shown.line)) return;
    if (!shown.assigned && shown.first && shown.first->text == "True") return;
    Output& out = *context.out;
    out.blank();
    out.source = shown.line;
    out.open("screen player_quick_menu");
    out.line("if " + shown.name + " { player_quick_menu }");
    out.close();
    out.source = nullptr;
}

}  // namespace

std::optional<std::string> achievement_in(Context& context, const Expr& call) {
    Story& story = *context.story;
    const auto name = call.items.size() == 2 ? call.items[1].string() : std::nullopt;
    if (!name || name->empty() || story.classes.contains("Achievement")) return {};
    const std::string row = Names().fresh(*name);
    // Two names may be spelt alike in SSF.
    if (!story.rehearsing && story.support.try_emplace(std::string(kRow) + row, *name).first->second != *name)
        return {};
    return "Achievement." + row;
}

void write_player(Context& context) {
    write_achievements(context);
    write_quick_menu(context);
}

}  // namespace ssf::import::renpy
