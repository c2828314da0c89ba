#include <ssf/literal.h>

#include <algorithm>

#include "runtime/value/limits.h"
#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf {
namespace {

class LiteralReader {
public:
    explicit LiteralReader(std::string_view text) : rest_(text) {}

    std::optional<Literal> read() {
        Literal whole = value(0);
        skip_blanks();
        return fine_ && rest_.empty() ? std::optional(std::move(whole)) : std::nullopt;
    }

private:
    void skip_blanks() { rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t\r\n"))); }

    bool take(char sign) {
        skip_blanks();
        if (!rest_.starts_with(sign)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    std::string quoted() {
        std::string string;
        for (; !rest_.empty() && rest_[0] != '"'; rest_.remove_prefix(1)) {
            const bool escaped = rest_[0] == '\\' && rest_.size() > 1;
            if (escaped) rest_.remove_prefix(1);
            string += escaped && rest_[0] == 'n' ? '\n' : rest_[0];
        }
        fine_ = take('"') && fine_;
        return string;
    }

    Literal value(std::size_t depth) {
        fine_ = fine_ && depth <= kDeepestType;
        if (!fine_) return {};
        if (take('"')) return {Literal::Shape::word, quoted()};
        if (take('[')) return group({Literal::Shape::list}, ':', ']', depth);
        const std::string_view word = rest_.substr(0, rest_.find_first_of(",:=[]()\""));
        rest_.remove_prefix(word.size());
        fine_ = !word.empty();
        Literal made{Literal::Shape::word, std::string(trim(word))};
        return take('(') ? group({Literal::Shape::record, made.word}, '=', ')', depth) : made;
    }

    Literal group(Literal made, char between, char closing, std::size_t depth) {
        for (bool more = true; fine_ && !take(closing); more = take(',')) {
            fine_ = more;
            made.items.push_back(value(depth + 1));
            const bool pairs = take(between);
            if (pairs && made.shape == Literal::Shape::list && made.items.size() == 1) made.shape = Literal::Shape::map;
            fine_ = fine_ && pairs == (made.shape != Literal::Shape::list);
            if (pairs) made.items.push_back(value(depth + 1));
        }
        return made;
    }

    std::string_view rest_;
    bool fine_ = true;
};

}  // namespace

std::optional<Literal> parse_literal(std::string_view text) {
    return is_utf8(text) ? LiteralReader(text).read() : std::nullopt;
}

Value parse_like(const Value& model, std::string_view word) {
    if (const auto* whole = std::get_if<std::int64_t>(&model)) return parse_int(word).value_or(*whole);
    if (const auto* real = std::get_if<double>(&model)) return parse_float(word).value_or(*real);
    if (const auto* flag = std::get_if<bool>(&model)) return parse_bool(word).value_or(*flag);
    return model;
}

void append_quoted(std::string& out, std::string_view string) {
    out += '"';
    for (const char byte : string) {
        if (byte == '"' || byte == '\\' || byte == '\n') out += '\\';
        out += byte == '\n' ? 'n' : byte;
    }
    out += '"';
}

}  // namespace ssf
