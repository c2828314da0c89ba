#include "compiler/check/options.h"

#include <fmt/core.h>

#include "compiler/check/choices.h"
#include "compiler/check/collections.h"
#include "compiler/check/expressions.h"
#include "compiler/check/keys.h"
#include "compiler/check/maps.h"
#include "compiler/check/prose.h"
#include "compiler/check/variables.h"

namespace ssf::checking {
namespace {

std::vector<Typed> slots_of(std::span<const LoopVariable> variables, bool only_naming) {
    std::vector<Typed> slots;
    for (const LoopVariable& one : variables) {
        if (one.names_turn || !only_naming) slots.push_back(one.slot);
    }
    return slots;
}

class OptionLister {
public:
    OptionLister(Context& context, const ast::Choice& node) : context_(context), out_(context.out), node_(node) {}

    Offers list(const Typed& taken) {
        const std::uint32_t line = out_.line;
        if (!taken.wrong()) {
            Types& types = context_.world.types;
            offers_.taken = taken;
            out_.move(offers_.list = out_.new_slot(taken.type), {taken.type, Place::constant});
            const TypeId texts = types.list_of(kText, {});
            out_.move(offers_.labels = out_.new_slot(texts), {texts, Place::constant});
        }
        offer_all(node_.layout, true);
        out_.line = line;
        return std::move(offers_);
    }

private:
    void offer_all(const std::vector<ast::Offering>& layout, bool always) {
        for (const ast::Offering& one : layout) {
            if (one.groups.empty()) {
                offer(node_.options[offers_.options.size()], always);
            } else if (one.loop) {
                offer_each(one);
            } else {
                offer_if(one, always);
            }
        }
    }

    void offer_each(const ast::Offering& group) {
        if (group.loop->over.span.source != nullptr) out_.line = group.loop->over.span.line();
        const Word outer_key =
            std::exchange(loops_key_, key_of("in", std::uint64_t{loops_key_} << 32U | loop_key(*group.loop)));
        each_turn(context_, *group.loop, [&](std::span<const LoopVariable> variables) {
            variables_.insert(variables_.end(), variables.begin(), variables.end());
            offer_all(group.groups[0], false);
            variables_.resize(variables_.size() - variables.size());
        });
        loops_key_ = outer_key;
    }

    void offer_if(const ast::Offering& group, bool always) {
        const ir::BlockId end = out_.new_block();
        const bool was_sure = offers_.is_sure;
        bool each_sure = group.groups.size() > group.conditions.size();
        for (std::size_t at = 0; at < group.groups.size(); ++at) {
            const ir::BlockId taken = out_.new_block(), next = out_.new_block();
            if (at < group.conditions.size()) {
                if (group.conditions[at].span.source != nullptr) out_.line = group.conditions[at].span.line();
                lower_test(context_, group.conditions[at], taken, next);
            } else {
                out_.jump(taken);
            }
            out_.enter(taken);
            offers_.is_sure = false;
            offer_all(group.groups[at], always);
            each_sure = each_sure && offers_.is_sure;
            out_.jump(end);
            out_.enter(next);
        }
        offers_.is_sure = was_sure || each_sure;
        out_.jump(end);
        out_.enter(end);
    }

    Offers::Option describe(const ast::Option& option) {
        Offers::Option made{variables_};
        std::stable_partition(made.variables.begin(), made.variables.end(),
                              [](const LoopVariable& one) { return one.names_turn; });
        if (variables_.empty()) return made;
        Types& types = context_.world.types;
        std::vector<abi::TypePart> parts;
        for (const Typed& slot : slots_of(made.variables, true)) parts.push_back({0, slot.type, 0});
        made.values = types.record("", parts, option.label.span);
        if (!option.once || option.tag || made.values == kWrong) return made;
        const TypeId set = types.collection(Type::set, {&made.values, 1}, option.label.span);
        if (set != kWrong) made.used = hidden_variable(context_, "once", loops_key_, {set, Place::constant});
        return made;
    }

    abi::Option row_of(const ast::Option& option, TypeId values) {
        World& world = context_.world;
        const Word text_key = source_key(option.label), twin = twins_[text_key]++;
        const Word key = twin == 0 ? text_key : source_key(option.label, twin);
        abi::Option row{
            key,   option.label.span.source != nullptr ? option.label.span.line() : out_.line, kNone, 0, 0, 0, 0, 0,
            values};
        if (option.version) row.version = version_number(context_, *option.version);
        if (const auto name = option.tag ? constant_string(context_, *option.tag) : std::nullopt) {
            Tag& tag = world.tag(*name, option.tag->span);
            tag.is_set = true;
            row.mark = tag.slot;
        } else if (option.once && variables_.empty()) {
            const std::string mark = fmt::format("{} {:08x}", world.out.str(world.out.actions[context_.action].name),
                                                 unique_key(context_, key));
            row.mark = world.add_variable(abi::Variable::once, mark, context_.scope, bool_constant(false));
        }
        if (const auto name = option.sprite ? constant_string(context_, *option.sprite) : std::nullopt) {
            row.sprite = world.intern(*name);
            world.index.note_sprite(*option.sprite);
            world.sprites.used.emplace_back(*name, option.sprite->span);
        }
        if (option.hover) row.hover = world.intern(constant_value(context_, *option.hover, kImage).chars);
        if (option.mark) row.unmarked = constant_value(context_, *option.mark, kBool).bits == 0 ? 1 : 0;
        if ((option.hover || (option.mark && !option.object)) && !option.sprite) {
            world.diagnostics.error(Kind{"missing-argument"}, (option.hover ? option.hover : option.mark)->span,
                                    "this is for an option that is a sprite", "add `sprite=\"name\"`");
        }
        note_walk(context_, option, row);
        return row;
    }

    // Goes to `after` unless the option applies.
    void test(const ast::Option& option, const Offers::Option& own, const abi::Option& row, ir::BlockId after) {
        const auto unless = [&](const Typed& used) {
            const ir::BlockId unused = out_.new_block();
            out_.branch(ir::Comparison::equal, used, bool_constant(false), unused, after);
            out_.enter(unused);
        };
        if (option.once && row.mark != kNone) unless({kBool, Place::variable, row.mark});
        if (!own.used.wrong()) {
            const Typed values = build(context_, own.values, slots_of(own.variables, true), option.label.span);
            unless(apply(context_, op::Func::contains, kBool, {own.used, values}));
        }
        if (row.object != 0) {
            const Typed reached = out_.new_slot(kBool),
                        object = string_constant(std::string(context_.world.out.str(row.object)));
            out_.add(op::Reach{.result = out_.use(reached), .object = out_.use(object)});
            const ir::BlockId in_reach = out_.new_block();
            out_.branch(ir::Comparison::equal, reached, bool_constant(false), after, in_reach);
            out_.enter(in_reach);
        }
        if (!option.condition) return;
        const ir::BlockId applies = out_.new_block();
        lower_test(context_, *option.condition, applies, after);
        out_.enter(applies);
    }

    void offer(const ast::Option& option, bool always) {
        const Word index = count_of(offers_.options);
        const Offers::Option& own = offers_.options.emplace_back(describe(option));
        const abi::Option row = context_.world.out.options.emplace_back(row_of(option, own.values));
        out_.line = row.line;
        context_.draw_context = option.label.span.begin;
        const bool tested = option.once || option.condition || option.object, sure = always && !tested && !option.needs;
        offers_.is_sure = offers_.is_sure || sure;
        const Typed offered = sure ? bool_constant(true) : out_.new_slot(kBool);
        const ir::BlockId after = tested ? out_.new_block() : ir::BlockId{};
        const Word number = count_of(context_.world.out.options) - 1;
        if (tested) {
            out_.move(offered, bool_constant(false));
            out_.option = number;
            test(option, own, row, after);
            if (offers_.list.wrong()) out_.note_offered();
            out_.option = kNone;
            out_.move(offered, bool_constant(true));
        }
        // After the condition, which may be what keeps the label's `${}` from failing.
        const Typed label = lower_shown(context_, option.label, ir::Message::Role::option);
        context_.world.out.options.back().words = context_.fingerprints.take_words();
        if (!offers_.list.wrong()) {
            const Unvarying unvarying(context_, "a condition");
            out_.option = number;
            const Typed enabled = option.needs ? expect(context_, *option.needs, kBool) : bool_constant(true);
            out_.option = kNone;
            out_.add(op::Offer{.offers = out_.use(offers_.list),
                               .labels = out_.use(offers_.labels),
                               .option = out_.use(int_constant(index)),
                               .enabled = out_.use(enabled),
                               .label = out_.use(label),
                               .values = {out_.use_all(slots_of(own.variables, false))}});
        }
        if (tested) {
            out_.jump(after);
            out_.enter(after);
        }
        op::append_operands(op::Option{.offered = out_.use(offered), .label = out_.use(label)}, offers_.operands);
    }

    Context& context_;
    Builder& out_;
    const ast::Choice& node_;
    Offers offers_;
    std::vector<LoopVariable> variables_;  // Of the loops around the option at hand.
    Word loops_key_ = 0;
    std::unordered_map<Word, Word> twins_;
};

}  // namespace

bool is_listed(const ast::Choice& node) {
    return std::ranges::any_of(node.layout, [](const ast::Offering& one) { return !one.groups.empty(); }) ||
           std::ranges::any_of(node.options, [](const ast::Option& one) { return one.needs != nullptr; });
}

Offers offer_options(Context& context, const ast::Choice& node, const Typed& taken) {
    return OptionLister(context, node).list(taken);
}

void take_option(Context& context, const Offers& offers, Word option) {
    const Offers::Option& own = offers.options[option];
    std::vector<LoopVariable> variables = own.variables;
    for (std::size_t at = 0; at < variables.size(); ++at) {
        LoopVariable& one = variables[at];
        const Word carrier = one.slot.carrier;
        one.slot = item_at(context, offers.taken, int_constant(static_cast<std::int64_t>(at)), one.slot.type);
        one.slot.carrier = carrier;
        // An inner loop may use an outer one's name again.
        const auto hides = [&](const LoopVariable& other) {
            return other.name.text == one.name.text && other.name.span.begin > one.name.span.begin;
        };
        if (std::ranges::none_of(variables, hides)) declare_loop_variable(context, one);
    }
    if (!own.used.wrong())
        change(context, own.used, build(context, own.values, slots_of(variables, true), {}), true, {});
}

}  // namespace ssf::checking
