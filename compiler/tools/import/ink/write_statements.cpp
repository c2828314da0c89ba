// Statements. A label that is diverted to cuts its block in two, and the rest becomes an action.

#include <algorithm>

#include "compiler/tools/import/ink/effects.h"
#include "compiler/tools/import/ink/spacing.h"
#include "compiler/tools/import/ink/writer.h"

namespace ssf::import::ink {
namespace {

using Kind = Statement::Kind;
using Ending = Statement::Ending;
using Way = Statement::Way;

void write_say(Writer& to, const Statement& say) {
    if (say.way == Way::line || say.way == Way::glued_line) {
        const bool glued = say.way == Way::glued_line;
        if (const auto pieces = spaced(say.pieces, glued))
            to.line("\"{}\"{}", inside_of_string(to, *pieces), glued ? " glue=on" : "");
        return;
    }
    const bool is_silent = to.flow->is_function && !to.flow->prints && to.open_strings == 0;
    if (is_silent || (only_blanks(say.pieces) && !say.after_words)) return;
    const std::string words = inside_of_string(to, say.pieces);
    const char* verb = say.way == Way::buffered_line   ? "ink_say"
                       : say.ending == Ending::newline ? "ink_break"
                       : say.ending == Ending::glue    ? "ink_glue"
                                                       : "ink_write";
    if (!words.empty()) {
        to.line("{} \"{}\"", to.use(verb), words);
    } else if (say.ending != Ending::open || say.way == Way::buffered_line) {
        to.line("{}", to.use(verb));
    }
}

void write_assign(Writer& to, const Statement& assign) {
    const Variable& variable = *assign.variable;
    const Expression& value = assign.values[0];
    const Types type = type_of(variable.shape);
    const bool is_whole = value.kind == Expression::Kind::call && type_of(value.shape) == type;
    const Code code = is_whole ? converted(to, call_of(to, value, true), type) : value_as(to, value, type);
    if (assign.declares) return to.line("let {}: {} = {}", variable.spelt, type_name(type), code.text);
    const std::string name = name_of(to, variable);
    // `x = x + y` reads better as it was most likely written.
    const bool is_step = value.kind == Expression::Kind::binary && value.operands[0].variable == &variable &&
                         code.binding == Code::Binding::sum;
    if (is_step && (code.text.starts_with(name + " + ") || code.text.starts_with(name + " - "))) {
        return to.line("{} {}= {}", name, code.text[name.size() + 1], code.text.substr(name.size() + 3));
    }
    to.line("{} = {}", name, code.text);
}

// Passes the arguments and counts the visits. Returns the action to go to.
std::string prepare_divert(Writer& to, const Statement& divert) {
    std::vector<Code> given = values_of(to, divert.values);
    const std::vector<Variable*>& parameters =
        divert.place ? divert.place->flow->parameters : to.story.passed[given.size()];
    // A knot may pass itself its own parameters, in another order.
    if (divert.place && divert.place->flow == to.flow && given.size() > 1) {
        for (Code& one : given) one = held(to, one);
    }
    for (std::size_t at = 0; at < given.size(); ++at) write_assignment(to, *parameters[at], given[at]);
    if (!divert.place) return name_of(to, *divert.variable);
    for (Flow* outer : {divert.place->flow, divert.place->flow->knot}) {
        if (outer && !lies_in(*to.flow, *outer)) count_visit(to, outer->place);
    }
    return action_of(to, *divert.place);
}

bool write_divert(Writer& to, const Statement& divert, Place* exit) {
    if (divert.kind == Kind::leave_tunnel && divert.text.empty()) {
        to.line("{}", to.flow->is_subroutine ? "return" : to.use("ink_leave_tunnel"));
        return false;
    }
    const std::string action = prepare_divert(to, divert);
    if (divert.kind == Kind::tunnel && divert.place && divert.place->flow->is_subroutine) {
        to.line("{}", action);
        return true;
    }
    if (divert.kind == Kind::tunnel || divert.kind == Kind::thread) {
        to.line("{} {} {}", to.use(divert.kind == Kind::tunnel ? "ink_tunnel" : "ink_thread"), action,
                action_of(to, *exit));
        return false;
    }
    if (divert.kind == Kind::leave_tunnel) to.line("{}", to.use("ink_forget_tunnel"));
    const bool is_knot = divert.place && divert.place->is_flow && !divert.place->flow->knot;
    to.line("jump {}", is_knot ? divert.place->spelt : action);
    return false;
}

bool write_conditional(Writer& to, const Statement& conditional, Place* exit) {
    std::optional<Code> subject;
    if (!conditional.values.empty()) {
        subject = value_of(to, conditional.values[0]);
        const auto has_acting_case = [](const Branch& branch) { return std::ranges::any_of(branch.conditions, acts); };
        if (conditional.values[0].kind != Expression::Kind::variable ||
            std::ranges::any_of(conditional.branches, has_acting_case)) {
            subject = held(to, *subject, "subject");
        }
    }
    bool runs_on = !conditional.branches.back().conditions.empty();
    std::size_t open = 0;
    for (const Branch& branch : conditional.branches) {
        if (branch.where.line != 0) to.where = branch.where;
        if (branch.conditions.empty()) {
            to.line("{}", open == 0 ? "if on {" : "} else {");
            runs_on = runs_on || open == 0;
            open = std::max<std::size_t>(open, 1);
        } else {
            const Expression& condition = branch.conditions[0];
            const bool chains = open > 0 && !acts(condition);
            if (open > 0 && !chains) to.line("}} else {{");
            if (open == 100) to.story.refuse(to.where, "too many of this conditional's tests call functions");
            const Code test =
                subject ? binary(to, "==", *subject, value_of(to, condition)) : value_as(to, condition, kBool);
            to.line("{}if {} {{", chains ? "} else " : "", bound(test, Code::Binding::either));
            if (!chains) ++open;
        }
        runs_on = write_block(to, branch.body, exit) || runs_on;
    }
    for (; open > 0; --open) to.line("}}");
    return runs_on;
}

std::string numbers(const char* order, std::size_t first, std::size_t end) {
    std::string list;
    for (std::size_t number = first; number < end; ++number)
        list += fmt::format("{}{}", list.empty() ? "" : ", ", number);
    return fmt::format("{}({})", order, list);
}

// The index of the branch whose turn it is.
std::string turn_of(Writer& to, const Statement& sequence) {
    if (sequence.shuffled) to.draw();
    const std::size_t count = sequence.branches.size();
    const bool cycles = sequence.order == Statement::Order::cycle;
    const std::size_t last = sequence.order == Statement::Order::once ? count : count - 1;
    if (sequence.shared != 0) {
        std::string& counter = to.shared_sequences[sequence.shared];
        if (counter.empty()) counter = add_variable(to, *to.flow, "next_part", " = 0");
        std::string turn = held(to, {counter, kInt}, "part").text;
        to.line("{} = {}", counter,
                cycles ? fmt::format("({} + 1) % {}", turn, count) : fmt::format("min({} + 1, {})", turn, last));
        return turn;
    }
    const char* order = !cycles ? "sequence" : sequence.shuffled ? "shuffle" : "cycle";
    std::string turn = held(to, {numbers(order, 0, last + 1), kInt}, "part").text;
    if (sequence.shuffled && !cycles && last > 0)
        to.line("if {0} < {1} {{ {0} = {2} }}", turn, last, numbers("shuffle", 0, last));
    return turn;
}

bool write_sequence(Writer& to, const Statement& sequence, Place* exit) {
    const std::string turn = turn_of(to, sequence);
    bool runs_on = sequence.order == Statement::Order::once ||
                   std::ranges::any_of(sequence.branches, [](const Branch& one) { return one.body.empty(); });
    const bool is_total = !runs_on;
    to.line("match {} {{", turn);
    for (std::size_t at = 0; at < sequence.branches.size(); ++at) {
        if (sequence.branches[at].body.empty()) continue;
        to.line("{} {{", is_total && at + 1 == sequence.branches.size() ? "else" : std::to_string(at));
        runs_on = write_block(to, sequence.branches[at].body, exit) || runs_on;
        to.line("}}");
    }
    to.line("}}");
    return runs_on;
}

// Returns whether play goes on below it.
bool write_statement(Writer& to, const Statement& statement, Place* exit) {
    switch (statement.kind) {
        case Kind::say:
            write_say(to, statement);
            break;
        case Kind::text:
        case Kind::value:
            if (const std::string words = inside_of_string(to, {statement}); !words.empty())
                to.line("{} \"{}\"", to.use("ink_write"), words);
            break;
        case Kind::glue:
            to.line("{}", to.use("ink_glue"));
            break;
        case Kind::newline:
            to.line("{}", to.use("ink_break"));
            break;
        case Kind::tag:
            to.line("{} {}", to.use("ink_tag"), string_of(to, statement.pieces).text);
            break;
        case Kind::comment:
            to.line("// {}", statement.text);
            break;
        case Kind::assign:
            write_assign(to, statement);
            break;
        case Kind::evaluate:
            call_of(to, statement.values[0], false);
            break;
        case Kind::label:
            if (statement.place) count_visit(to, *statement.place);
            break;
        case Kind::give_back:
            write_return(to, statement.values.empty() ? nullptr : statement.values.data());
            return false;
        case Kind::divert:
        case Kind::tunnel:
        case Kind::thread:
        case Kind::leave_tunnel:
            return write_divert(to, statement, exit);
        case Kind::done:
        case Kind::end:
        case Kind::run_out:
            write_stop(to, statement, statement.kind != Kind::run_out);
            return false;
        case Kind::conditional:
            return write_conditional(to, statement, exit);
        case Kind::sequence:
            return write_sequence(to, statement, exit);
        case Kind::choices:
            return write_choices(to, statement, exit);
    }
    return true;
}

// Words that no path reaches are still the writer's, so they stay: in a scene, in an action that nothing runs.
bool is_worth_keeping(const Statement& statement) {
    if (statement.kind == Kind::say) return !only_blanks(statement.pieces);
    return !statement.branches.empty() || statement.kind == Kind::assign || statement.kind == Kind::value;
}

}  // namespace

void write_assignment(Writer& to, const Variable& variable, const Code& value) {
    const std::string name = name_of(to, variable);
    if (name != value.text) to.line("{} = {}", name, converted(to, value, type_of(variable.shape)).text);
}

void start_action(Writer& to, Place& place) {
    to.out = &room_of(to, *to.flow).actions.emplace_back();
    to.line("action {} {{", action_of(to, place));
}

void write_stop(Writer& to, const Statement& stop, bool is_ending) {
    const bool chooses = stop.gathering && stop.kind != Kind::end;
    if (chooses || stop.after_words) to.line("{}", to.use(chooses ? "ink_choose" : "ink_show"));
    if (is_ending) return to.line("ending {}", literal(knot_of(*to.flow).place.spelt));
    to.line("jump {}", to.use("ink_dead_end"));
}

bool write_block(Writer& to, const Block& block, Place* exit) {
    std::string* const first = to.out;
    bool is_reached = true;
    for (std::size_t at = 0; at < block.size(); ++at) {
        const Statement& statement = block[at];
        to.where = statement.where;
        if (statement.kind == Kind::label && statement.place && statement.place->starts_action) {
            if (is_reached) to.line("jump {}", action_of(to, *statement.place));
            start_action(to, *statement.place);
            is_reached = true;
        } else if (!is_reached && is_worth_keeping(statement) && has_scene(*to.flow) && !to.flow->is_subroutine) {
            Place& unreached = to.story.labels.emplace_back();
            unreached.flow = to.flow;
            unreached.spelt = local_name(to, "unreached");
            start_action(to, unreached);
            is_reached = true;
        }
        const bool label_follows = at + 1 < block.size() && block[at + 1].kind == Kind::label;
        if (is_reached || statement.kind == Kind::comment || is_worth_keeping(statement)) {
            is_reached = write_statement(to, statement, label_follows ? block[at + 1].place : exit) && is_reached;
        }
    }
    if (to.out == first) return is_reached;
    if (is_reached && exit) to.line("jump {}", action_of(to, *exit));
    to.out = first;
    return false;
}

}  // namespace ssf::import::ink
