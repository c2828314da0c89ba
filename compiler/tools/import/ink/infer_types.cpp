// Ink's variables take any value, and SSF's have one type. Each gets every type that can flow into it.

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "compiler/tools/import/ink/cursor.h"
#include "compiler/tools/import/ink/stages.h"

namespace ssf::import::ink {
namespace {

using Kind = Statement::Kind;
using Form = Expression::Kind;

Shape merged(Shape left, const Shape& right) {
    left.types |= right.types;
    left.untidy = left.untidy || right.untidy;
    if (right.list != Shape::kNoList && right.list != left.list) {
        left.list = left.list == Shape::kNoList ? right.list : Shape::kManyLists;
    }
    return left;
}

Shape list_of(int list) { return {kList, list, true}; }

Shape arithmetic(const Shape& left, const Shape& right) {
    Shape shape = merged(left, right);
    shape.types &= kFloat | kString | kList;
    if ((left.types & (kBool | kInt)) != 0 && (right.types & (kBool | kInt)) != 0) shape.types |= kInt;
    return shape;
}

Shape shape_of_call(const Expression& call) {
    const std::string& name = call.text;
    if (call.function) return call.function->result.shape;
    if (call.list != Shape::kNoList) return list_of(call.list);
    if (name == "SEED_RANDOM") return {};
    if (name == "FLOAT") return {kFloat};
    if (name == "MIN" || name == "MAX" || name == "POW")
        return arithmetic(call.operands[0].shape, call.operands[1].shape);
    if (name == "FLOOR" || name == "CEILING") return arithmetic(call.operands[0].shape, {kInt});
    if (name.starts_with("LIST_") && name != "LIST_VALUE" && name != "LIST_COUNT")
        return list_of(call.operands[0].shape.list);
    return {kInt};
}

bool is_untidy(const Block& pieces) {
    if (pieces.size() != 1 || pieces[0].kind != Kind::text) return true;
    const std::string& words = pieces[0].text;
    return is_blank(words.front()) || is_blank(words.back()) || words.find("  ") != std::string::npos ||
           words.find('\t') != std::string::npos;
}

Shape own_shape(const Expression& value) {
    switch (value.kind) {
        case Form::integer:
        case Form::name:
        case Form::count:
            return {kInt};
        case Form::decimal:
            return {kFloat};
        case Form::boolean:
            return {kBool};
        case Form::string:
            return {kString, Shape::kNoList, is_untidy(value.pieces)};
        case Form::variable:
            return value.variable->shape;
        case Form::target:
            return {kTarget};
        case Form::call:
            return shape_of_call(value);
        case Form::unary:
            return value.text == "not" ? Shape{kBool} : arithmetic(value.operands[0].shape, {kInt});
        case Form::binary:
            if (value.text.find_first_of("+-*/%^") == std::string::npos) return {kBool};
            return arithmetic(value.operands[0].shape, value.operands[1].shape);
        case Form::list:
            break;
    }
    Shape shape = list_of(value.list);
    for (const Item* item : value.items) shape = merged(shape, list_of(item->list));
    return shape;
}

const Shape& update(Expression& value) {
    for (Expression& operand : value.operands) update(operand);
    return value.shape = own_shape(value);
}

class Inference {
public:
    explicit Inference(Story& story) : story_(story) {}

    void run() {
        for (Global& global : story_.globals) add(global.value, global.variable);
        for (Flow& flow : story_.flows) {
            if (flow.is_external && flow.result_used) flow.result.shape.types = kInt;
            collect(flow.body, flow);
        }
        for (const Place* target : story_.targets) {
            if (!target->is_flow || target->flow->is_function) continue;
            const std::vector<Variable*>& parameters = target->flow->parameters;
            for (std::size_t at = 0; at < parameters.size(); ++at)
                copy(story_.passed[parameters.size()][at], parameters[at]);
        }
        settle();
        // What nothing gives a value is an int.
        for (Variable& variable : story_.variables) {
            if (variable.shape.types == kNothing) widen(variable, {kInt});
        }
        settle();
        for (Flow& flow : story_.flows) {
            if (flow.gives_value && flow.result.shape.types == kNothing) widen(flow.result, {kInt});
        }
        settle();
        for (const Variable& variable : story_.variables) report_mixed(variable);
        for (const Flow& flow : story_.flows) report_mixed(flow.result);
    }

private:
    struct Edge {
        Expression* from;
        Variable* to;
        bool pending;
    };

    void watch(Expression& value, std::size_t edge) {
        if (value.variable) readers_[value.variable].push_back(edge);
        if (value.function) readers_[&value.function->result].push_back(edge);
        for (Expression& operand : value.operands) watch(operand, edge);
    }

    void add(Expression& from, Variable* to) {
        watch(from, edges_.size());
        pending_.push_back(edges_.size());
        edges_.push_back({&from, to, true});
    }

    void copy(Variable* from, Variable* to) {
        Expression& read = reads_.emplace_back();
        read.kind = Form::variable;
        read.variable = from;
        add(read, to);
    }

    void collect(Expression& value, Flow& flow) {
        collect(value.pieces, flow);
        for (std::size_t at = 0; at < value.operands.size(); ++at) {
            collect(value.operands[at], flow);
            if (!value.function) continue;
            Variable* parameter = value.function->parameters[at];
            add(value.operands[at], parameter);
            if (parameter->by_reference) copy(parameter, value.operands[at].variable);
        }
    }

    Variable* destination(const Statement& statement, std::size_t at, Flow& flow) {
        if (statement.kind == Kind::assign) return statement.variable;
        if (statement.kind == Kind::give_back) return &flow.result;
        if (statement.place) return statement.place->flow->parameters[at];
        return statement.variable ? story_.passed[statement.values.size()][at] : nullptr;
    }

    void collect(Block& block, Flow& flow) {
        each_statement(block, [&](Statement& statement) {
            each_expression(statement, [&](Expression& value) { collect(value, flow); });
            for (std::size_t at = 0; at < statement.values.size(); ++at)
                add(statement.values[at], destination(statement, at, flow));
            collect(statement.pieces, flow);
            for (Branch& branch : statement.branches) {
                for (Expression& condition : branch.conditions) add(condition, nullptr);
                collect(branch.shown, flow);
            }
        });
    }

    void widen(Variable& variable, const Shape& more) {
        const Shape wider = merged(variable.shape, more);
        if (wider == variable.shape) return;
        variable.shape = wider;
        for (const std::size_t edge : readers_[&variable]) {
            if (!edges_[edge].pending) pending_.push_back(edge);
            edges_[edge].pending = true;
        }
    }

    void settle() {
        for (; !pending_.empty(); pending_.pop_front()) {
            Edge& edge = edges_[pending_.front()];
            edge.pending = false;
            const Shape& shape = update(*edge.from);
            if (edge.to) widen(*edge.to, shape);
        }
    }

    // Numbers and bools mix well, but for a few uses, which are listed where they stand.
    void report_mixed(const Variable& variable) {
        const Types types = variable.shape.types;
        if (std::has_single_bit(types) || types < kString) return;
        const char* kept = types >= kTarget ? "divert targets" : types >= kList ? "lists" : "strings";
        story_.lose(variable.where, fmt::format("mixed types in `{}`: it holds only {} now", variable.name, kept));
    }

    Story& story_;
    std::vector<Edge> edges_;
    std::deque<std::size_t> pending_;
    std::deque<Expression> reads_;
    std::unordered_map<const Variable*, std::vector<std::size_t>> readers_;
};

}  // namespace

void infer_types(Story& story) { Inference(story).run(); }

}  // namespace ssf::import::ink
