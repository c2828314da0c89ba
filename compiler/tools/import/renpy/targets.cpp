// Which variable a name, a field or an item stands for.

#include <algorithm>

#include "compiler/tools/import/renpy/rows.h"
#include "compiler/tools/import/renpy/values.h"

namespace ssf::import::renpy {
namespace {

using Kind = Type::Kind;

Variable* named(std::span<Variable> variables, const std::string& name) {
    const auto found = std::ranges::find(variables, name, &Variable::python);
    return found == variables.end() ? nullptr : &*found;
}

Variable* find_local(Story& story, const std::string& name, bool creates) {
    for (auto local = story.locals.rbegin(); local != story.locals.rend(); ++local) {
        if (local->python == name) return &*local;
    }
    if (Function* function = story.function) {
        if (Variable* parameter = named(function->parameters, name)) return parameter;
        if (function->globals.contains(name) || (!creates && !function->locals.contains(name))) return nullptr;
        Variable& local = function->locals[name];
        local.python = name;
        local.name = story.names.of(name);
        return &local;
    }
    if (story.label == nullptr || story.label->spilled) return nullptr;
    return named(story.label->parameters, name);
}

Variable* find_global(Context& context, const std::string& name, bool creates) {
    Story& story = *context.story;
    if (name.empty() || is_engine_name(name) || story.characters.contains(name)) return nullptr;
    if (story.functions.contains(name) || story.classes.contains(name)) return nullptr;
    if (const auto found = story.variables.find(name); found != story.variables.end()) return &found->second;
    // Unless the game declares it, it is only Ren'Py's.
    if (!story.rehearsing || name == "quick_menu") return nullptr;
    const bool dotted = name.find('.') != std::string::npos;
    if (dotted && !(name.starts_with("persistent.") && name.rfind('.') == name.find('.'))) return nullptr;
    // A name that is only read is made too, with no type, so that a label's parameter can be seen to be shared.
    Variable& variable = global(context, name);
    if (dotted || (creates && name == "_return")) variable.type = type_of(Kind::none);
    return &variable;
}

std::optional<Target> find_item(Context& context, const Expr& expr, bool creates) {
    auto target = find_target(context, expr.items[0]);
    if (Variable* field = target ? row_field(*context.story, *target->type, expr.items[1]) : nullptr) {
        return Target{target->code + '.' + field->name, &field->type, nullptr, target->root, target->random};
    }
    auto key = convert(context, expr.items[1]);
    if (!target || !key || !is_collection(*target->type) || target->type->kind == Kind::set) return {};
    const bool map = target->type->kind == Kind::map;
    if (!map && target->root->hollow) return {};
    if (map && creates) widen(*context.story, target->type->parts[0], key->type);
    key = coerced(*key, map ? target->type->parts[0] : type_of(Kind::integer));
    if (!key) return {};
    if (!map && expr.items[1].number().value_or(0) < 0) {
        if (target->random) return {};
        key->code = "length(" + target->code + ") - " + key->code.substr(1);
    }
    return Target{target->code + '[' + key->code + ']', &target->type->parts.back(), nullptr, target->root,
                  target->random || key->random};
}

}  // namespace

std::string global_name(const Expr& expr) {
    std::string name = expr.dotted();
    for (const std::string_view prefix : {"renpy.store.", "store."}) {
        if (name.starts_with(prefix)) name.erase(0, prefix.size());
    }
    return name;
}

bool is_engine_name(std::string_view name) {
    for (const std::string_view prefix :
         {"config.", "gui.", "build.", "style.", "preferences.", "_preferences.", "audio.", "renpy.", "layeredimage.",
          "bubble.", "achievement.", "director.", "updater.", "iap."}) {
        if (name.starts_with(prefix)) return true;
    }
    for (const std::string_view own :
         {"save_name", "main_menu", "mouse_visible", "suppress_overlay", "default_mouse", "_skipping", "_window",
          "_window_auto", "_dismiss_pause", "_game_menu_screen", "_history", "_history_list", "_rollback",
          "_confirm_quit", "_autosave", "_in_replay", "menu", "persistent", "store"}) {
        if (name == own) return true;
    }
    return false;
}

Variable& global(Context& context, const std::string& name) {
    Story& story = *context.story;
    const auto [entry, is_new] = story.variables.try_emplace(name);
    Variable& variable = entry->second;
    if (!is_new) return variable;
    story.changed = true;
    variable.python = name;
    variable.persistent = name.starts_with("persistent.");
    variable.name = variable.persistent ? story.names.fresh(name.substr(name.find('.') + 1)) : story.names.of(name);
    return variable;
}

Variable* find_field(Story& story, const Type& record, const std::string& name) {
    if (record.kind != Kind::record) return nullptr;
    auto& fields = story.records.at(record.record)->fields;
    const auto found = std::ranges::find(fields, name, &Variable::python);
    return found == fields.end() ? nullptr : &*found;
}

std::optional<Target> find_target(Context& context, const Expr& expr, bool creates) {
    Story& story = *context.story;
    if (expr.kind == Expr::Kind::index) return find_item(context, expr, creates);
    Variable* variable = expr.kind == Expr::Kind::name ? find_local(story, expr.text, creates) : nullptr;
    // A loop's variable may stand for an item of the list itself.
    const auto is_it = [&](const Variable& local) { return &local == variable; };
    if (variable != nullptr && variable->first && std::ranges::any_of(story.locals, is_it)) {
        return find_item(context, *variable->first, false);
    }
    if (variable == nullptr) variable = find_global(context, global_name(expr), creates);
    if (variable != nullptr) {
        const bool refused = variable->line != nullptr && context.refused(*variable->line);
        if (refused || variable->type.kind == Kind::unknown) {
            if (story.blame.line == nullptr) story.blame = {variable->line, "the value of `" + variable->python + '`'};
            if (!creates || !story.rehearsing) return {};
        }
        return Target{variable->name, &variable->type, variable, variable};
    }
    if (expr.kind != Expr::Kind::attribute) return {};
    const auto owner = find_target(context, expr.items[0]);
    if (!owner || owner->type->kind != Kind::record) return {};
    Variable* field = find_field(story, *owner->type, expr.text);
    if (field == nullptr && creates && story.rehearsing) {
        field = &story.records.at(owner->type->record)->fields.emplace_back();
        field->python = expr.text;
        field->name = Names().fresh(expr.text);
        story.changed = true;
    }
    if (field == nullptr || (field->type.kind == Kind::unknown && !(creates && story.rehearsing))) return {};
    return Target{owner->code + '.' + field->name, &field->type, field, owner->root, owner->random};
}

}  // namespace ssf::import::renpy
