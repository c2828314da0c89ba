#include "compiler/tools/import/renpy/look/loops.h"

#include <algorithm>

#include "runtime/value/unicode.h"

namespace ssf::import::renpy::looks {
namespace {

using Kind = Expr::Kind;

constexpr std::size_t kLongest = 1000;  // Of a name, which a loop could double at each turn.

Expr string_expr(std::string text) { return {Kind::string, std::move(text), {}}; }
Expr boolean_expr(bool holds) { return {Kind::boolean, holds ? "True" : "False", {}}; }
bool is_string(const Expr& expr) { return expr.kind == Kind::string; }

// A regular expression with no operator but `.`, which is a 0 here.
std::optional<std::string> plain_pattern(std::string_view pattern) {
    std::string plain;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const bool is_escaped = pattern[at] == '\\' && at + 1 < pattern.size();
        const char byte = pattern[is_escaped ? ++at : at];
        const bool is_operator = std::string_view("\\^$*+?()[]{}|").find(byte) != std::string_view::npos;
        if (is_escaped ? !is_operator && byte != '.' && byte != '/' : is_operator) return {};
        plain += byte == '.' && !is_escaped ? '\0' : byte;
    }
    return plain;
}

bool matches_at(std::string_view text, std::size_t at, std::string_view plain) {
    return at + plain.size() <= text.size() &&
           std::ranges::equal(plain, text.substr(at, plain.size()), [](char a, char b) { return a == '\0' || a == b; });
}

std::optional<Expr> replaced(const std::string& text, const std::string& plain, const std::string& with) {
    if (plain.empty() || text.size() > kLongest || with.size() > kLongest) return {};
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
        const bool found = matches_at(text, at, plain);
        result += found ? with : text.substr(at, 1);
        at += found ? plain.size() : 1;
    }
    return string_expr(std::move(result));
}

// Of `re.match("before(.+)after", text)`.
std::optional<Expr> first_group(const Expr& match) {
    constexpr std::string_view kGroup = "(.+)";
    const std::string pattern = string_of(match.argument(0)).value_or("");
    const std::string text = string_of(match.argument(1)).value_or("");
    const Expr* flags = match.argument(2, "flags");
    const std::size_t group = std::min(pattern.find(kGroup), pattern.find("(.*)"));
    if (group == std::string::npos || (flags != nullptr && !is_among(flags->dotted(), "re.I re.IGNORECASE"))) return {};
    const auto cased = [&](const std::string& words) { return flags != nullptr ? to_lower(words) : words; };
    const auto before = plain_pattern(cased(pattern.substr(0, group)));
    const auto after = plain_pattern(cased(pattern.substr(group + kGroup.size())));
    const std::string subject = cased(text);
    if (!before || !after || subject.size() != text.size() || !matches_at(subject, 0, *before)) return {};
    for (std::size_t end = text.size(); end > before->size(); --end) {
        if (matches_at(subject, end, *after)) return string_expr(text.substr(before->size(), end - before->size()));
    }
    return {};
}

std::optional<Expr> called(const Expr& call) {
    const Expr& callee = call.items[0];
    const auto given = std::span(call.items).subspan(1);
    if (call.callee() == "str" && given.size() == 1 && given[0].kind == Kind::integer)
        return string_expr(given[0].text);
    if (callee.kind != Kind::attribute) return {};
    const Expr& owner = callee.items[0];
    if (callee.text == "group" && owner.callee() == "re.match" && given.size() == 1 && given[0].number() == 1)
        return first_group(owner);
    if (!std::ranges::all_of(given, is_string)) return {};
    if (call.callee() == "re.sub" && given.size() == 3 && given[1].text.find('\\') == std::string::npos)
        return replaced(given[2].text, plain_pattern(given[0].text).value_or(""), given[1].text);
    if (!is_string(owner)) return {};
    if (callee.text == "lower" && given.empty()) return string_expr(to_lower(owner.text));
    if (callee.text == "replace" && given.size() == 2) return replaced(owner.text, given[0].text, given[1].text);
    if (given.size() != 1) return {};
    if (callee.text == "startswith") return boolean_expr(owner.text.starts_with(given[0].text));
    if (callee.text == "endswith") return boolean_expr(owner.text.ends_with(given[0].text));
    return {};
}

std::optional<Expr> operated(const Expr& expr) {
    const auto is_printed = [](const Expr& one) { return is_string(one) || one.kind == Kind::integer; };
    if (expr.kind == Kind::call) return called(expr);
    if (expr.kind == Kind::format && std::ranges::all_of(expr.items, is_printed)) {
        std::string text;
        for (const Expr& part : expr.items) text += part.text;
        return string_expr(std::move(text));
    }
    if (expr.kind != Kind::binary && expr.kind != Kind::unary) return {};
    const Expr &left = expr.items.front(), &right = expr.items.back();
    if (left.kind == Kind::boolean && right.kind == Kind::boolean && is_among(expr.text, "not and or")) {
        if (expr.text == "not") return boolean_expr(!is_true(&left));
        return is_true(&left) == (expr.text == "and") ? right : left;
    }
    if (!is_string(left) || !is_string(right)) return {};
    if (expr.text == "+") return string_expr(left.text + right.text);
    if (expr.text == "in") return boolean_expr(right.text.find(left.text) != std::string::npos);
    if (is_among(expr.text, "== !=")) return boolean_expr((left.text == right.text) == (expr.text == "=="));
    return {};
}

Expr evaluated(Expr expr) {
    for (Expr& item : expr.items) item = evaluated(std::move(item));
    std::optional<Expr> result = operated(expr);
    return result ? std::move(*result) : std::move(expr);
}

class Unroller {
public:
    explicit Unroller(const Studio& studio) : studio_(studio) {}

    bool run(std::span<const Line> block) {
        bool is_settled = false;  // An earlier arm of this `if` held.
        for (const Line& line : block) {
            Cursor cursor(line);
            const std::string word(cursor.word());
            if (--budget_ < 0) return false;
            if (is_among(word, "if elif else")) {
                if (word != "if" && is_settled) continue;
                const Expr test = word == "else" ? boolean_expr(true) : value(cursor.rest());
                is_settled = is_true(&test);
                if (test.kind != Kind::boolean || (is_settled && !run(line.block))) return false;
            } else if (word == "for") {
                if (!loop(line, cursor)) return false;
            } else if (!word.empty() && cursor.symbol("=")) {
                const Expr& given = bindings_[word] = value(cursor.rest());
                if (given.kind == Kind::none || given.kind > Kind::string || given.text.size() > kLongest) return false;
            } else {
                const Expr& call = calls.emplace_back(value(line.text));
                if (call.callee() != "renpy.image" || !string_of(call.argument(0, "name"))) return false;
            }
        }
        return true;
    }

    std::vector<Expr> calls;

private:
    // `folded` leaves the owner of a method as it is, so the loop's own names go in first.
    Expr value(std::string_view source) const {
        const std::optional<Expr> expr = parse_python(source);
        return expr ? evaluated(folded(studio_.context, substituted(*expr, bindings_))) : Expr{};
    }

    bool loop(const Line& line, Cursor& cursor) {
        const std::string name(cursor.word());
        Expr all = cursor.keyword("in") ? value(cursor.rest()) : Expr{};
        if (all.callee() == "renpy.list_files") {
            all = {Kind::list, {}, {}};
            const Words files = studio_.assets.picture_files();
            all.items.reserve(files.size());
            for (const std::string& file : files) all.items.push_back(string_expr(file));
        }
        if (all.kind != Kind::list && all.kind != Kind::tuple) return false;
        return std::ranges::all_of(all.items, [&](const Expr& item) {
            bindings_[name] = item;
            return --budget_ >= 0 && run(line.block);
        });
    }

    const Studio& studio_;
    Bindings bindings_;
    long budget_ = 50'000;  // Of statements, as loops inside loops multiply.
};

}  // namespace

std::optional<std::vector<Expr>> images_of_loop(const Studio& studio, const Line& loop) {
    Unroller unroller(studio);
    if (!unroller.run(std::span(&loop, 1))) return {};
    return std::move(unroller.calls);
}

}  // namespace ssf::import::renpy::looks
