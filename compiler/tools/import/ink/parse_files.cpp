// Files, and what they declare.

#include <fmt/core.h>

#include <algorithm>

#include "compiler/tools/import/ink/parser.h"
#include "compiler/tools/import/spelling.h"

namespace ssf::import::ink {
namespace {

Variable& add_variable(Parser& in, Variable::Kind kind, std::string name) {
    Variable& variable = in.story().variables.emplace_back();
    variable.kind = kind;
    variable.name = std::move(name);
    variable.where = in.where();
    return variable;
}

// Its name and parameters.
Flow& take_signature(Parser& in) {
    Flow& flow = in.story().flows.emplace_back();
    flow.where = in.where();
    flow.comments = in.take_comments();
    flow.place.name = in.expect_name();
    if (!in.take("(") || in.take(")")) return flow;
    do {
        const bool by_reference = in.take_word("ref");
        const bool is_target = in.take("->");
        Variable& parameter = add_variable(in, Variable::Kind::parameter, in.expect_name());
        parameter.by_reference = by_reference;
        parameter.shape.types = is_target ? kTarget : kNothing;
        flow.parameters.push_back(&parameter);
    } while (in.take(","));
    in.expect(")");
    return flow;
}

// Returns the items that are in it at first.
Expression take_items(Parser& in, const std::string& name) {
    Story& story = in.story();
    Expression first = expression_of(Expression::Kind::list, "");
    first.list = static_cast<int>(story.lists.size());
    story.lists.push_back(name);
    std::int64_t value = 0;
    do {
        in.skip_blank_lines();
        const bool is_in = in.take("(");
        Item& item = story.items.emplace_back();
        item.name = in.expect_name();
        const bool closed = is_in && in.take(")");
        ++value;
        if (in.take("=")) {
            const bool negative = in.take("-");
            const Expression number = expect_expression(in);
            if (number.kind != Expression::Kind::integer) in.refuse("an item's value must be a whole number");
            value = std::stoll(number.text) * (negative ? -1 : 1);
        }
        if (is_in && !closed) in.expect(")");
        item.value = value;
        item.list = first.list;
        if (is_in) first.items.push_back(&item);
    } while (in.take(","));
    return first;
}

void take_file(Parsing& parsing, const std::string& name, const std::string& bytes, Block& top);

void take_include(Parser& in, Block& top) {
    std::string name(in.take_line());
    std::ranges::replace(name, '\\', '/');
    name = std::filesystem::path(name).lexically_normal().generic_string();
    if (!in.parsing.included.insert(name).second) in.refuse(fmt::format("`{}` is included twice", name));
    if (in.parsing.open_files == kDeepest) in.refuse("files are included too deeply");
    const std::optional<std::string> bytes = in.parsing.read(name);
    if (!bytes) in.refuse(fmt::format("there is no file `{}` to include", name));
    take_file(in.parsing, name, *bytes, top);
}

Flow& take_header(Parser& in, Flow*& knot) {
    const bool is_knot = in.take("==");
    while (in.take("=")) continue;
    const bool is_function = in.take_word("function");
    Flow& flow = take_signature(in);
    flow.is_function = is_function;
    while (in.take("=")) continue;
    in.expect_line_end();
    if (is_knot) {
        knot = &flow;
    } else if (knot) {
        if (knot->is_function || is_function) in.refuse("a function can neither have stitches nor be one");
        flow.knot = knot;
        knot->stitches.push_back(&flow);
    }
    return flow;
}

void take_file(Parsing& parsing, const std::string& name, const std::string& bytes, Block& top) {
    Story& story = parsing.story;
    const auto file = static_cast<std::uint32_t>(story.files.size());
    story.files.push_back(name);
    ++parsing.open_files;
    Parser in(parsing, file, script_from(bytes, name));
    Flow* knot = nullptr;
    for (Block* lines = &top; take_lines(in, *lines, false), !in.at_end();) {
        if (in.take("}")) {
            // Ink stops reading at one, which is harmless only at the very end.
            const Where where = in.where();
            in.skip_blank_lines();
            if (!in.at_end()) story.refuse(where, "this `}` closes nothing");
        } else if (in.take_word("INCLUDE")) {
            take_include(in, top);
        } else {
            lines = &take_header(in, knot).body;
        }
    }
    story.last_comments[file] = in.take_comments();
    --parsing.open_files;
}

// Weave and braces are each held to a depth as they are read, but may stand inside one another.
void require_shallow(const Story& story, const Block& block, unsigned depth) {
    for (const Statement& statement : block) {
        if (depth > kDeepest) story.refuse(statement.where, "this is nested too deeply");
        for (const Branch& branch : statement.branches) require_shallow(story, branch.body, depth + 1);
    }
}

}  // namespace

bool take_declaration(Parser& in) {
    if (in.take_word("EXTERNAL")) {
        Flow& flow = take_signature(in);
        flow.is_function = flow.is_external = true;
    } else {
        const bool is_list = in.take_word("LIST");
        const bool is_constant = !is_list && in.take_word("CONST");
        if (!is_list && !is_constant && !in.take_word("VAR")) return false;
        Global global;
        global.comments = in.take_comments();
        global.variable =
            &add_variable(in, is_constant ? Variable::Kind::constant : Variable::Kind::global, in.expect_name());
        in.expect("=");
        global.value = is_list ? take_items(in, global.variable->name) : expect_expression(in);
        in.story().globals.push_back(std::move(global));
    }
    in.expect_line_end();
    ++in.story().statements;
    return true;
}

void parse(Story& story, const std::string& main_file, const Reader& read) {
    const std::optional<std::string> bytes = read(main_file);
    if (!bytes) throw std::runtime_error(fmt::format("`{}` cannot be read", main_file));
    Parsing parsing{story, read, {main_file}};
    Flow& top = story.flows.emplace_back();
    top.where.line = 1;
    take_file(parsing, main_file, *bytes, top.body);
    for (Flow& flow : story.flows) {
        flow.place.flow = &flow;
        flow.place.is_flow = true;
        flow.body = woven(story, std::move(flow.body), false);
        require_shallow(story, flow.body, 0);
        if (flow.is_function) continue;
        const auto is_comment = [](const Statement& one) { return one.kind == Statement::Kind::comment; };
        if (&flow == &top) {
            if (!flow.body.empty() && flow.body.back().kind == Statement::Kind::choices) {
                flow.body.push_back(statement_of(Statement::Kind::label, flow.where));
            }
            flow.body.push_back(statement_of(Statement::Kind::done, flow.where));
        } else if (!flow.stitches.empty() && flow.stitches[0]->parameters.empty() &&
                   std::ranges::all_of(flow.body, is_comment)) {
            flow.body.push_back(statement_of(Statement::Kind::divert, flow.where, flow.stitches[0]->place.name));
        } else {
            flow.body.push_back(statement_of(Statement::Kind::run_out, flow.where));
        }
    }
}

}  // namespace ssf::import::ink
