// Blocks, assignments and control flow.

#include <algorithm>

#include "compiler/base/overloaded.h"
#include "compiler/check/lowering.h"
#include "runtime/value/hash.h"

namespace ssf::checking {

void Lowering::block(const ast::Block& block, Word header) {
    const Builder::Slots slots = out_.top;
    const std::size_t declared = declared_.size();
    const Word outer_key = out_.block_key;
    const std::uint32_t outer_line = out_.line;
    out_.block_key = unique_key(key_of("block", std::uint64_t{header} << 32U | outer_key));
    ++depth_;
    bool warned = !flow_.reachable;
    for (const ast::Statement& one : block.statements) {
        if (!flow_.reachable && !warned && !std::holds_alternative<ast::Invalid>(one.node)) {
            world_.diagnostics.warning(Kind{"unreachable-code"}, one.span, "this is never reached",
                                       "the story has always left by now; move this up, or remove it");
            warned = true;
        }
        statement(one);
    }
    --depth_;
    for (; declared_.size() > declared; declared_.pop_back()) {
        const auto found = locals_.find(declared_.back());
        found->second.pop_back();
        if (found->second.empty()) locals_.erase(found);
    }
    out_.top = slots;
    out_.block_key = outer_key;
    out_.line = outer_line;
}

void Lowering::statement(const ast::Statement& statement) {
    const Span span = statement.span;
    const Builder::Slots slots = out_.top;
    // Statements come in order and most follow on the next line, which saves a search.
    const Source& source = *span.source;
    const std::uint32_t next = out_.line + 1;
    const bool on_next =
        next < source.line_count() && span.begin >= source.line_start(next) && span.begin < source.line_start(next + 1);
    out_.line = on_next ? next : span.line();
    draw_context_ = span.begin;
    std::visit(Overloaded{
                   [](const ast::Invalid&) {},
                   [&](const ast::Run& node) { run(node, span); },
                   [&](const ast::Builtin& node) { builtin(node, span); },
                   [&](const ast::Let& node) { let(node); },
                   [&](const ast::Assign& node) { assign(node, span); },
                   [&](const ast::If& node) { if_chain(node); },
                   [&](const ast::While& node) { while_loop(*node.loop); },
                   [&](const ast::Choice& node) { choice(node, span); },
               },
               statement.node);
    if (!std::holds_alternative<ast::Let>(statement.node)) out_.top = slots;
}

Typed Lowering::right_side(const ast::Expr& expr, FullType hint) {
    const auto* call = std::get_if<ast::Call>(&expr.node);
    return call != nullptr ? call_func(*call, expr.span, true) : expression(expr, hint);
}

void Lowering::let(const ast::Let& node) {
    const Builder::Slots slots = out_.top;
    const FullType declared = world_.type(node.type);
    const Typed value = node.value ? convert(right_side(*node.value, declared), declared, node.value->span) : Typed{};
    out_.top = slots;
    const Typed slot = out_.new_slot(node.type.text.empty() ? value.type : declared);
    if (value.place != Place::local || value.bits != slot.bits) out_.move_last(slot, value, slots);
    declare_local(node.name, slot, false);
}

Typed Lowering::writable(const Use& use, bool also_read, Word& persistent) {
    Typed target = named_value(use, persistent);
    if (target.constant()) {
        world_.error(Kind{"assigns-constant"}, use.name_span,
                     fmt::format("`{}` is a constant, so it cannot change", use.spelling()),
                     "declare it with `var` instead");
        return {};
    }
    if (target.place == Place::variable) does(Effect::writes, use.name_span, "writes", use.spelling());
    if (also_read && persistent != kNone) out_.op(abi::OpKind::recall, {row(persistent)});
    return target;
}

void Lowering::wrote(Word persistent) {
    if (persistent != kNone) out_.op(abi::OpKind::remember, {row(persistent)});
}

void Lowering::assign(const ast::Assign& node, Span span) {
    const Builder::Slots slots = out_.top;
    Word persistent = kNone;
    const Typed target = writable(use_of(node.target), node.op.has_value(), persistent);
    if (!node.value) return;
    Typed value = right_side(*node.value, target.type);
    if (target.wrong()) return;
    if (node.op == ast::BinaryOp::add && target.type == kString && value.type == kString) {
        out_.op(abi::OpKind::append, {target, value});
    } else {
        if (node.op) value = arithmetic(*node.op, target, std::move(value), span);
        out_.move_last(target, convert(std::move(value), target.type, node.value->span), slots);
    }
    wrote(persistent);
}

void Lowering::merge(Flow& into, const Flow& other) {
    if (!other.reachable) return;
    if (!into.reachable) into.gotos.clear();
    into.reachable = true;
    // More would only make a long action quadratic, to catch a mistake that the first few already show.
    constexpr std::size_t kMostGotos = 16;
    for (Scope* scene : other.gotos) {
        const bool known = std::find(into.gotos.begin(), into.gotos.end(), scene) != into.gotos.end();
        if (!known && into.gotos.size() < kMostGotos) into.gotos.push_back(scene);
    }
}

void Lowering::if_chain(const ast::If& node) {
    const Flow before = flow_;
    Flow after{false, {}};
    const ir::BlockId end = out_.new_block();
    const Builder::Slots slots = out_.top;
    Word header = 0;
    for (const ast::Arm& arm : node.arms) {
        const ir::BlockId body = out_.new_block();
        const ir::BlockId next = out_.new_block();
        if (arm.condition.span.source != nullptr) out_.line = arm.condition.span.line();
        draw_context_ = arm.condition.span.begin;
        test(arm.condition, body, next);
        out_.top = slots;
        out_.enter(body);
        header = source_key(arm.condition);
        block(arm.body, header);
        out_.jump(end);
        merge(after, std::exchange(flow_, before));
        out_.enter(next);
    }
    if (node.else_body) block(*node.else_body, key_of("else", header));
    out_.jump(end);
    out_.enter(end);
    merge(flow_, after);
}

void Lowering::two_ways(const ast::Builtin& builtin, ir::BlockId if_true, ir::BlockId if_false) {
    Word header = 0;
    for (const ast::Argument& argument : builtin.arguments) header = source_key(argument.value, header);
    const Flow before = flow_;
    const ir::BlockId end = out_.new_block();
    out_.enter(if_true);
    if (builtin.body) block(*builtin.body, header);
    out_.jump(end);
    const Flow after = std::exchange(flow_, before);
    out_.enter(if_false);
    if (builtin.else_body) block(*builtin.else_body, key_of("else", header));
    out_.jump(end);
    out_.enter(end);
    merge(flow_, after);
}

void Lowering::while_loop(const ast::Arm& loop) {
    const ir::BlockId head = out_.new_block();
    const ir::BlockId body = out_.new_block();
    const ir::BlockId exit = out_.new_block();
    const Builder::Slots slots = out_.top;
    out_.jump(head);
    out_.enter(head);
    const bool endless = test(loop.condition, body, exit).value_or(false);
    out_.top = slots;
    loops_.push_back({exit, withs_.size(), endless ? Flow{false, {}} : flow_});
    out_.enter(body);
    block(loop.body, key_of("while", source_key(loop.condition)));
    out_.repeat(head);
    out_.enter(exit);
    if (!endless) merge(loops_.back().after, flow_);
    flow_ = std::move(loops_.back().after);
    loops_.pop_back();
}

void Lowering::break_loop(Span span) {
    if (loops_.empty()) {
        world_.error(Kind{"break-outside-loop"}, span, "there is no `while` here for `break` to leave",
                     parent_ != nullptr ? "a task cannot leave a loop that it was started in; `return` ends the task"
                                        : "`return` leaves the action");
        return;
    }
    end_withs(loops_.back().withs);
    out_.jump(loops_.back().exit);
    out_.enter(out_.new_block());
    merge(loops_.back().after, flow_);
    flow_.reachable = false;
}

void Lowering::leaves() {
    out_.leave();
    flow_ = {false, {}};
}

}  // namespace ssf::checking
