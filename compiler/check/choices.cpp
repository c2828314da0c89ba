// What asks the player: choices, `ask` and dialogs.

#include <algorithm>

#include "compiler/check/lowering.h"
#include "compiler/check/markup_reports.h"
#include "runtime/match/match.h"
#include "runtime/value/hash.h"
#include "runtime/value/unicode.h"

namespace ssf::checking {
namespace {

// A group of a dialog's pattern is a use of the parameter that it fills.
void note_groups(World& world, const RunSymbol& action, Span pattern) {
    if (world.options.index == nullptr) return;
    for (const ParameterSymbol& parameter : action.parameters) {
        const Span group = narrowed(pattern, fmt::format("<{}>", parameter.name));
        if (group == pattern) continue;
        world.note_use(NameIndex::Role::parameter, parameter.name, action.scope, parameter.span,
                       {group.source, group.begin + 1, group.end - 1}, world.type_name(parameter.type));
    }
}

}  // namespace

abi::Option Lowering::option_row(const ast::Option& option, Word key) {
    abi::Option row{key, option.label.span.source != nullptr ? option.label.span.line() : out_.line, kNone, 0};
    if (const auto name = option.tag ? constant_string(*option.tag) : std::nullopt) {
        Tag& tag = world_.tag(*name, option.tag->span);
        tag.is_set = true;
        row.mark = tag.slot;
    } else if (option.once) {
        const std::string name =
            fmt::format("{} {:08x}", world_.out.str(world_.out.actions[action_].name), unique_key(key));
        row.mark = world_.add_variable(abi::Variable::once, name, scope_, bool_constant(false));
    }
    if (const auto name = option.sprite ? constant_string(*option.sprite) : std::nullopt) {
        row.sprite = world_.intern(*name);
        world_.note_sprite(*option.sprite);
        world_.sprites_used.emplace_back(*name, option.sprite->span);
    }
    return row;
}

Typed Lowering::option_offered(const ast::Option& option, Word mark, Typed& label) {
    const bool once = option.once && mark != kNone;
    if (!once && !option.condition) {
        label = shown(option.label, ir::Message::Role::option);
        return bool_constant(true);
    }
    Typed offered = out_.new_slot(kBool);
    const ir::BlockId after = out_.new_block();
    out_.move(offered, bool_constant(false));
    if (once) {
        const ir::BlockId unused = out_.new_block();
        out_.branch(ir::Comparison::equal, {kBool, Place::variable, mark}, bool_constant(false), unused, after);
        out_.enter(unused);
    }
    if (option.condition) {
        const ir::BlockId applies = out_.new_block();
        test(*option.condition, applies, after);
        out_.enter(applies);
    }
    // After the condition, which may be what keeps the label's `${}` from failing.
    out_.move(offered, bool_constant(true));
    label = shown(option.label, ir::Message::Role::option);
    out_.jump(after);
    out_.enter(after);
    return offered;
}

// Returns the operands of its options, two each, and adds their rows.
std::vector<Typed> Lowering::offer(const ast::Choice& node) {
    std::vector<Typed> operands;
    std::unordered_map<Word, Word> twins;
    const std::uint32_t line = out_.line;
    for (const ast::Option& option : node.options) {
        const Word text_key = source_key(option.label);
        const Word twin = twins[text_key]++;
        const abi::Option row = option_row(option, twin == 0 ? text_key : source_key(option.label, twin));
        world_.out.options.push_back(row);
        out_.line = row.line;
        draw_context_ = option.label.span.begin;
        Typed label;
        operands.push_back(option_offered(option, row.mark, label));
        operands.push_back(std::move(label));
    }
    out_.line = line;
    return operands;
}

void Lowering::choice(const ast::Choice& node, Span span) {
    const Span keyword{span.source, span.begin, std::min(span.end, span.begin + 6)};
    pauses(keyword, "offers a choice");
    if (node.options.empty() && !world_.diagnostics.has_errors()) {
        world_.error(Kind{"empty-choice"}, keyword, "this choice has no options", "add one, such as: \"Go on\" { }");
    }
    const Builder::Slots slots = out_.top;
    const Typed picked = out_.new_slot(kInt);
    // Forks may still change what the options depend on.
    const Word restart = out_.op(abi::OpKind::settle, {});
    const Word first_option = count_of(world_.out.options);
    const std::vector<Typed> options = offer(node);
    const auto [line, line_key] = choice_line(node, span);
    const Typed timeout = node.timeout ? expect(node.timeout->condition, kInt) : Typed{};

    std::vector<Word> keys;
    for (std::size_t at = 0; at < node.options.size(); ++at) keys.push_back(world_.out.options[first_option + at].key);
    std::vector<Word> sorted = keys;
    std::sort(sorted.begin(), sorted.end());
    const Word key = key_of({reinterpret_cast<const char*>(sorted.data()), sorted.size() * sizeof(Word)});
    const Word choice_row = count_of(world_.out.choices);
    out_.choices.push_back(choice_row);
    world_.out.choices.push_back({out_.next_op(), restart, first_option, count_of(keys), line_key});
    op_with(abi::OpKind::choice, {line[0], line[1], line[2], line[3], line[4], picked, row(choice_row), timeout},
            options, key);
    out_.top = slots;
    choice_arms(node, picked, keys);
}

std::pair<std::array<Typed, 5>, Word> Lowering::choice_line(const ast::Choice& node, Span span) {
    if (!node.line) return {};
    const Use use = use_of(node.line->target);
    RunSymbol* character = use.name.empty() ? nullptr : runnable(use, false).symbol;
    if (character != nullptr && character->character == nullptr) {
        world_.error(Kind{"wrong-sort-of-name"}, use.name_span, fmt::format("`{}` is not a character", use.name),
                     "only a line can stand between `choice` and its `{`");
    }
    if (!use.name.empty() && (character == nullptr || character->character == nullptr)) return {};
    return line_parts(character, node.line->arguments, span);
}

void Lowering::choice_arms(const ast::Choice& node, const Typed& picked, const std::vector<Word>& keys) {
    const Flow before = flow_;
    Flow after{false, {}};
    const ir::BlockId end = out_.new_block();
    const auto arm = [&](std::int64_t number, const ast::Block& body, Word header) {
        const ir::BlockId taken = out_.new_block();
        const ir::BlockId next = out_.new_block();
        out_.branch(ir::Comparison::equal, picked, int_constant(number), taken, next);
        out_.enter(taken);
        block(body, header);
        out_.jump(end);
        merge(after, std::exchange(flow_, before));
        out_.enter(next);
    };
    for (std::size_t at = 0; at < keys.size(); ++at)
        arm(static_cast<std::int64_t>(at), node.options[at].body, keys[at]);
    if (node.timeout) arm(abi::kTimedOut, node.timeout->body, key_of("timeout"));
    if (node.otherwise) block(*node.otherwise, key_of("otherwise"));
    out_.jump(end);
    out_.enter(end);
    const auto always = [](const ast::Option& option) { return !option.once && !option.condition; };
    if (std::any_of(node.options.begin(), node.options.end(), always)) flow_.reachable = false;
    merge(flow_, after);
}

// Adds the pattern's row. Returns it with the names of its groups, or kNone if it is wrong.
std::pair<Word, std::vector<std::string>> Lowering::pattern(const ast::Expr& regex) {
    const auto source = constant_string(regex);
    if (!source) return {kNone, {}};
    const auto compiled = match::Pattern::compile(*source);
    if (const auto* problem = std::get_if<match::PatternError>(&compiled)) {
        world_.error(Kind{"bad-pattern"}, regex.span, problem->message, problem->hint);
        return {kNone, {}};
    }
    const abi::Str text = count_of(world_.out.text);
    world_.out.text.append(*source) += '\0';
    prose_.role = ir::Message::Role::pattern;
    list_message(text, regex.span);
    prose_ = {};
    out_.patterns.push_back(count_of(world_.out.patterns));
    world_.out.patterns.push_back({kNone, text, 0, kNone, 0});
    return {out_.patterns.back(), std::get<match::Pattern>(compiled).group_names()};
}

void Lowering::ask(const ast::Builtin& builtin, Span span) {
    pauses(builtin.keyword_span, "asks the player");
    const auto given = sort_arguments("ask", builtin.arguments, span, 2, 2, {"pattern"});
    if (!given) return;
    const auto use = name_in(*(*given)[0], "a string variable");
    Word persistent = kNone;
    const Typed target = use ? writable(*use, false, persistent) : Typed{};
    if (!target.wrong() && target.type != kString) {
        world_.error(Kind{"wrong-type"}, (*given)[0]->span,
                     fmt::format("this is {}, but `ask` fills a string", world_.a_type(target.type)),
                     "ask into a string; `int(…)` makes a number of it");
    }
    out_.op(abi::OpKind::settle, {});
    const Typed prompt = shown(*(*given)[1], ir::Message::Role::prompt);
    const Word pattern_row = (*given)[2] != nullptr ? pattern(*(*given)[2]).first : kNone;
    const Word op = out_.op(abi::OpKind::ask, {target, prompt, row(pattern_row)}, source_key(*(*given)[1]));
    if (pattern_row != kNone) world_.out.patterns[pattern_row].op = op;
    wrote(persistent);
}

void Lowering::add_dialog(const ast::Builtin& builtin, Span span) {
    const auto given = sort_arguments("add_dialog", builtin.arguments, span, 4, 4, {"hint"});
    if (!given) return;
    const auto [pattern_row, groups] = pattern(*(*given)[0]);
    const std::string name = to_nfc(constant_string(*(*given)[1]).value_or(""));
    const DialogSymbol* dialog = scope_.find(&Scope::dialogs, name);
    const Target target = action_named(*(*given)[2]);
    const Typed enabled = expect(*(*given)[3], kBool);
    prose_.role = ir::Message::Role::hint;
    const Typed hint = (*given)[4] != nullptr ? constant(*(*given)[4], kText) : Typed{};
    prose_ = {};
    does(Effect::writes, builtin.keyword_span, "adds the dialog", name);
    if (dialog == nullptr || target.symbol == nullptr) return;
    world_.note_use(NameIndex::Role::dialog, name, &scope_, dialog->span, (*given)[1]->span);
    world_.action(*target.symbol, *target.scope);
    if (pattern_row == kNone) return;
    const Word action = with_defaults(target, groups, (*given)[2]->span,
                                      "add the group (?<{}>…) to the pattern, or give the parameter a default");
    link(Edge::How::later, action, span);
    note_groups(world_, *target.symbol, (*given)[0]->span);
    abi::Pattern& added = world_.out.patterns[pattern_row];
    added = {dialog->row, added.regex, static_cast<abi::Str>(hint.bits), action, out_.next_op()};
    out_.op(abi::OpKind::add_dialog, {row(pattern_row), enabled});
}

}  // namespace ssf::checking
