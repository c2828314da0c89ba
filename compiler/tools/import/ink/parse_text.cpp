// Text, and all that may stand in a line of it: braces, glue, tags and diverts.

#include <algorithm>

#include "compiler/tools/import/ink/parser.h"

namespace ssf::import::ink {
namespace {

using Kind = Statement::Kind;

bool ends_words(const Parser& in, Within within) {
    const char next = in.peek();
    if (in.at_end() || std::string_view("{}|\n#").find(next) != std::string_view::npos) return true;
    if (within == Within::choice && (next == '[' || next == ']')) return true;
    if (within == Within::string && next == '"') return true;
    return in.sees("->") || in.sees("<-") || in.sees("<>");
}

std::string take_words(Parser& in, Within within) {
    std::string words;
    while (!ends_words(in, within)) {
        if (in.peek() == '\\') in.skip(1);
        if (in.at_end()) break;
        words += in.peek();
        in.skip(1);
    }
    return words;
}

// The `&` of `{&a|b}`, or the `cycle:` of `{cycle: …}`.
bool take_order(Parser& in, Statement& sequence) {
    const std::size_t start = in.at();
    const auto take_one = [&](bool as_word) {
        const auto take = [&](const char* sign, const char* word) {
            return as_word ? in.take_word(word) : in.sees(sign) && in.take(sign);
        };
        if (take("~", "shuffle")) {
            sequence.shuffled = true;
            if (sequence.text.empty()) sequence.order = Statement::Order::cycle;
            return true;
        }
        const bool once = take("!", "once");
        const bool cycle = !once && take("&", "cycle");
        if (!once && !cycle && !take("$", "stopping")) return false;
        sequence.order = once ? Statement::Order::once : cycle ? Statement::Order::cycle : Statement::Order::stopping;
        sequence.text = "ordered";
        return true;
    };
    for (const bool as_word : {false, true}) {
        while (take_one(as_word)) continue;
        if (in.at() == start) continue;

        if (!as_word || in.take(":")) return true;
    }
    in.back_to(start);
    sequence = statement_of(Kind::sequence, sequence.where);
    return false;
}

Block take_branch_lines(Parser& in) {
    Block lines;
    lines.push_back(statement_of(Kind::newline, in.where()));
    take_lines(in, lines, true);
    return woven(in.story(), std::move(lines), true);
}

void take_inline_branches(Parser& in, Statement& into, Within within) {
    do {
        into.branches.emplace_back().body = take_text(in, within);
    } while (in.take("|"));
}

std::optional<Expression> try_condition(Parser& in) {
    const std::size_t start = in.at();
    std::optional<Expression> condition = try_expression(in);
    if (condition && in.take(":")) return condition;
    in.back_to(start);
    return std::nullopt;
}

void take_dashed_branches(Parser& in, Statement& into) {
    for (in.skip_blank_lines(); in.take_dash(); in.skip_blank_lines()) {
        Branch& branch = into.branches.emplace_back();
        branch.where = in.where();
        auto condition = into.kind == Kind::conditional ? try_condition(in) : std::nullopt;
        if (condition && condition->text != "else") branch.conditions.push_back(std::move(*condition));
        branch.fallback = condition && branch.conditions.empty();
        const std::size_t start = in.at();
        in.skip_blank_lines();
        const bool is_empty = in.peek() == '}' || (in.peek() == '-' && !in.sees("->"));
        in.back_to(start);
        if (!is_empty || into.kind == Kind::conditional) branch.body = take_branch_lines(in);
    }
}

// `{subject: …}`, after the colon.
Statement take_conditional(Parser& in, Where where, std::optional<Expression> subject, Within within) {
    Statement made = statement_of(Kind::conditional, where);
    if (in.take("\n")) {
        in.skip_blank_lines();
        if (subject && (in.peek() != '-' || in.sees("->"))) made.branches.emplace_back().body = take_branch_lines(in);
        take_dashed_branches(in, made);
    } else {
        take_inline_branches(in, made, within);
    }
    if (made.branches.empty()) in.refuse("each branch of this conditional must start with a `-`");
    if (Branch& first = made.branches.front(); subject && !first.conditions.empty()) {
        made.values.push_back(std::move(*subject));
    } else if (subject && first.fallback) {
        first.conditions.push_back(expression_of(Expression::Kind::unary, "not", {std::move(*subject)}));
    } else if (subject) {
        first.conditions.push_back(std::move(*subject));
    }
    const auto is_else = [](const Branch& branch) { return branch.conditions.empty(); };
    if (std::any_of(made.branches.begin(), made.branches.end() - 1, is_else)) {
        in.story().refuse(where, "only the last branch of a conditional may have no condition");
    }
    return made;
}

// Ink tries a sequence before a value, so `{a || b}` has three parts.
bool has_bar(std::string_view written) {
    int depth = 0;
    for (std::size_t at = 0; at < written.size(); ++at) {
        if (written[at] == '|' && depth == 0) return true;
        depth += written[at] == '{' ? 1 : written[at] == '}' ? -1 : 0;
        if (written[at] == '\\') ++at;
    }
    return false;
}

Statement take_inside_braces(Parser& in, Within within) {
    const Where where = in.where();
    Statement sequence = statement_of(Kind::sequence, where);
    in.skip_blanks();
    if (take_order(in, sequence)) {
        if (in.take("\n")) {
            take_dashed_branches(in, sequence);
        } else {
            take_inline_branches(in, sequence, within);
        }
        if (sequence.branches.empty()) in.refuse("each part of this sequence must start with a `-`");
        return sequence;
    }
    if (in.peek() == '\n') return take_conditional(in, where, std::nullopt, within);
    const std::size_t start = in.at();
    if (std::optional<Expression> value = try_expression(in)) {
        if (in.take(":")) return take_conditional(in, where, std::move(value), within);
        in.skip_blanks();
        if (in.peek() == '}' && !has_bar(in.since(start))) {
            Statement made = statement_of(Kind::value, where);
            made.values.push_back(std::move(*value));
            return made;
        }
    }
    in.back_to(start);
    take_inline_branches(in, sequence, within);
    if (sequence.branches.size() > 1) return sequence;
    in.expect("}");
    in.refuse("these braces hold neither a value, a conditional nor a sequence");
}

Statement take_braces(Parser& in, Within within) {
    const Cursor::Deeper deeper(in);
    const Where where = in.where();
    Statement made = take_inside_braces(in, within);
    if (!in.take("}")) in.story().refuse(where, "this `{` is not closed");
    return made;
}

Statement take_destination(Parser& in, Kind kind) {
    Statement made = statement_of(kind, in.where(), in.take_path());
    if (!made.text.empty()) made.values = take_arguments(in);
    in.skip_blanks();
    return made;
}

}  // namespace

void trim_end(Block& text) {
    while (!text.empty() && text.back().kind == Kind::text) {
        std::string& words = text.back().text;
        words.erase(words.find_last_not_of(" \t") + 1);
        if (!words.empty()) return;
        text.pop_back();
    }
}

bool take_diverts(Parser& in, Block& into) {
    if (in.take("<-")) {
        into.push_back(take_destination(in, Kind::thread));
        if (into.back().text.empty()) in.refuse("this thread goes nowhere");
        return true;
    }
    bool found = false;
    for (; in.take("->"); found = true) {
        const bool leaves = in.sees("->");
        if (leaves) in.skip(2);
        if (found) into.back().kind = Kind::tunnel;
        Statement next = take_destination(in, leaves ? Kind::leave_tunnel : Kind::divert);
        if (!leaves && next.text.empty()) return true;
        into.push_back(std::move(next));
        if (leaves) return true;
    }
    return found;
}

Block take_text(Parser& in, Within within) {
    Block tags;
    Block text;
    while (true) {
        Block& into = tags.empty() ? text : tags.back().pieces;
        if (std::string words = take_words(in, within); !words.empty()) {
            into.push_back(statement_of(Kind::text, in.where(), std::move(words)));
        }
        if (in.take("<>")) {
            text.push_back(statement_of(Kind::glue, in.where()));
        } else if (in.take("{")) {
            into.push_back(take_braces(in, within));
        } else if (within != Within::string && in.take("#")) {
            in.skip_blanks();
            tags.push_back(statement_of(Kind::tag, in.where()));
        } else {
            break;
        }
    }
    for (Statement& tag : tags) trim_end(tag.pieces);
    if (Block diverts; within == Within::line && take_diverts(in, diverts)) {
        if (!text.empty() && text.back().kind == Kind::text) {
            std::string& words = text.back().text;
            words.erase(words.find_last_not_of(" \t") + 1);
            words += ' ';
        }
        append(text, std::move(diverts));
    }
    // A tag must take effect before its line waits for the player.
    append(tags, std::move(text));
    return tags;
}

}  // namespace ssf::import::ink
