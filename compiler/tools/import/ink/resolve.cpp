#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "compiler/base/counted.h"
#include "compiler/tools/import/ink/effects.h"
#include "compiler/tools/import/ink/scopes.h"
#include "compiler/tools/import/ink/stages.h"

namespace ssf::import::ink {
namespace {

using Kind = Statement::Kind;
using Form = Expression::Kind;
class Resolver {
public:
    explicit Resolver(Story& story) : story_(story), scopes_(story), flow_(&story.flows.front()) {}

    void run() {
        for (Global& global : story_.globals) {
            where_ = global.variable->where;
            resolve(global.value);
            require_constant(global.value, *global.variable);
        }
        for (Flow& flow : story_.flows) {
            flow_ = &flow;
            resolve(flow.body, true);
        }
        settle_values();
    }

private:
    [[noreturn]] void refuse(const std::string& cause) const { story_.refuse(where_, cause); }

    Place& place_named(const std::string& path) {
        Place* found = scopes_.place(*flow_, path);
        if (!found) refuse(fmt::format("nothing is named `{}`", path));
        return *found;
    }

    void require_constant(const Expression& value, const Variable& owner) const {
        const bool may_be_named =
            owner.kind == Variable::Kind::global && value.variable && value.variable->kind == Variable::Kind::constant;
        const bool varies =
            value.kind == Form::call || value.kind == Form::count || value.kind == Form::binary ||
            (value.variable && !may_be_named) ||
            std::ranges::any_of(value.pieces, [](const Statement& one) { return one.kind != Kind::text; });
        if (varies) refuse("a first value must be written out, or for a VAR be a CONST");
        for (const Expression& operand : value.operands) require_constant(operand, owner);
    }

    void require_arguments(const std::string& name, std::size_t wanted, std::size_t given) const {
        if (wanted != given) refuse(fmt::format("`{}` takes {}, not {}", name, counted(wanted, "argument"), given));
    }

    void resolve_name(Expression& value) {
        if (value.variable = scopes_.variable(*flow_, value.text); value.variable) {
            value.kind = Form::variable;
            value.variable->mentioned = true;
        } else if (const Item* item = scopes_.item(where_, value.text)) {
            value.kind = Form::list;
            value.items = {item};
        } else {
            value.kind = Form::count;
            value.place = &place_named(value.text);
            value.place->counted = true;
        }
    }

    void bind_call(Expression& call, Flow& function, bool is_used) {
        if (!function.is_function) refuse(fmt::format("`{}` is not a function", call.text));
        require_arguments(call.text, function.parameters.size(), call.operands.size());
        call.function = &function;
        function.result_used = function.result_used || is_used;
        for (std::size_t at = 0; at < call.operands.size(); ++at) {
            const Variable* given = call.operands[at].variable;
            if (function.parameters[at]->by_reference &&
                (call.operands[at].kind != Form::variable || given->kind == Variable::Kind::constant)) {
                refuse(fmt::format("`ref {}` needs a variable", function.parameters[at]->name));
            }
        }
    }

    void resolve_call(Expression& call, bool is_used) {
        const std::optional<std::size_t> arguments = arguments_of_builtin(call.text);
        const bool times = call.text == "TURNS_SINCE";
        story_.counts_turns = story_.counts_turns || times || call.text == "TURNS";
        story_.counts_choices = story_.counts_choices || call.text == "CHOICE_COUNT";
        if (arguments) require_arguments(call.text, *arguments, call.operands.size());
        if (times || call.text == "READ_COUNT") {
            if (call.operands[0].kind == Form::target) {
                call.place = &place_named(call.operands[0].text);
                (times ? call.place->timed : call.place->counted) = true;
                call.operands.clear();
            } else {
                (times ? times_values_ : counts_values_) = true;
            }
        }
        for (Expression& operand : call.operands) resolve(operand);
        if (arguments) return;
        if (const int list = scopes_.list(call.text); list != Shape::kNoList) {
            if (!call.operands.empty()) require_arguments(call.text, 1, call.operands.size());
            call.list = list;
        } else if (scopes_.variable(*flow_, call.text)) {
            calls_of_values_.emplace_back(&call, where_);
        } else {
            bind_call(call, *place_named(call.text).flow, is_used);
        }
    }

    void resolve(Expression& value, bool is_used = true) {
        if (value.kind == Form::name) return resolve_name(value);
        if (value.kind == Form::call) return resolve_call(value, is_used);
        if (value.kind == Form::target) {
            value.place = &place_named(value.text);
            if (!value.place->is_value) story_.targets.push_back(value.place);
            value.place->is_value = value.place->diverted_to = true;
        } else if (value.kind == Form::list) {
            for (const Expression& name : value.operands) {
                value.items.push_back(scopes_.item(where_, name.text));
                if (!value.items.back()) refuse(fmt::format("no list has an item `{}`", name.text));
            }
            value.operands.clear();
        }
        for (Expression& operand : value.operands) resolve(operand);
        resolve_words(value.pieces);
    }

    void resolve_words(Block& words) {
        each_statement(words, [&](const Statement& piece) {
            const bool moves = piece.kind >= Kind::give_back && piece.kind <= Kind::run_out;
            if (moves || piece.kind == Kind::choices || piece.declares)
                refuse("only text can stand in a string, a tag or an option");
        });
        resolve(words, false);
    }

    void resolve_divert(Statement& divert) {
        if (flow_->is_function) refuse("a function cannot divert");
        if (divert.text.empty()) return;
        if (divert.text == "END" || divert.text == "DONE") {
            divert.kind = divert.text == "END" ? Kind::end : Kind::done;
            return;
        }
        if (divert.variable = scopes_.variable(*flow_, divert.text); divert.variable) {
            divert.variable->shape.types |= kTarget;
            diverts_to_values_.emplace_back(flow_, where_);
            passed(divert.values.size());
            return;
        }
        Place& named = place_named(divert.text);
        Place& place = named.opens ? *named.opens : named;
        Flow& flow = *place.flow;
        if (flow.is_function) refuse(fmt::format("`{}` is a function, so it can only be called", divert.text));
        require_arguments(divert.text, place.is_flow ? flow.parameters.size() : 0, divert.values.size());
        divert.place = &place;
        place.diverted_to = true;
        if (divert.kind != Kind::tunnel || !place.is_flow) flow.only_tunnelled = false;
        for (Flow* outer : {&flow, flow.knot}) {
            if (outer && (&place == &outer->place) == lies_in(*flow_, *outer)) outer->entered_oddly = true;
        }
    }

    void passed(std::size_t count) {
        std::vector<Variable*>& slots = story_.passed[count];
        while (slots.size() < count) {
            slots.push_back(&story_.variables.emplace_back());
            slots.back()->name = "divert_argument";
            slots.back()->where = where_;
        }
    }

    void resolve(Block& block, bool is_outermost) {
        for (Statement& statement : block) {
            where_ = statement.where;
            for (Expression& value : statement.values) resolve(value, statement.kind != Kind::evaluate);
            resolve_words(statement.pieces);
            if (statement.kind == Kind::assign) {
                Variable* variable = statement.variable = scopes_.variable(*flow_, statement.text);
                if (!variable || variable->kind == Variable::Kind::constant)
                    refuse(fmt::format("`{}` is not a variable", statement.text));
                statement.declares = statement.declares && is_outermost && flow_->is_function && !variable->mentioned;
                variable->mentioned = true;
            }
            if (statement.kind >= Kind::divert && statement.kind <= Kind::leave_tunnel) resolve_divert(statement);
            if (statement.kind == Kind::give_back && !flow_->is_function) refuse("only a function can return");
            if (statement.kind == Kind::choices && flow_->is_function) refuse("a function cannot have choices");
            for (Branch& branch : statement.branches) {
                if (branch.where.line == 0) branch.where = statement.where;
                where_ = branch.where;
                for (Expression& condition : branch.conditions) resolve(condition);
                resolve_words(branch.shown);
                resolve(branch.body, false);
            }
        }
    }

    // What can be known only when every `-> target` has been seen.
    void settle_values() {
        std::set<const Flow*> entered;
        std::map<std::size_t, std::vector<Flow*>> functions;
        for (Place* target : story_.targets) {
            target->counted = target->counted || counts_values_;
            target->timed = target->timed || times_values_;
            target->flow->only_tunnelled = false;
            for (Flow* outer : {target->flow, target->flow->knot}) {
                if (!outer) continue;
                outer->entered_oddly = true;
                entered.insert(outer);
            }
            if (!target->is_flow) continue;
            where_ = target->flow->where;
            passed(target->flow->parameters.size());
            if (target->flow->is_function) functions[target->flow->parameters.size()].push_back(target->flow);
        }
        for (const auto& [flow, where] : diverts_to_values_) {
            for (const Flow* outer : {flow, flow->knot}) {
                if (!entered.contains(outer) || !(outer->place.counted || outer->place.timed)) continue;
                story_.lose(where, fmt::format("a divert to a variable: going back into `{}` counts as a visit",
                                               outer->place.name));
            }
        }
        for (const auto& [call, where] : calls_of_values_) {
            where_ = where;
            const std::vector<Flow*>& fitting = functions[call->operands.size()];
            if (fitting.empty()) refuse(fmt::format("`{}` is not a function", call->text));
            bind_call(*call, *fitting[0], true);
            if (fitting.size() > 1)
                story_.lose(where,
                            fmt::format("a function in a variable: this always calls `{}`", fitting[0]->place.name));
        }
    }

    Story& story_;
    Scopes scopes_;
    Flow* flow_;
    Where where_;
    std::vector<std::pair<Expression*, Where>> calls_of_values_;
    std::vector<std::pair<Flow*, Where>> diverts_to_values_;
    bool counts_values_ = false, times_values_ = false;
};

}  // namespace

void resolve(Story& story) {
    Resolver(story).run();
    find_effects(story);
}

}  // namespace ssf::import::ink
