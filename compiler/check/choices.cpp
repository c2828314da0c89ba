#include "compiler/check/choices.h"

#include <algorithm>
#include <utility>

#include "compiler/check/calls.h"
#include "compiler/check/expressions.h"
#include "compiler/check/keys.h"
#include "compiler/check/lines.h"
#include "compiler/check/options.h"
#include "compiler/check/prose.h"
#include "compiler/check/statements.h"
#include "runtime/value/hash.h"

namespace ssf::checking {
namespace {

std::pair<op::Line, Word> choice_line(Context& context, const ast::Choice& node, Span span) {
    if (!node.line) return {};
    const Use use = use_of(node.line->target);
    if (const std::optional<Typed> value = use.name.empty() ? std::nullopt : run_target(context, *node.line)) {
        if (value->wrong()) return {};
        return line_parts(context, {nullptr, *value, node.line->speaker ? node.line->speaker->span : use.name_span},
                          node.line->arguments, span);
    }
    RunSymbol* character = use.name.empty() ? nullptr : context.names.runnable(use, false).symbol;
    if (character != nullptr && character->character == nullptr) {
        context.diagnostics.error(Kind{"wrong-sort-of-name"}, use.name_span,
                                  fmt::format("`{}` is not a character", use.name),
                                  "only a line can stand between `choice` and its `{`");
    }
    if (!use.name.empty() && (character == nullptr || character->character == nullptr)) return {};
    return line_parts(context, {character}, node.line->arguments, span);
}

void lower_choice_arms(Context& context, const ast::Choice& node, const Typed& picked, Word first_option,
                       const Offers& offers) {
    const Flow before = context.flow;
    Flow after{false, {}};
    const ir::BlockId end = context.out.new_block();
    // `option` is kNone for `timeout` and `otherwise`.
    const auto lower_arm = [&](const ast::Block& body, Word header, Word option) {
        std::vector<abi::Option>& rows = context.world.out.options;
        const std::uint32_t begin =
            option != kNone ? node.options[option - first_option].label.span.begin : body.span.begin;
        context.fingerprints.begin_arm({body.span.source, begin, body.span.begin},
                                       option != kNone ? rows[option].words : 0);
        const Builder::Slots slots = context.out.top;
        const std::size_t outer_locals = context.names.open_block();
        if (option != kNone) take_option(context, offers, option - first_option);
        if (option != kNone && !node.options[option - first_option].met.text.empty())
            declare_loop_variable(context, {node.options[option - first_option].met, offers.met});
        lower_block(context, body, header);
        context.names.close_block(outer_locals);
        context.out.top = slots;
        context.fingerprints.end_arm(option != kNone ? &rows[option] : nullptr);
    };
    const auto arm = [&](std::int64_t number, const ast::Block& body, Word header, Word option) {
        const ir::BlockId taken = context.out.new_block();
        const ir::BlockId next = context.out.new_block();
        context.out.branch(ir::Comparison::equal, picked, int_constant(number), taken, next);
        context.out.enter(taken);
        lower_arm(body, header, option);
        context.out.jump(end);
        merge_flow(after, std::exchange(context.flow, before));
        context.out.enter(next);
    };
    for (Word at = 0; at < node.options.size(); ++at)
        arm(at, node.options[at].body, context.world.out.options[first_option + at].key, first_option + at);
    if (node.timeout) arm(abi::kTimedOut, node.timeout->body, key_of("timeout"), kNone);
    if (node.otherwise) lower_arm(*node.otherwise, key_of("otherwise"), kNone);
    context.out.jump(end);
    context.out.enter(end);
    if (offers.is_sure) context.flow.reachable = false;
    merge_flow(context.flow, after);
}

}  // namespace

// choice { "A" { X } "B" { Y } }  =>  picked = the pause; if picked == 0 { X } else if picked == 1 { Y }
void lower_choice(Context& context, const ast::Choice& node, Span span) {
    const Span keyword{span.source, span.begin, std::min(span.end, span.begin + 6)};
    note_pause(context, keyword, "offers a choice");
    if (node.options.empty() && !context.diagnostics.has_errors()) {
        context.diagnostics.error(Kind{"empty-choice"}, keyword, "this choice has no options",
                                  "add one, such as: \"Go on\" { }");
    }
    const Builder::Slots slots = context.out.top;
    const Typed taken = is_listed(node) ? context.out.new_slot(context.world.types.list_of(kInt, keyword)) : Typed{};
    const bool meets = std::ranges::any_of(node.options, [](const ast::Option& one) { return !one.met.text.empty(); });
    const Typed met = meets ? context.out.new_slot(kString) : Typed{};
    const Builder::Slots with_taken = context.out.top;
    const Typed picked = context.out.new_slot(kInt);
    // Forks may still change what the options depend on.
    context.out.add(op::Settle{});
    const Word first_option = count_of(context.world.out.options);
    Offers offers = offer_options(context, node, taken);
    offers.met = met;
    const auto [line, line_key] = choice_line(context, node, span);
    const abi::Str words = context.fingerprints.take_words();
    const Typed timeout = node.timeout ? expect(context, node.timeout->condition, kInt) : Typed{};

    std::vector<Word> keys;
    for (std::size_t at = 0; at < node.options.size(); ++at)
        keys.push_back(context.world.out.options[first_option + at].key);
    std::sort(keys.begin(), keys.end());
    const Word key = key_of({reinterpret_cast<const char*>(keys.data()), keys.size() * sizeof(Word)});
    const Word choice_row = count_of(context.world.out.choices);
    context.out.choices.push_back(choice_row);
    context.world.out.choices.push_back({context.out.next_op(), first_option, count_of(keys), line_key});
    context.out.add(op::Choice{.line = line,
                               .picked = context.out.use(picked),
                               .choice = choice_row,
                               .timeout = context.out.use(timeout),
                               .offers = context.out.use(offers.list),
                               .labels = context.out.use(offers.labels),
                               .taken = context.out.use(taken),
                               .met = context.out.use(met),
                               .options = {offers.operands}},
                    key);
    context.out.top = with_taken;
    if (node.version) context.fingerprints.version = version_number(context, *node.version);
    context.fingerprints.begin_choice(words);
    lower_choice_arms(context, node, picked, first_option, offers);
    context.out.top = slots;
    context.fingerprints.end_choice(span);
}

Word version_number(Context& context, const ast::Expr& version) {
    const Typed number = constant_value(context, version, kInt);
    if (!number.wrong() && (number.bits < 1 || number.bits > INT32_MAX)) {
        context.diagnostics.error(Kind{"bad-version"}, version.span, "a version is a whole number from 1 up",
                                  "write `version=2` to make this a new question for old saves");
    }
    return number.wrong() ? 0 : static_cast<Word>(number.bits - 1);
}

}  // namespace ssf::checking
