#pragma once

// The children of a node, for tools that treat most kinds of node alike.

#include <functional>

#include "compiler/ast/ast.h"
#include "compiler/base/overloaded.h"

namespace ssf::ast {

struct Visitor {
    std::function<void(const Expr&)> expr;
    std::function<void(const Block&)> block;

    void visit(const std::vector<Argument>& arguments) const {
        for (const Argument& argument : arguments) expr(argument.value);
    }
    void visit(const Run& run) const { each(run.speaker, run.arguments); }
    void visit(const Expr& one) const { expr(one); }
    void visit(const Block& one) const { block(one); }
    void visit(const Arm& arm) const { each(arm.condition, arm.body); }
    void visit(const LoopHead& head) const { expr(head.over); }
    void visit(const std::vector<Expr>& all) const {
        for (const Expr& one : all) expr(one);
    }
    // Only what stands around the options.
    void visit(const std::vector<Offering>& layout) const {
        for (const Offering& one : layout) {
            each(one.loop, one.conditions);
            for (const std::vector<Offering>& group : one.groups) visit(group);
        }
    }
    // For std::optional and std::unique_ptr.
    template <class Maybe>
    void visit(const Maybe& maybe) const {
        if (maybe) visit(*maybe);
    }
    template <class... Nodes>
    void each(const Nodes&... nodes) const {
        (visit(nodes), ...);
    }
};

inline void visit_children(const Expr& expr, const Visitor& visitor) {
    std::visit(Overloaded{
                   [](const Invalid&) {},
                   [](const None&) {},
                   [](const Int&) {},
                   [](const Float&) {},
                   [](const Bool&) {},
                   [](const Reference&) {},
                   [&](const String& node) {
                       for (const Hole& hole : node.holes) visitor.expr(hole.value);
                   },
                   [&](const Call& node) { visitor.each(node.arguments); },
                   [&](const Unary& node) { visitor.each(node.operand); },
                   [&](const Binary& node) { visitor.each(node.left, node.right); },
                   [&](const Conditional& node) { visitor.each(node.condition, node.if_true, node.if_false); },
                   [&](const List& node) { visitor.each(node.items); },
                   [&](const Index& node) { visitor.each(node.object, node.index); },
                   [&](const Member& node) { visitor.each(node.object); },
                   [&](const Range& node) { visitor.each(node.first, node.last); },
                   [&](const Contains& node) { visitor.each(node.item, node.collection); },
               },
               expr.node);
}

inline void visit_children(const Statement& statement, const Visitor& visitor) {
    std::visit(Overloaded{
                   [](const Invalid&) {},
                   [&](const Run& node) { visitor.each(node); },
                   [&](const Builtin& node) { visitor.each(node.arguments, node.body, node.else_body); },
                   [&](const Let& node) { visitor.each(node.value); },
                   [&](const Assign& node) { visitor.each(node.place, node.value); },
                   [&](const If& node) {
                       for (const Arm& arm : node.arms) visitor.each(arm);
                       visitor.each(node.else_body);
                   },
                   [&](const While& node) { visitor.each(node.loop); },
                   [&](const For& node) { visitor.each(node.head, node.body); },
                   [&](const Match& node) {
                       visitor.each(node.subject);
                       for (const Match::Case& one : node.cases) visitor.each(one.values, one.body);
                       visitor.each(node.else_body);
                   },
                   [&](const Element& node) { visitor.each(node.arguments, node.needs, node.body); },
                   [&](const Choice& node) {
                       visitor.each(node.line, node.layout);
                       for (const Option& one : node.options) {
                           visitor.each(one.label, one.tag, one.sprite, one.condition, one.needs, one.hover, one.mark,
                                        one.object, one.body);
                       }
                       visitor.each(node.otherwise, node.timeout);
                   },
               },
               statement.node);
}

}  // namespace ssf::ast
