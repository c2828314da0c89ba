// The lines of a knot, and the weave that their choices and gathers make.

#include <algorithm>

#include "compiler/tools/import/ink/parser.h"

namespace ssf::import::ink {
namespace {

using Kind = Statement::Kind;

Statement take_label(Parser& in) {
    Statement label = statement_of(Kind::label, in.where());
    const std::size_t start = in.at();
    if (in.take("(")) label.text = in.take_name();
    if (label.text.empty() || !in.take(")")) {
        label.text.clear();
        in.back_to(start);
    }
    return label;
}

void take_conditions(Parser& in, Branch& choice) {
    for (std::size_t start = in.at(); in.take("{"); start = in.at()) {
        std::optional<Expression> condition = try_expression(in);
        if (!condition || !in.take("}")) return in.back_to(start);
        choice.conditions.push_back(std::move(*condition));
        in.take("\n");
    }
}

Statement take_choice(Parser& in) {
    Statement group = statement_of(Kind::choices, in.where());
    Branch& choice = group.branches.emplace_back();
    choice.where = group.where;
    choice.sticky = in.peek() == '+';
    while (in.take(choice.sticky ? "+" : "*")) ++group.depth;
    choice.body.push_back(take_label(in));
    if (!choice.body.back().text.empty()) in.take("\n");
    take_conditions(in, choice);
    in.skip_blanks();

    choice.shown = take_text(in, Within::choice);
    each_statement(choice.shown, [&](Statement& piece) {
        if (piece.kind == Kind::sequence && !piece.shuffled) piece.shared = ++in.parsing.shared_sequences;
    });
    append(choice.body, choice.shown);
    const bool has_brackets = in.take("[");
    if (has_brackets) {
        append(choice.shown, take_text(in, Within::choice));
        in.expect("]");
        append(choice.body, take_text(in, Within::choice));
    }
    choice.fallback = !has_brackets && choice.shown.empty();
    const auto is_tag = [](const Statement& piece) { return piece.kind == Kind::tag; };
    std::stable_partition(choice.body.begin() + 1, choice.body.end(), is_tag);
    if (std::erase_if(choice.shown, is_tag) > 0) {
        in.story().lose(choice.where, "a tag on an option that is on offer", Loss::Weight::looks);
    }
    take_diverts(in, choice.body);
    choice.body.push_back(statement_of(Kind::newline, in.where()));
    return group;
}

bool has_call(const Expression& value) {
    bool found = value.kind == Expression::Kind::call || std::ranges::any_of(value.operands, has_call);
    each_statement(value.pieces, [&](const Statement& piece) {
        each_expression(piece, [&](const Expression& inner) { found = found || has_call(inner); });
    });
    return found;
}

// `x += y` and `x++` become `x = x + …`.
std::optional<Expression> take_new_value(Parser& in, const std::string& name) {
    for (const std::string sign : {"+", "-"}) {
        const bool by_one = in.take(sign + sign);
        if (!by_one && !in.take(sign + '=')) continue;
        Expression step = by_one ? expression_of(Expression::Kind::integer, "1") : expect_expression(in);
        return expression_of(Expression::Kind::binary, sign,
                             {expression_of(Expression::Kind::name, name), std::move(step)});
    }
    if (in.take("=")) return expect_expression(in);
    return std::nullopt;
}

// After the `~`.
void take_logic(Parser& in, Block& into) {
    Statement made = statement_of(Kind::assign, in.where());
    if (in.take_word("return")) {
        made.kind = Kind::give_back;
        in.skip_blanks();
        if (!in.at_end() && in.peek() != '\n') made.values.push_back(expect_expression(in));
    } else {
        made.declares = in.take_word("temp");
        const std::size_t start = in.at();
        made.text = in.expect_name();
        std::optional<Expression> value = take_new_value(in, made.text);
        if (!value) {
            in.back_to(start);
            made.kind = Kind::evaluate;
            value = expect_expression(in);
            if (made.declares || value->kind != Expression::Kind::call) in.refuse("this neither assigns nor calls");
        }
        made.values.push_back(std::move(*value));
    }
    // It ends whatever line the function may print.
    const bool ends_line = made.kind != Kind::give_back && has_call(made.values.front());
    into.push_back(std::move(made));
    if (ends_line) into.push_back(statement_of(Kind::newline, in.where()));
}

void take_text_line(Parser& in, Block& into) {
    const bool only_tags = in.peek() == '#';
    Block text = take_text(in, Within::line);
    trim_end(text);
    append(into, std::move(text));
    if (!only_tags) into.push_back(statement_of(Kind::newline, in.where()));
}

bool is_weave_point(const Statement& line) { return line.depth > 0; }

// Takes lines from `at` until a choice or a gather that is no deeper than `outer`.
Block weave(Story& story, Block& lines, std::size_t& at, unsigned outer, unsigned nesting) {
    if (nesting == kDeepest) story.refuse(lines[at].where, "this is nested too deeply");
    Block block;
    unsigned depth = 0;
    while (at < lines.size() && (!is_weave_point(lines[at]) || lines[at].depth > outer)) {
        if (depth == 0) depth = lines[at].depth;
        if (lines[at].depth > depth) {
            Block deeper = weave(story, lines, at, depth, nesting + 1);
            const auto choices = std::ranges::find(deeper, Kind::choices, &Statement::kind);
            if (choices != deeper.end() && at < lines.size() && lines[at].depth > outer) {
                story.lose(choices->where, "choices deeper than the gather above them, which ink runs past");
            }
            append(block, std::move(deeper));
            continue;
        }
        Statement line = std::move(lines[at++]);
        if (line.kind != Kind::choices) {
            block.push_back(std::move(line));
            continue;
        }
        if (at < lines.size()) append(line.branches[0].body, weave(story, lines, at, depth, nesting + 1));
        if (!block.empty() && block.back().kind == Kind::choices) {
            block.back().branches.push_back(std::move(line.branches[0]));
        } else {
            block.push_back(std::move(line));
        }
    }
    return block;
}

bool sees_header(Parser& in) {
    const std::size_t start = in.at();
    const bool found = in.take("==") || (in.take("=") && !in.take_name().empty()) || in.take_word("INCLUDE");
    in.back_to(start);
    return found;
}

}  // namespace

void take_lines(Parser& in, Block& into, bool in_braces) {
    for (in.skip_blank_lines(); !in.at_end() && in.peek() != '}' && !sees_header(in); in.skip_blank_lines()) {
        if (in_braces && in.peek() == '-' && !in.sees("->")) return;
        if (take_declaration(in)) continue;
        // A choice's comments go inside it, where the one before does not take them.
        const bool is_choice = in.peek() == '*' || in.peek() == '+';
        Block comments;
        for (std::string& words : in.take_comments()) {
            comments.push_back(statement_of(Kind::comment, in.where(), std::move(words)));
        }
        if (unsigned depth = 0; in.take_dash()) {
            for (++depth; in.take_dash();) ++depth;
            into.push_back(take_label(in));
            into.back().depth = depth;
            append(into, std::move(comments));
            continue;
        }
        if (is_choice) {
            into.push_back(take_choice(in));
            Block& body = into.back().branches[0].body;
            body.insert(body.begin() + 1, comments.begin(), comments.end());
        } else {
            append(into, std::move(comments));
            if (in.take_word("TODO")) {
                in.take(":");
                into.push_back(statement_of(Kind::comment, in.where(), "TODO: "));
                into.back().text += in.take_line();
                continue;
            }
            if (in.take("~")) {
                take_logic(in, into);
            } else if (!take_diverts(in, into)) {
                take_text_line(in, into);
            }
        }
        ++in.story().statements;
        in.skip_blanks();
        if (in.peek() != '}') in.expect_line_end();
    }
}

Block woven(Story& story, Block lines, bool in_braces) {
    std::size_t at = 0;
    Block block = weave(story, lines, at, 0, 0);
    // No gather collects the choices in braces.
    for (Statement& statement : block) {
        if (!in_braces || statement.kind != Kind::choices) continue;
        statement.goes_on = true;
        for (Branch& choice : statement.branches) choice.body.push_back(statement_of(Kind::run_out, choice.where));
    }
    return block;
}

}  // namespace ssf::import::ink
