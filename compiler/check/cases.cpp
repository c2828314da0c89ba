#include "compiler/check/cases.h"

#include <fmt/core.h>

#include "compiler/check/collections.h"
#include "compiler/check/constants.h"
#include "compiler/check/expressions.h"
#include "compiler/check/keys.h"
#include "compiler/check/statements.h"

namespace ssf::checking {
namespace {

struct ConstantOrder {
    bool operator()(const Typed& left, const Typed& right) const {
        return compare_constants(as_item(left), as_item(right)) < 0;
    }
};
using CaseValues = std::map<Typed, Span, ConstantOrder>;

// Returns whether they cover every value of the type.
bool check_cover(Context& context, const ast::Match& node, TypeId type, const CaseValues& seen, Span keyword) {
    World& world = context.world;
    const TypeSymbol* symbol = world.types.symbol(type);
    if (symbol == nullptr || abi::kind_of(type) != Type::enumeration) return type == kBool && seen.size() == 2;
    const Word count = world.types.part_count(type);
    if (seen.size() == count || node.else_body || !symbol->is_whole) return seen.size() == count;
    constexpr std::size_t kMostListed = 3;
    std::string missing;
    for (Word member = 0, listed = 0; member < count && listed < kMostListed; ++member) {
        if (seen.contains({type, Place::constant, member})) continue;
        const abi::TypePart& part = world.out.type_parts[world.out.types[abi::row_of(type)].first_part + member];
        missing += fmt::format("{}`{}.{}`", listed++ > 0 ? ", " : "", world.types.name(type), world.out.str(part.name));
    }
    if (count - seen.size() > kMostListed) missing += fmt::format(" and {} more", count - seen.size() - kMostListed);
    context.diagnostics.error(Kind{"missing-case"}, keyword, fmt::format("this `match` has nothing for {}", missing),
                              "add a block for each, or end with `else { … }`");
    return true;
}

}  // namespace

// match S { A, B { X } else { Y } }  =>  if S == A or S == B { X } else { Y }
void lower_match(Context& context, const ast::Match& node, Span span) {
    Builder& out = context.out;
    const Builder::Slots slots = out.top;
    Typed subject = require_known(context, lower_expression(context, *node.subject), node.subject->span);
    if (!can_compare(context, subject.type, node.subject->span)) subject = {};
    const Word key = key_of("match", source_key(*node.subject));
    CaseValues seen;
    bool all_known = !subject.wrong();
    // Every test comes first, so that no block's locals can take the subject's place.
    std::vector<ir::BlockId> blocks;
    for (const ast::Match::Case& one : node.cases) {
        blocks.push_back(out.new_block());
        for (const ast::Expr& expr : one.values) {
            const Typed value = subject.wrong() ? Typed{} : constant_value(context, expr, subject.type);
            all_known = all_known && !value.wrong();
            if (value.wrong()) continue;
            if (const auto [first, added] = seen.try_emplace(value, expr.span); !added) {
                context.diagnostics
                    .error(Kind{"repeated-key"}, expr.span, "this `match` already has a block for that",
                           "remove one of them")
                    .notes.push_back({first->second, "the first is here"});
            }
            const ir::BlockId next = out.new_block();
            lower_comparison(context, ir::Comparison::equal, subject, value, expr.span, blocks.back(), next);
            out.enter(next);
        }
    }
    const bool covered =
        !all_known || check_cover(context, node, subject.type, seen, {span.source, span.begin, span.begin + 5});
    const bool falls_through = !node.else_body && (!covered || blocks.empty());
    const ir::BlockId end = out.new_block(), otherwise = node.else_body  ? out.new_block()
                                                         : falls_through ? end
                                                                         : blocks.back();
    out.jump(otherwise);
    out.top = slots;
    const Flow before = context.flow;
    Flow after = falls_through ? before : Flow{false, {}};
    const auto lower_arm = [&](ir::BlockId block, const ast::Block& body, Word header) {
        out.enter(block);
        lower_block(context, body, header);
        out.jump(end);
        merge_flow(after, std::exchange(context.flow, before));
    };
    for (std::size_t at = 0; at < blocks.size(); ++at)
        lower_arm(blocks[at], node.cases[at].body, source_key(node.cases[at].values[0], key));
    if (node.else_body) lower_arm(otherwise, *node.else_body, key_of("else", key));
    out.enter(end);
    context.flow = std::move(after);
}

}  // namespace ssf::checking
