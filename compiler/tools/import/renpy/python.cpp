#include "compiler/tools/import/renpy/python.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "compiler/tools/import/renpy/lines.h"

namespace ssf::import::renpy {
namespace {

using Form = Expr::Kind;

// Of the tree, so a long chain of operators counts too.
constexpr std::size_t kDeepest = 120;

struct Unreadable {};

// Loosest first. `not` and the comparisons stand between the second and the third.
constexpr std::array<std::array<std::string_view, 4>, 8> kOperators = {
    {{"or"}, {"and"}, {"|"}, {"^"}, {"&"}, {"<<", ">>"}, {"+", "-"}, {"*", "//", "/", "%"}}};

template <class... Items>
Expr node(Form kind, std::string_view text, Items... items) {
    Expr expr{kind, std::string(text), {}};
    (expr.items.push_back(std::move(items)), ...);
    return expr;
}

std::string python_value(std::string_view inside) {
    std::string text;
    for (std::size_t at = 0; at < inside.size(); ++at) {
        if (inside[at] != '\\' || at + 1 == inside.size()) {
            text += inside[at];
            continue;
        }
        const char next = inside[++at];
        const std::size_t digits = next == 'x' ? 2 : next == 'u' ? 4 : next == 'U' ? 8 : 0;
        if (digits > 0 && append_code(text, inside.substr(at + 1, digits))) {
            at += digits;
        } else if (next == 'n' || next == 't') {
            text += next == 'n' ? '\n' : '\t';
        } else if (next != '\n') {
            if (next != '\\' && next != '"' && next != '\'') text += '\\';
            text += next;
        }
    }
    return text;
}

class Parser {
public:
    Parser(std::string_view source, std::size_t depth) : source_(source), in_(source), depth_(depth) {}

    Expr whole() {
        Expr expr = expression();
        if (in_.symbol(",")) {
            expr = node(Form::tuple, "", std::move(expr));
            while (!in_.at_end()) {
                expr.items.push_back(expression());
                if (!in_.symbol(",")) break;
            }
        }
        require(in_.at_end());
        return expr;
    }

private:
    static void require(bool holds) {
        if (!holds) throw Unreadable{};
    }
    void deepen() { require(++depth_ < kDeepest); }
    char peek(std::size_t ahead = 0) {
        return in_.at_end() || in_.position() + ahead >= source_.size() ? '\0' : source_[in_.position() + ahead];
    }

    Expr expression() {
        const std::size_t depth = depth_;
        depth_ += 2;
        deepen();
        Expr expr = binary(0);
        if (in_.keyword("if")) {
            Expr test = binary(0);
            require(in_.keyword("else"));
            expr = node(Form::conditional, "", std::move(test), std::move(expr), expression());
        }
        depth_ = depth;
        return expr;
    }

    std::string_view read_operator(std::size_t level) {
        const char next = peek();
        for (const std::string_view sign : kOperators.at(level)) {
            if (sign.starts_with(next) && (level < 2 ? in_.keyword(sign) : in_.symbol(sign))) return sign;
        }
        return {};
    }

    Expr binary(std::size_t level) {
        const auto operand = [&] {
            return level == 1 ? negation() : level + 1 == kOperators.size() ? unary() : binary(level + 1);
        };
        Expr left = operand();
        for (std::string_view sign = read_operator(level); !sign.empty(); sign = read_operator(level)) {
            deepen();
            left = node(Form::binary, sign, std::move(left), operand());
        }
        return left;
    }

    std::string_view read_comparison() {
        for (const std::string_view sign : {"==", "!=", "<=", ">=", "<", ">"}) {
            if (in_.symbol(sign)) return sign;
        }
        if (in_.keyword("in")) return "in";
        if (in_.keyword("is")) return in_.keyword("not") ? "is not" : "is";
        if (!in_.keyword("not")) return {};
        require(in_.keyword("in"));
        return "not in";
    }

    Expr negation() {
        if (in_.keyword("not")) {
            deepen();
            return node(Form::unary, "not", negation());
        }
        Expr expr = binary(2);
        const std::string_view sign = read_comparison();
        if (sign.empty()) return expr;
        expr = node(Form::binary, sign, std::move(expr), binary(2));
        const std::string_view next = read_comparison();
        if (next.empty()) return expr;
        // The middle is written twice, so it must be plain.
        require(expr.items[1].items.empty() || !expr.items[1].dotted().empty());
        Expr second = node(Form::binary, next, expr.items[1], binary(2));
        return node(Form::binary, "and", std::move(expr), std::move(second));
    }

    Expr unary() {
        for (const std::string_view sign : {"-", "+", "~"}) {
            if (!in_.symbol(sign)) continue;
            deepen();
            Expr operand = unary();
            if (sign == "~" || !operand.number() || operand.text[0] == '-')
                return node(Form::unary, sign, std::move(operand));
            if (sign == "-") operand.text.insert(0, "-");
            return operand;
        }
        Expr expr = suffixed();
        if (!in_.symbol("**")) return expr;
        deepen();
        return node(Form::binary, "**", std::move(expr), unary());
    }

    Expr suffixed() {
        Expr expr = atom();
        for (;; deepen()) {
            if (in_.symbol(".")) {
                expr = node(Form::attribute, in_.word(), std::move(expr));
                require(!expr.text.empty());
            } else if (in_.symbol("(")) {
                expr = node(Form::call, "", std::move(expr));
                while (!in_.symbol(")")) {
                    expr.items.push_back(argument());
                    require(in_.symbol(",") || peek() == ')');
                }
            } else if (in_.symbol("[")) {
                expr = node(Form::index, "", std::move(expr), peek() == ':' ? Expr{} : expression());
                if (in_.symbol(":")) {
                    expr.kind = Form::slice;
                    expr.items.push_back(peek() == ']' ? Expr{} : expression());
                }
                require(in_.symbol("]"));
            } else {
                return expr;
            }
        }
    }

    Expr argument() {
        for (const std::string_view stars : {"**", "*"}) {
            if (in_.symbol(stars)) return node(Form::keyword, stars, expression());
        }
        const std::size_t start = in_.position();
        const std::string_view name = in_.word();
        if (!name.empty() && !in_.symbol("==") && in_.symbol("=")) return node(Form::keyword, name, expression());
        in_.move_to(start);
        Expr expr = expression();
        return in_.keyword("for") ? comprehension(std::move(expr)) : expr;
    }

    Expr comprehension(Expr item) {
        Expr expr = node(Form::comprehension, "", std::move(item), node(Form::name, in_.word()));
        require(in_.keyword("in"));
        deepen();
        expr.items.push_back(binary(0));
        if (in_.keyword("if")) expr.items.push_back(binary(0));
        return expr;
    }

    Expr collection(Form kind, char close) {
        Expr expr = node(kind, "");
        bool comma = false;
        while (peek() != close) {
            expr.items.push_back(expression());
            if (expr.items.size() == 1 && kind != Form::dict && in_.keyword("for")) {
                expr = comprehension(std::move(expr.items[0]));
                break;
            }
            if (expr.items.size() == 1 && kind == Form::dict && peek() != ':') expr.kind = Form::set;
            if (expr.kind == Form::dict) {
                require(in_.symbol(":"));
                expr.items.push_back(expression());
            }
            const bool map = expr.kind == Form::dict;
            if (kind == Form::dict && !comma && in_.keyword("for")) {
                Expr item = map ? Expr{Form::tuple, "", std::move(expr.items)} : std::move(expr.items[0]);
                expr = comprehension(std::move(item));
                expr.text = map ? "dict" : "set";
                break;
            }
            if (!in_.symbol(",")) break;
            comma = true;
        }
        require(in_.symbol({&close, 1}));
        if (expr.kind == Form::tuple && expr.items.size() == 1 && !comma) return std::move(expr.items[0]);
        return expr;
    }

    Expr number() {
        const std::size_t start = in_.position();
        std::size_t end = start;
        std::string digits;
        for (; end < source_.size(); ++end) {
            const char byte = source_[end];
            const bool exponent = (byte == '-' || byte == '+') && digits.ends_with('e');
            if (!is_word_byte(byte) && byte != '.' && !exponent) break;
            if (byte != '_') digits += byte;
        }
        in_.move_to(end);
        const bool hex = digits.starts_with("0x");
        std::int64_t whole = 0;
        const char* last = digits.data() + digits.size();
        const auto read = std::from_chars(digits.data() + (hex ? 2 : 0), last, whole, hex ? 16 : 10);
        if (read.ptr == last) {
            require(read.ec == std::errc());
            return node(Form::integer, std::to_string(whole));
        }
        char* stop = nullptr;
        const double real = std::strtod(digits.c_str(), &stop);
        require(stop == last && std::isfinite(real));
        std::string text = fmt::format("{}", real);
        if (text.find('e') != std::string::npos) text = fmt::format("{:.20f}", real);
        return node(Form::real, text.find('.') == std::string::npos ? text + ".0" : text);
    }

    void add_holes(Expr& expr, std::string_view text) const {
        for (std::size_t at = 0; at < text.size(); ++at) {
            const bool doubled = text.substr(at, 2) == "{{" || text.substr(at, 2) == "}}";
            if (doubled || text[at] != '{') {
                expr.items.back().text += text[doubled ? at++ : at];
                continue;
            }
            const std::size_t end = text.find('}', at);
            require(end != std::string_view::npos);
            expr.items.push_back(Parser(text.substr(at + 1, end - at - 1), depth_).whole());
            expr.items.push_back(node(Form::string, ""));
            at = end;
        }
    }

    bool at_string() {
        const std::string_view prefix = in_.peek_word();
        const char quote = peek(prefix.size());
        return (quote == '"' || quote == '\'') && prefix.size() <= 2 &&
               prefix.find_first_not_of("rubfRUBF") == std::string_view::npos;
    }

    Expr strings() {
        Expr expr = node(Form::format, "", node(Form::string, ""));
        while (at_string()) {
            const std::string_view prefix = in_.word();
            const std::size_t start = in_.position();
            const std::size_t end = end_of_string(source_, start);
            require(end != std::string_view::npos);
            in_.move_to(end);
            const std::size_t marks = end - start >= 6 && source_[start + 1] == source_[start] ? 3 : 1;
            const std::string_view inside = source_.substr(start + marks, end - start - 2 * marks);
            const bool raw = prefix.find_first_of("rR") != std::string_view::npos;
            const std::string text = raw ? std::string(inside) : python_value(inside);
            if (prefix.find_first_of("fF") != std::string_view::npos) {
                add_holes(expr, text);
            } else {
                expr.items.back().text += text;
            }
        }
        if (expr.items.size() == 1) return std::move(expr.items[0]);
        return expr;
    }

    Expr atom() {
        if (in_.symbol("(")) return collection(Form::tuple, ')');
        if (in_.symbol("[")) return collection(Form::list, ']');
        if (in_.symbol("{")) return collection(Form::dict, '}');
        if (at_string()) return strings();
        const char first = peek(peek() == '.' ? 1 : 0);
        if (first >= '0' && first <= '9') return number();
        const std::string_view word = in_.word();
        for (const std::string_view keyword : {"", "lambda", "if", "else", "for", "in", "is", "and", "or", "not"}) {
            require(word != keyword);
        }
        if (word == "None") return {};
        return node(word == "True" || word == "False" ? Form::boolean : Form::name, word);
    }

    std::string_view source_;
    Cursor in_;
    std::size_t depth_;
};

}  // namespace

std::optional<Expr> parse_python(std::string_view source) {
    try {
        return Parser(source, 0).whole();
    } catch (const Unreadable&) {
        return {};
    }
}

bool append_code(std::string& text, std::string_view digits) {
    std::int32_t code = 0;
    const char* last = digits.data() + digits.size();
    if (std::from_chars(digits.data(), last, code, 16).ptr != last || code <= 0 || !utf8proc_codepoint_valid(code))
        return false;
    std::array<utf8proc_uint8_t, 4> bytes{};
    text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
    return true;
}

}  // namespace ssf::import::renpy
