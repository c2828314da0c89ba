// A script for each ink file, and one for the support that they need.

#include <algorithm>

#include "compiler/tools/import/ink/support.h"
#include "compiler/tools/import/ink/writer.h"
#include "runtime/value/unicode.h"

namespace ssf::import::ink {
namespace {

void write_comments(Writer& to, const std::vector<std::string>& comments) {
    for (const std::string& comment : comments) to.line("// {}", comment);
}

void write_global(Writer& to, const Global& global) {
    const Variable& variable = *global.variable;
    const Types type = type_of(variable.shape);
    to.where = variable.where;
    if (!global.comments.empty()) to.line("");
    write_comments(to, global.comments);
    to.line("{} {}{}{} = {}", variable.kind == Variable::Kind::constant ? "const" : "var", variable.spelt,
            type >= kList ? ": " : "", type >= kList ? type_name(type) : "", value_as(to, global.value, type).text);
}

void write_function(Writer& to, Flow& function) {
    std::string parameters;
    for (const Variable* one : function.parameters) {
        parameters +=
            fmt::format("{}{}: {}", parameters.empty() ? "" : ", ", one->spelt, type_name(type_of(one->shape)));
    }
    const Variable* changed = returned_reference(function);
    const Types type = type_of(changed ? changed->shape : function.result.shape);
    const std::string signature = fmt::format("{}({}){}{}", function.place.spelt, parameters,
                                              type == kNothing ? "" : " -> ", type == kNothing ? "" : type_name(type));
    if (function.is_external) {
        if (type != kNothing)
            to.lose(fmt::format("EXTERNAL `{}`: its result is taken to be an int", function.place.name));
        return to.line("extern {} {}", type == kNothing ? "command" : "func", signature);
    }
    to.line("{} {} {{", function.acts ? "action" : "func", signature);
    std::set<const Variable*> declared;
    for (const Statement& statement : function.body) declared.insert(statement.declares ? statement.variable : nullptr);
    for (const Variable* local : function.locals) {
        if (local->kind != Variable::Kind::temporary || declared.contains(local)) continue;
        to.line("let {}: {} = {}", local->spelt, type_name(type_of(local->shape)), zero_of(type_of(local->shape)).text);
    }
    count_visit(to, function.place);
    if (function.prints) to.line("{}", to.use("ink_begin_function"));
    if (write_block(to, function.body, nullptr)) write_return(to, nullptr);
}

// Leaves its last `}` unwritten, as start_action does.
void write_flow(Writer& to, Flow& flow) {
    to.flow = &flow;
    to.where = flow.where;
    to.out = &room_of(to, flow).actions.emplace_back();
    if (flow.knot) write_comments(to, flow.comments);
    if (flow.is_function) return write_function(to, flow);
    if (flow.knot || flow.is_subroutine) to.line("action {} {{", flow.place.spelt);
    const std::string* own = to.out;
    write_block(to, flow.body, nullptr);
    if (flow.is_subroutine && own->ends_with("\nreturn\n")) to.out->resize(own->size() - 7);
}

void write_knot(Writer& to, Flow& knot) {
    Room& room = room_of(to, knot);
    to.line("");
    write_comments(to, knot.comments);
    if (has_scene(knot)) to.line("scene {} {{", knot.place.spelt);
    if (!room.declarations.empty()) to.line("{}", room.declarations);
    for (std::string& action : room.actions) {
        const bool is_first = &action == &room.actions.front();
        if (knot.is_function && action.ends_with("\nreturn \n")) action.resize(action.size() - 8);
        *to.out += is_first ? action : '\n' + action;
        if (!is_first || (!has_scene(knot) && !knot.is_external)) to.line("}}");
    }
    if (has_scene(knot)) to.line("}}");
}

// In the order in which ink prints a list.
void write_items(Writer& to) {
    std::vector<const Item*> items;
    for (const Item& item : to.story.items) items.push_back(&item);
    const auto origin = [&](const Item* item) -> const std::string& {
        return to.story.lists[static_cast<std::size_t>(item->list)];
    };
    std::ranges::stable_sort(items, [&](const Item* left, const Item* right) {
        return left->value != right->value ? left->value < right->value
                                           : to_lower(origin(left)) < to_lower(origin(right));
    });
    to.line("// The items of every LIST, by value.\ntable ListItem(name: string, value: int, origin: string) {{");
    for (const Item* item : items)
        to.line("{} {} {} {}", item->spelt, literal(item->name), item->value, literal(origin(item)));
    if (items.empty()) to.line("nothing \"\" 0 \"no list\"");
    to.line("}}\n");
}

// What a divert to a variable cannot do where it stands, since it does not know where it goes.
void write_entry(Writer& to, Place& target) {
    Flow& flow = *target.flow;
    to.line("action {} {{", target.entry);
    if (!flow.is_function) {
        for (std::size_t at = 0; target.is_flow && at < flow.parameters.size(); ++at) {
            const Variable& slot = *to.story.passed[flow.parameters.size()][at];
            write_assignment(to, *flow.parameters[at], {slot.spelt, type_of(slot.shape)});
        }
        count_visit(to, flow.place);
        if (flow.knot) count_visit(to, flow.knot->place);
        to.line("jump {}", action_of(to, target));
    }
    to.line("}}\n");
}

void write_questions(Writer& to) {
    for (const bool of_turns : {false, true}) {
        to.line("func {}(place: action) -> int {{", of_turns ? "ink_turns_since" : "ink_read_count");
        for (Place* target : to.story.targets) {
            if (!(of_turns ? target->timed : target->counted)) continue;
            to.line("if place == {} {{ return {} }}", target->entry.empty() ? action_of(to, *target) : target->entry,
                    of_turns ? turns_since(to, *target) : count_of(to, *target).text);
        }
        to.line("return {}\n}}\n", of_turns ? -1 : 0);
    }
}

std::string support_script(Writer& to) {
    std::string script;
    to.out = &script;
    for (const auto& [count, slots] : to.story.passed) {
        for (const Variable* slot : slots) {
            to.line("var {}: {} = {}\n", slot->spelt, type_name(type_of(slot->shape)),
                    zero_of(type_of(slot->shape)).text);
        }
    }
    for (Place* target : to.story.targets) {
        if (!target->entry.empty()) write_entry(to, *target);
    }
    if (to.asks_about_values) write_questions(to);
    return script + support_for(to.support);
}

// Inside the story's folder, wherever the ink file was.
std::string script_name(const std::string& file, std::set<std::string>& taken) {
    std::filesystem::path inside;
    for (const std::filesystem::path& part : std::filesystem::path(file).relative_path()) {
        const std::string name = part.string();
        if (const auto start = name.find_first_not_of('.'); start != std::string::npos) inside /= name.substr(start);
    }
    std::string stem = inside.replace_extension().generic_string();
    while (!taken.insert(to_lower(stem)).second) stem += '_';
    return stem + ".ssf";
}

}  // namespace

std::map<std::string, std::string> write(Story& story) {
    Writer to(story);
    name_everything(to);
    for (Flow& flow : story.flows) {
        if (!flow.place.spelt.empty()) write_flow(to, flow);
    }
    to.flow = nullptr;
    std::vector<std::string> scripts(story.files.size());
    for (const Global& global : story.globals) {
        to.out = &scripts[global.variable->where.file];
        write_global(to, global);
    }
    std::string support = support_script(to);
    const auto is_list = [](const Variable& variable) { return (variable.shape.types & kList) != 0; };
    if (support.find("ListItem") != std::string::npos || std::ranges::any_of(story.variables, is_list) ||
        std::ranges::any_of(story.flows, is_list, &Flow::result)) {
        std::string table;
        to.out = &table;
        write_items(to);
        support.insert(0, table);
    }
    for (Flow& flow : story.flows) {
        to.out = &scripts[flow.where.file];
        if (!flow.knot && !flow.place.spelt.empty()) write_knot(to, flow);
    }
    std::map<std::string, std::string> named;
    std::set<std::string> taken;
    for (std::uint32_t file = 0; file < scripts.size(); ++file) {
        to.out = &scripts[file];
        to.line("");
        write_comments(to, story.last_comments[file]);
        named[script_name(story.files[file], taken)] = std::move(scripts[file]);
    }
    if (!support.empty())
        named[script_name("ink_support", taken)] =
            "// What the story needs of ink that SSF does another way.\n\n" + support;
    return named;
}

}  // namespace ssf::import::ink
