#include "compiler/tools/import/renpy/loops.h"

#include <algorithm>
#include <utility>

#include "compiler/tools/import/renpy/code.h"
#include "compiler/tools/import/renpy/rows.h"
#include "compiler/tools/import/renpy/values.h"

namespace ssf::import::renpy {
namespace {

Expr local_named(std::string name) { return {Expr::Kind::name, std::move(name), {}}; }

template <class Test>
bool any_inside(const Line& line, const Test& test) {
    return std::ranges::any_of(line.block, [&](const Line& inner) { return test(inner) || any_inside(inner, test); });
}

// Whether it assigns to the name itself, or else to a `part` of what the name holds.
bool assigns(const Line& line, std::string_view name, bool part) {
    Cursor in(line);
    if (!in.keyword(name) || line.colon) return false;
    return (in.symbol("[") || in.symbol(".")) == part && read_assignment(line.text).has_value();
}

// for x in xs: x.n = 1  =>  for x_at in 0..length(xs) - 1 { xs[x_at].n = 1 }, since SSF's `x` would be a copy.
bool write_in_place(Context& context, const Line& line, const std::string& item, const Expr& over) {
    const std::string whole = global_name(over);
    const std::string root = whole.substr(0, whole.find('.'));
    const auto changes = [&](const Line& inner) { return assigns(inner, item, true); };
    const auto disturbs = [&](const Line& inner) { return assigns(inner, item, false) || mentions(inner.text, root); };
    if (root.empty() || root == item || !any_inside(line, changes) || any_inside(line, disturbs)) return false;
    const auto list = convert_filled(context, over);
    if (!list || !is(*list, Type::Kind::list)) return false;
    const std::string place = item + " at";
    const std::string counter = context.push_local(place, type_of(Type::Kind::integer));
    context.out->open("for " + counter + " in 0..length(" + list->code + ") - 1");
    context.push_local(item, list->type.parts[0]);
    context.story->locals.back().first = Expr{Expr::Kind::index, "", {over, local_named(place)}};
    write_python(context, line.block);
    context.story->locals.back().first.reset();
    context.out->close();
    context.pop_local();
    context.pop_local();
    return true;
}

// for a, b in xs  =>  for a_b in xs { let a = a_b[0]; let b = a_b[1] }
bool write_pairs(Context& context, const Line& line, const std::string& first, const std::string& second,
                 const Expr& over) {
    const auto list = context.value(over);
    if (!list || !is(*list, Type::Kind::list)) return false;
    const Expr pair = local_named(first + ' ' + second);
    const std::string name = context.push_local(pair.text, list->type.parts[0]);
    const auto left = context.value(item_of(pair, 0));
    const auto right = context.value(item_of(pair, 1));
    if (left && right) {
        context.out->open("for " + name + " in " + list->code);
        context.out->line("let " + context.push_local(first, left->type) + " = " + left->code);
        context.out->line("let " + context.push_local(second, right->type) + " = " + right->code);
        write_python(context, line.block);
        context.out->close();
        context.pop_local();
        context.pop_local();
    }
    context.pop_local();
    return left && right;
}

// for i, x in enumerate(xs)  =>  for i in 0..length(xs) - 1 { let x = xs[i] }
bool write_enumeration(Context& context, const Line& line, const std::string& index, const std::string& item,
                       const Expr& over) {
    const auto list = context.value(over);
    if (!list || list->random || !is(*list, Type::Kind::list)) return false;
    const std::string counter = context.push_local(index, type_of(Type::Kind::integer));
    context.out->open("for " + counter + " in 0..length(" + list->code + ") - 1");
    context.out->line("let " + context.push_local(item, list->type.parts[0]) + " = " + list->argument() + '[' +
                      counter + ']');
    write_python(context, line.block);
    context.out->close();
    context.pop_local();
    context.pop_local();
    return true;
}

bool write_pick(Context& context, const Expr& place, const Expr& caption, const Expr& value) {
    // Ren'Py shows such an item, and does not offer it.
    if (value.kind == Expr::Kind::none) return false;
    if (const auto words = caption.string(); words && context.out->source != nullptr) {
        context.out->open(context.text(*words, *context.out->source));
    } else {
        const auto text = context.value(caption);
        if (!text || !is(*text, Type::Kind::string)) return false;
        context.out->open("\"${" + text->code + "}\"");
    }
    const bool done = context.assign(place, value);
    context.out->close();
    return done;
}

bool write_picks(Context& context, const Expr& place, const Expr& items) {
    if (items.kind == Expr::Kind::list) {
        return !items.items.empty() && std::ranges::all_of(items.items, [&](const Expr& item) {
            return (item.kind == Expr::Kind::tuple || item.kind == Expr::Kind::list) && item.items.size() == 2 &&
                   write_pick(context, place, item.items[0], item.items[1]);
        });
    }
    const auto list = convert_filled(context, items);
    if (!list || !is(*list, Type::Kind::list)) return false;
    const Expr item = local_named("menu item");
    context.out->open("for " + context.push_local(item.text, list->type.parts[0]) + " in " + list->code);
    const bool done = write_pick(context, place, item_of(item, 0), item_of(item, 1));
    context.out->close();
    context.pop_local();
    return done;
}

}  // namespace

bool mentions(std::string_view text, std::string_view name) {
    for (Cursor in(text); !in.at_end();) {
        const std::string_view word = in.word();
        if (word == name) return true;
        if (word.empty()) in.move_to(in.position() + 1);
    }
    return false;
}

void write_for(Context& context, const Line& line) {
    Cursor in(line);
    in.keyword("for");
    const std::string first(in.word());
    const std::string second(in.symbol(",") ? in.word() : "");
    auto expr = in.keyword("in") && !context.refused(line) ? parse_python(in.rest()) : std::nullopt;
    if (expr && !second.empty() && expr->callee() == "enumerate" && expr->items.size() == 2) {
        if (write_enumeration(context, line, first, second, expr->items[1])) return;
    }
    if (expr && second.empty() && write_in_place(context, line, first, *expr)) return;
    if (expr && !second.empty() && !expr->callee().ends_with(".items") &&
        write_pairs(context, line, first, second, *expr))
        return;
    std::optional<Value> over;
    if (expr && second.empty()) over = convert_sequence(context, *expr);
    if (expr && !second.empty() && expr->callee().ends_with(".items")) over = convert(context, expr->items[0].items[0]);
    if (!over || over->type.parts.size() != (second.empty() ? 1U : 2U))
        return give_up(context, line, "this `for` loop");
    if (!context.story->rehearsing &&
        (is(*over, Type::Kind::map) || over->code.starts_with("keys(") || over->code.starts_with("values("))) {
        context.lose(line, Loss::Weight::story, "a loop over a dict, which in SSF goes in the order of its keys");
    }
    std::string names = context.push_local(first, over->type.parts[0]);
    if (!second.empty()) names += ", " + context.push_local(second, over->type.parts[1]);
    context.out->open("for " + names + " in " + over->code);
    write_python(context, line.block);
    context.out->close();
    context.pop_local();
    if (!second.empty()) context.pop_local();
}

bool assign_from_menu(Context& context, const Expr& place, const Expr& call) {
    Story& story = *context.story;
    if (call.items.size() != 2 || story.starting) return false;
    Output menu;
    menu.source = context.out->source;
    menu.depth = context.out->depth;
    Output* const out = std::exchange(context.out, &menu);
    menu.open("choice");
    const bool done = write_picks(context, place, call.items[1]);
    context.out = out;
    if (!done) return false;
    menu.close();
    const std::size_t depth = std::exchange(out->depth, 0);
    out->append(menu);
    out->depth = depth;
    if (story.function != nullptr) story.learn(story.function->acts);
    return true;
}

}  // namespace ssf::import::renpy
