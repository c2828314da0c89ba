// Statements that start with a keyword: SL's twenty operators, and the rest.

#include <algorithm>

#include "compiler/check/lowering.h"
#include "runtime/value/hash.h"
#include "runtime/value/unicode.h"

namespace ssf::checking {

using ast::Keyword;

namespace {

constexpr std::array<std::string_view, 39> kKeywordNames = {
    "load_image",  "load_audio", "set_text",    "set_background", "play",   "stop_all", "show",        "tag",
    "if_tag",      "if_tag_n",   "add_dialog",  "switch_dialog",  "goto",   "call",     "call_extern", "counter_set",
    "counter_add", "if_counter", "show_motion", "animate",        "extend", "pause",    "ask",         "jump",
    "ending",      "send",       "untag",       "join",           "kill",   "wait",     "break",       "return",
    "fork",        "spawn",      "with",        "choice",         "while",  "let",      "if"};

// How many positional arguments each takes; kOwn where its lowering sorts them itself.
constexpr std::size_t kOwn = 99;
constexpr std::array<std::size_t, 35> kArity = {2, 2,    1, kOwn, 2, 0, 3, 1, 1,    1,    kOwn, 2,
                                                1, 1,    2, 2,    2, 3, 9, 6, kOwn, 0,    kOwn, 1,
                                                1, kOwn, 1, 0,    1, 1, 0, 0, kOwn, kOwn, kOwn};
static_assert(kArity.size() == static_cast<std::size_t>(Keyword::with) + 1);

}  // namespace

std::span<const std::string_view> keyword_names() { return kKeywordNames; }

void Lowering::builtin(const ast::Builtin& builtin, Span span) {
    const auto which = static_cast<std::size_t>(builtin.keyword);
    if (kArity[which] != kOwn &&
        !sort_arguments(kKeywordNames[which], builtin.arguments, span, kArity[which], kArity[which])) {
        if (builtin.body) block(*builtin.body, 0);
        if (builtin.else_body) block(*builtin.else_body, 0);
        flow_.reachable = true;
        return;
    }
    if (report_foreign_use(builtin)) return;
    const auto argument = [&](std::size_t at) -> const ast::Expr& { return builtin.arguments[at].value; };
    switch (builtin.keyword) {
        case Keyword::load_image:
        case Keyword::load_audio:
            return;  // declare_sl_names() has seen to them.
        case Keyword::set_text:
        case Keyword::set_background:
        case Keyword::play:
        case Keyword::stop_all:
        case Keyword::show_motion:
        case Keyword::animate:
            return stage_operator(builtin, span);
        case Keyword::show:
            return popup(builtin, span);
        case Keyword::tag:
        case Keyword::untag:
            return set_tag(argument(0), builtin.keyword == Keyword::tag, span);
        case Keyword::if_tag:
        case Keyword::if_tag_n:
            return if_tag(builtin);
        case Keyword::add_dialog:
            return add_dialog(builtin, span);
        case Keyword::switch_dialog: {
            does(Effect::writes, span, "switches a dialog");
            const Word dialog = dialog_named(argument(0));
            return void(out_.op(abi::OpKind::switch_dialog, {row(dialog), expect(argument(1), kBool)}));
        }
        case Keyword::go_to:
            return go_to(argument(0), span);
        case Keyword::call: {
            const Target target = action_named(argument(0));
            return target.symbol != nullptr ? call_action(target, {}, span) : void();
        }
        case Keyword::call_extern:
            return call_extern(builtin, span);
        case Keyword::counter_set:
        case Keyword::counter_add:
            return counter(builtin, span);
        case Keyword::if_counter:
            return if_counter(builtin);
        case Keyword::extend:
            return line(nullptr, builtin.arguments, span, true);
        case Keyword::pause:
            pauses(span, "pauses");
            return void(out_.op(abi::OpKind::pause, {}, key_of("pause")));
        case Keyword::ask:
            return ask(builtin, span);
        case Keyword::jump:
            return jump(argument(0), span);
        case Keyword::ending:
            return ending(argument(0), span);
        case Keyword::send:
            return send(builtin, span);
        case Keyword::join:
            return void(out_.op(abi::OpKind::join, {}));
        case Keyword::kill:
            return kill(argument(0), span);
        case Keyword::wait:
            does(Effect::waits, span, "waits");
            return void(out_.op(abi::OpKind::wait, {expect(argument(0), kInt)}));
        case Keyword::break_loop:
            return break_loop(span);
        case Keyword::return_early:
            end_withs(0);
            out_.op(abi::OpKind::leave, {});
            return leaves();
        case Keyword::fork:
        case Keyword::spawn:
            return task(builtin, span);
        case Keyword::with:
            return with(builtin);
    }
}

void Lowering::stage_operator(const ast::Builtin& builtin, Span span) {
    RunSymbol& symbol = world_.library.runs.at(kKeywordNames[static_cast<std::size_t>(builtin.keyword)]);
    const Arguments arguments = builtin.arguments;
    if (builtin.keyword == Keyword::show_motion) {
        const std::vector<Typed> values = bind(symbol, arguments.first(8), span);
        return command(symbol, values, span, callback(arguments[8].value));
    }
    if (builtin.keyword == Keyword::animate) {
        parameters_of(world_, symbol);
        const std::vector<Typed> values = {expect(arguments[0].value, kString),
                                           bool_constant(one_of(arguments[1].value, {"h_motion", "v_motion"}) == 1),
                                           expect(arguments[2].value, kFloat), expect(arguments[3].value, kInt),
                                           expect(arguments[4].value, kBool)};
        const Word called = callback(arguments[5].value);
        world_.note_sprite(arguments[0].value);
        return command(symbol, values, span, values[4].constant() && values[4].bits != 0 ? kNone : called);
    }
    if (builtin.keyword == Keyword::play) {
        parameters_of(world_, symbol);
        return command(
            symbol,
            {expect(arguments[0].value, kAudio), bool_constant(one_of(arguments[1].value, {"once", "loop"}) == 1)},
            span);
    }
    command(symbol, bind(symbol, arguments, span), span);
}

void Lowering::popup(const ast::Builtin& builtin, Span span) {
    does(Effect::queues, builtin.keyword_span, "shows a pop-up");
    const ast::Expr& words = builtin.arguments[0].value;
    const auto* string = std::get_if<ast::String>(&words.node);
    const RunSymbol* named =
        string != nullptr && string->holes.empty() ? world_.top.find(&Scope::runs, string->head) : nullptr;
    if (named != nullptr && named->character != nullptr) {
        world_.diagnostics.warning(
            Kind{"show-for-sprite"}, builtin.keyword_span,
            fmt::format("this shows a pop-up that reads \"{}\"", named->name),
            fmt::format("to put the character on stage, write `sprite \"{}\" IMAGE`", named->name));
    }
    const Typed text = shown(words, ir::Message::Role::popup);
    const Typed image = expect(builtin.arguments[1].value, kImage);
    const Word called = callback(builtin.arguments[2].value);
    if (called != kNone) link(Edge::How::later, called, span);
    out_.op(abi::OpKind::popup, {text, image, row(called)}, source_key(words));
}

void Lowering::go_to(const ast::Expr& where, Span span) {
    does(Effect::queues, span, "moves the story");
    Scope* scene = scene_named(where);
    if (scene == nullptr) return;
    out_.op(abi::OpKind::go_to, {row(scene->scene)});
    flow_.gotos = {scene};
}

void Lowering::ending(const ast::Expr& named, Span span) {
    does(Effect::leaves, span, "ends the story");
    const auto name = constant_string(named);
    const std::string normal = to_nfc(name.value_or(""));
    if (name) world_.add_ending(normal, named.span);
    out_.op(abi::OpKind::ending, {string_constant(normal)}, key_of(normal));
    leaves();
}

void Lowering::kill(const ast::Expr& named, Span span) {
    does(Effect::spawns, span, "ends an ambient task");
    const Typed name = expect(named, kString);
    if (name.constant()) world_.tasks_killed.emplace_back(name.chars, named.span);
    out_.op(abi::OpKind::kill, {name});
}

void Lowering::set_tag(const ast::Expr& name, bool on, Span span) {
    const auto chars = constant_string(name);
    if (!chars) return;
    Tag& tag = world_.tag(*chars, name.span);
    tag.is_set = tag.is_set || on;
    does(Effect::writes, span, "changes the tag", *chars);
    out_.move({kBool, Place::variable, tag.slot}, bool_constant(on));
}

Typed Lowering::tested_tag(const ast::Expr& name) {
    const auto chars = constant_string(name);
    if (!chars) return {};
    Tag& tag = world_.tag(*chars, name.span);
    tag.tests.push_back(name.span);
    return {kBool, Place::variable, tag.slot};
}

void Lowering::if_tag(const ast::Builtin& builtin) {
    const ir::BlockId if_true = out_.new_block();
    const ir::BlockId if_false = out_.new_block();
    out_.branch(ir::Comparison::equal, tested_tag(builtin.arguments[0].value),
                bool_constant(builtin.keyword == Keyword::if_tag), if_true, if_false);
    two_ways(builtin, if_true, if_false);
}

std::optional<Use> Lowering::counter_name(const ast::Expr& expr) {
    if (!std::holds_alternative<ast::String>(expr.node)) return name_in(expr, "a counter");
    const auto chars = constant_string(expr);
    return chars ? std::optional(use_of(world_, *chars, expr.span)) : std::nullopt;
}

Typed Lowering::counter_value(const ast::Expr& expr) {
    if (!std::holds_alternative<ast::String>(expr.node)) return expect(expr, kInt);
    const auto use = counter_name(expr);
    return use ? convert(read(*use), kInt, expr.span) : Typed{};
}

void Lowering::counter(const ast::Builtin& builtin, Span span) {
    const bool adds = builtin.keyword == Keyword::counter_add;
    const Builder::Slots slots = out_.top;
    const auto use = counter_name(builtin.arguments[0].value);
    Word persistent = kNone;
    const Typed target = use ? writable(*use, adds, persistent) : Typed{};
    Typed value = counter_value(builtin.arguments[1].value);
    if (target.wrong() || (target.type != kFloat && convert(target, kInt, builtin.arguments[0].value.span).wrong()))
        return;
    if (adds) value = arithmetic(ast::BinaryOp::add, target, std::move(value), span);
    out_.move_last(target, convert(std::move(value), target.type, span), slots);
    wrote(persistent);
}

void Lowering::if_counter(const ast::Builtin& builtin) {
    using ir::Comparison;
    static constexpr std::array kComparisons = {Comparison::equal,      Comparison::greater,
                                                Comparison::less,       Comparison::not_equal,
                                                Comparison::less_equal, Comparison::greater_equal};
    const Comparison comparison =
        kComparisons[one_of(builtin.arguments[0].value, {"eq", "gr", "ls", "eq_n", "gr_n", "ls_n"})];
    Typed left = counter_value(builtin.arguments[1].value);
    Typed right = counter_value(builtin.arguments[2].value);
    const ir::BlockId if_true = out_.new_block();
    const ir::BlockId if_false = out_.new_block();
    compare(comparison, std::move(left), std::move(right), builtin.keyword_span, if_true, if_false);
    two_ways(builtin, if_true, if_false);
}

void Lowering::call_extern(const ast::Builtin& builtin, Span span) {
    Scope* scene = scene_named(builtin.arguments[0].value);
    const auto use = name_in(builtin.arguments[1].value, "an action");
    if (scene == nullptr || !use) return;
    RunSymbol* symbol = scene->find(&Scope::runs, use->name);
    if (symbol != nullptr && symbol->is_action()) {
        world_.note_use(*symbol, use->name_span);
        return call_action({symbol, &scope_}, {}, span);
    }
    Nearest nearest(use->name);
    world_.consider(nearest, scene->runs);
    world_.unknown(Kind{"unknown-action"}, use->name_span,
                   fmt::format("the scene `{}` has no action named `{}`", scene->name, use->name), nearest);
}

Word Lowering::callback(const ast::Expr& expr) {
    if (std::holds_alternative<ast::None>(expr.node)) return kNone;
    const Target target = action_named(expr);
    return target.symbol != nullptr
               ? with_defaults(target, {}, expr.span, "a callback is run with no arguments; give `{}` a default")
               : kNone;
}

std::size_t Lowering::one_of(const ast::Expr& expr, std::initializer_list<std::string_view> words) {
    const auto found = std::find(words.begin(), words.end(), bare_name(expr));
    if (found != words.end()) return static_cast<std::size_t>(found - words.begin());
    if (std::holds_alternative<ast::Invalid>(expr.node)) return 0;
    std::string list;
    for (const std::string_view word : words) list += fmt::format("{}`{}`", list.empty() ? "" : ", ", word);
    world_.error(Kind{"unknown-word"}, expr.span, fmt::format("`{}` means nothing here", expr.span.text()),
                 "write one of " + list);
    return 0;
}

}  // namespace ssf::checking
