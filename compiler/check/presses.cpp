#include "compiler/check/presses.h"

#include <fmt/format.h>

#include "compiler/ast/walk.h"
#include "compiler/check/collections.h"
#include "compiler/check/expressions.h"
#include "compiler/check/keys.h"
#include "compiler/check/old_names.h"
#include "compiler/check/statements.h"
#include "compiler/check/variables.h"

namespace ssf::checking {
namespace {

using Capture = PendingPress::Capture;

bool is_same_slot(const Typed& a, const Typed& b) {
    return a.place == b.place && a.bits == b.bits && is_scalar(a.type) == is_scalar(b.type);
}

// Every word that may be a local's name, in order.
class NameLister {
public:
    std::vector<std::string_view> names;

    void add(const ast::Path& path) {
        const std::string_view name = path.scope.text.empty() ? path.name.text : path.scope.text;
        if (std::ranges::find(names, name) == names.end()) names.push_back(name);
    }

    void add(const ast::Block& block) {
        for (const ast::Statement& statement : block.statements) {
            if (const auto* run = std::get_if<ast::Run>(&statement.node)) add(run->target);
            if (const auto* assign = std::get_if<ast::Assign>(&statement.node)) add(assign->target);
            const auto* choice = std::get_if<ast::Choice>(&statement.node);
            if (choice != nullptr && choice->line) add(choice->line->target);
            ast::visit_children(statement, visitor_);
        }
    }

    void add(const ast::Expr& expr) {
        if (const auto* reference = std::get_if<ast::Reference>(&expr.node)) add(*reference->path);
        ast::visit_children(expr, visitor_);
    }

private:
    ast::Visitor visitor_{[this](const ast::Expr& one) { add(one); }, [this](const ast::Block& one) { add(one); }};
};

// A number that a `let` has worked out, such as a price, may change in a patch while the control stays the same.
// The loops that it may come from name the control instead.
std::vector<Capture> captures_of(Context& context, const PendingPress& press) {
    NameLister lister;
    if (press.node->body) lister.add(*press.node->body);
    if (press.target != nullptr) lister.add(*press.target);
    std::vector<Capture> captures;
    bool has_let = false;
    for (const std::string_view name : lister.names) {
        const Resolver::Local* local = context.names.peek_local({{}, name, {}, {}});
        if (local == nullptr || (name == "value" && press.value != kWrong)) continue;
        Capture& made = captures.emplace_back(Capture{{name, local->span}, local->sort, local->slot});
        for (const Captured& one : context.captured) {
            if (is_same_slot(one.slot, local->slot)) made.view = one.view;
        }
        const bool is_let = local->sort == Resolver::Sort::let;
        has_let = has_let || (is_let && made.view == kNone);
        made.names_control = !made.slot.wrong() && made.view == kNone &&
                             !context.world.types.holds_text(made.slot.type) && !(is_let && is_number(made.slot.type));
    }
    for (const LoopVariable& loop : has_let ? context.screen->loops : std::vector<LoopVariable>()) {
        const auto is_it = [&](const Capture& one) { return is_same_slot(one.slot, loop.slot); };
        if (!loop.slot.wrong() && !context.world.types.holds_text(loop.slot.type) &&
            std::ranges::none_of(captures, is_it))
            captures.push_back({{}, Resolver::Sort::loop_variable, loop.slot, kNone, true});
    }
    // As declared, which no edit of the block changes.
    std::ranges::stable_sort(captures, {}, [](const Capture& one) {
        return std::tuple(!one.names_control, is_scalar(one.slot.type), one.slot.bits);
    });
    return captures;
}

// Whether a toggle, slider or field can put its value there by itself.
bool is_plain_variable(Context& context, const ast::Expr& expr) {
    const auto* reference = std::get_if<ast::Reference>(&expr.node);
    if (reference == nullptr || !context.names.is_value(use_of(*reference->path))) return false;
    const Resolver::Local* local = context.names.peek_local(use_of(*reference->path));
    if (local != nullptr)
        return std::ranges::any_of(context.captured,
                                   [&](const Captured& one) { return is_same_slot(one.slot, local->slot); });
    Word persistent = kNone;
    return context.names.named_value(use_of(*reference->path), persistent).place == Place::variable;
}

class PressLowerer {
public:
    PressLowerer(World& world, ScreenDraft& draft)
        : draft_(draft),
          facts_(world.screens[draft.row]),
          context_(world, *facts_.symbol->scope, facts_.presses),
          out_(context_.out) {
        context_.routine = facts_.symbol;
        context_.screen = &draft;
        context_.making = Context::Making::presses;
        out_.line = facts_.symbol->span.line();
    }

    // The controls' blocks  =>  picked = a choice that never pauses; if picked == 0 { … } else if picked == 1 { … }
    void lower() {
        declare_parameters();
        const Typed picked = out_.new_slot(kInt);
        const Span name = facts_.symbol->span, nothing{name.source, name.begin, name.begin};
        context_.fingerprints.begin_statement(nothing);
        add_choice(picked);
        context_.fingerprints.begin_choice(0);
        const ir::BlockId end = out_.new_block();
        for (Word at = 0; at < draft_.presses.size(); ++at) {
            const ir::BlockId taken = out_.new_block(), next = out_.new_block();
            out_.branch(ir::Comparison::equal, picked, int_constant(at), taken, next);
            out_.enter(taken);
            lower_arm(draft_.presses[at], facts_.first_option + at);
            out_.jump(end);
            out_.enter(next);
        }
        out_.jump(end);
        out_.enter(end);
        context_.fingerprints.end_choice(nothing);
        context_.fingerprints.end_statement(nothing);
        finish_action(context_);
    }

private:
    void declare_parameters() {
        const std::array types = {kInt, context_.world.types.list_of(kInt, {}), kInt, kFloat, kString};
        constexpr std::array kNames = {"press instance", "press captured", "press whole", "press real", "press typed"};
        for (std::size_t at = 0; at < types.size(); ++at)
            out_.add_parameter(kNames[at], given_[at] = out_.new_slot(types[at]));
        draft_.instance = given_[op::Control::instance];
    }

    void add_choice(const Typed& picked) {
        World& world = context_.world;
        facts_.first_option = count_of(world.out.options);
        std::vector<abi::Operand> options;
        for (const PendingPress& press : draft_.presses) {
            std::vector<abi::TypePart> parts;
            for (const Capture& one : press.captures) {
                if (one.names_control) parts.push_back({0, one.slot.type, 0});
            }
            const ast::Element& node = *press.node;
            const Word key = unique_key(context_, node.arguments.empty() ? 1 : source_key(node.arguments[0].value));
            world.out.options.push_back({key, node.name.span.line(), kNone, 0, press.words, 0, 0, 0,
                                         parts.empty() ? kWrong : world.types.record("", parts, node.name.span)});
            op::append_operands(op::Option{.offered = out_.use(bool_constant(true)),
                                           .label = out_.use({kText, Place::constant, press.words})},
                                options);
        }
        const Word row = count_of(world.out.choices);
        out_.choices.push_back(row);
        world.out.choices.push_back({out_.next_op(), facts_.first_option, count_of(draft_.presses), 0});
        out_.add(op::Choice{.line = {}, .picked = out_.use(picked), .choice = row, .options = {options}},
                 key_of(facts_.symbol->name));
    }

    void take_captures(const PendingPress& press) {
        for (std::size_t at = 0; at < press.captures.size(); ++at) {
            const Capture& one = press.captures[at];
            Typed slot = item_at(context_, given_[op::Control::captured], int_constant(static_cast<std::int64_t>(at)),
                                 one.slot.type);
            slot.carrier = one.slot.carrier;
            if (one.name.text.empty()) continue;
            out_.add_local(one.name.text, slot, {},
                           one.names_control && one.sort == Resolver::Sort::loop_variable ? abi::Local::loop_value
                                                                                          : abi::Local::named);
            context_.names.declare_local(one.name, slot, one.sort);
            context_.captured.push_back({slot, one.view});
        }
    }

    void take_value(const PendingPress& press) {
        Typed value = given_[press.value == kString  ? op::Control::typed
                             : press.value == kFloat ? op::Control::real
                                                     : op::Control::whole];
        value.type = press.value;
        const Typed slot = out_.new_slot(press.value);
        out_.move(slot, value);
        out_.add_local("value", slot, {});
        if (press.target != nullptr) {
            context_.fingerprints.begin_statement(press.target->span);
            Word written = kNone;
            const Typed target =
                writable(context_, use_of(*std::get<ast::Reference>(press.target->node).path), false, written);
            if (!target.wrong()) out_.move(target, slot);
            wrote(context_, written);
            context_.fingerprints.end_statement(press.target->span);
        }
        context_.names.declare_local(
            {"value", {press.node->name.span.source, press.node->name.span.end, press.node->name.span.end}}, slot,
            Resolver::Sort::let);
    }

    void lower_arm(const PendingPress& press, Word option) {
        const ast::Element& node = *press.node;
        // Its properties are left out, so that no restyling moves a save.
        const std::uint32_t start = node.body ? node.body->span.begin : node.name.span.end;
        context_.fingerprints.begin_arm({node.name.span.source, start, start}, press.words);
        const Builder::Slots slots = out_.top;
        const std::size_t outer_locals = context_.names.open_block(), first_edge = context_.summary.edges.size();
        out_.line = node.name.span.line();
        context_.recent = 0;
        take_captures(press);
        if (press.value != kWrong) take_value(press);
        if (node.body) lower_block(context_, *node.body, context_.world.out.options[option].key);
        facts_.controls.push_back({node.name.span, context_.recent, first_edge, context_.summary.edges.size()});
        context_.flow = {};
        context_.captured.clear();
        context_.names.close_block(outer_locals);
        out_.top = slots;
        context_.fingerprints.end_arm(&context_.world.out.options[option]);
    }

    ScreenDraft& draft_;
    ScreenFacts& facts_;
    Context context_;
    Builder& out_;
    std::array<Typed, op::Control::argument_count> given_;
};

}  // namespace

void add_control(Context& context, PendingPress press) {
    World& world = context.world;
    Builder& out = context.out;
    ScreenFacts& facts = world.screens[context.screen->row];
    if (facts.presses == kNone) {
        facts.presses =
            world.add_action(fmt::format("{} presses", facts.symbol->name), context.scope, facts.symbol->span, "");
        world.out.actions[facts.presses].was = derived_old_names(world, facts.symbol->was, "", " presses");
        world.out.actions[facts.presses].presses = 1;
        add_edge(context, Edge::How::later, facts.presses, press.node->name.span);
    }
    if (press.target != nullptr && (press.value == kWrong || !is_plain_variable(context, *press.target))) {
        if (!press.node->body && press.value != kWrong) {
            context.diagnostics.error(
                Kind{"assigns-constant"}, press.target->span,
                fmt::format("this is no variable, so the `{}` cannot change it", press.node->name.text),
                "name a `var`; or add a block, in which `value` is what the player gave");
        }
        press.target = nullptr;
    }
    press.captures = captures_of(context, press);
    const Typed enabled = press.node->needs ? expect(context, *press.node->needs, kBool) : bool_constant(true);
    const Typed instance = out.new_slot(kInt);
    out.add(op::Instance{out.use(instance)});
    // Its items are of any types, which only the press knows.
    Typed captured{world.types.list_of(kInt, {}), Place::constant};
    if (!press.captures.empty()) {
        std::vector<abi::Operand> items;
        for (const Capture& one : press.captures) items.push_back(out.use(one.slot));
        out.add(op::Build{.result = out.use(captured = out.new_slot(captured.type)), .items = {items}});
    }
    const std::vector<abi::Operand> arguments =
        out.use_all(std::array{instance, captured, int_constant(0), float_constant(0), string_constant("")});
    out.add(op::Control{.option = out.use(int_constant(count_of(context.screen->presses))),
                        .enabled = out.use(enabled),
                        .presses = facts.presses,
                        .arguments = {arguments}});
    context.screen->presses.push_back(std::move(press));
}

void lower_presses(World& world, ScreenDraft& draft) { PressLowerer(world, draft).lower(); }

Word view_written(Context& context, const Typed& local, const Use& use) {
    const auto found =
        std::ranges::find_if(context.captured, [&](const Captured& one) { return is_same_slot(one.slot, local); });
    if (found == context.captured.end()) return kNone;
    if (found->view != kNone) {
        note_effect(context, Effect::steers, use.name_span, "writes", use.name);
        return context.making == Context::Making::presses ? found->view : kNone;
    }
    context.diagnostics.error(
        Kind{"assigns-constant"}, use.name_span,
        fmt::format("`{}` is worked out anew each time the screen is, so a press cannot change it", use.name),
        "for the screen to remember it, declare it there with `var`");
    return kNone;
}

void keep_view(Context& context, Word variable) {
    const abi::Variable& row = context.world.out.variables[variable];
    const Typed& local = std::ranges::find(context.captured, variable, &Captured::view)->slot;
    Builder& out = context.out;
    out.add(op::Put{.whole = out.use({row.type, Place::variable, row.slot}),
                    .key = out.use(context.screen->instance),
                    .value = out.use(local)});
}

void dismiss(Context& context, const Typed& result, Span span) {
    note_effect(context, Effect::returns, span, "returns");
    context.out.add(
        op::Dismiss{.instance = context.out.use(context.screen->instance), .result = context.out.use(result)});
}

}  // namespace ssf::checking
