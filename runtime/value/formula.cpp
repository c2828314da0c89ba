#include "runtime/value/formula.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <vector>

#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf {
namespace {

struct Term {
    double number = 0;
    std::optional<std::string> words{};  // For all but the result of an operator and a `#`.
};

Term term_of(std::string words) {
    if (!is_utf8(words)) return {};
    return {parse_float(words).value_or(words == bool_text(true) ? 1 : 0), std::move(words)};
}

std::string from_hex(std::string_view digits) {
    std::string string;
    for (; digits.size() >= 2; digits.remove_prefix(2)) {
        unsigned char byte = 0;
        std::from_chars(digits.data(), digits.data() + 2, byte, 16);
        string += static_cast<char>(byte);
    }
    return string;
}

double apply_sign(std::string_view sign, const Term& left, const Term& right) {
    const double a = left.number, b = right.number;
    if (sign == "+") return a + b;
    if (sign == "-") return a - b;
    if (sign == "*") return a * b;
    if (sign == "/") return b != 0 ? std::trunc(a / b) : 0;
    if (sign == "%") return b != 0 ? std::fmod(a, b) : 0;
    if (sign == "&&") return a != 0 && b != 0 ? 1 : 0;
    if (sign == "||") return a != 0 || b != 0 ? 1 : 0;
    const int order = left.words && right.words ? compare_composed(*left.words, *right.words) : sign_between(a, b);
    if (sign == "!=") return order != 0 ? 1 : 0;
    return sign.find(order < 0 ? '<' : order > 0 ? '>' : '=') != std::string_view::npos ? 1 : 0;
}

}  // namespace

double evaluate_formula(std::string_view formula, const std::function<std::string(char, std::size_t)>& read) {
    std::vector<Term> stack;
    const auto pop = [&] {
        Term top = stack.empty() ? Term{} : std::move(stack.back());
        if (!stack.empty()) stack.pop_back();
        return top;
    };
    double count = 0;
    while (!formula.empty()) {
        const std::string_view word = formula.substr(0, formula.find(' ', 1)), rest = word.substr(1);
        formula.remove_prefix(std::min(formula.size(), word.size() + 1));
        if (!is_utf8(word)) break;
        if (word[0] == 'h' || word[0] == 'v') {
            stack.push_back(term_of(read(word[0], static_cast<std::size_t>(parse_int(rest).value_or(-1)))));
        } else if (word[0] == '#' || word == "n") {
            stack.push_back({word == "n" ? count : parse_float(rest).value_or(0)});
        } else if (word[0] == '\'') {
            stack.push_back(term_of(from_hex(rest)));
        } else if (word == "=n") {
            // gettext knows only whole numbers. Most languages word a fraction like 2.
            count = std::abs(pop().number);
            if (count != std::floor(count)) count = 2;
        } else if (word == "!") {
            stack.push_back({pop().number == 0 ? 1.0 : 0.0});
        } else {
            const Term right = pop(), left = pop();
            stack.push_back(word != "?" ? Term{apply_sign(word, left, right)} : pop().number != 0 ? left : right);
        }
    }
    return pop().number;
}

void append_formula_string(std::string& formula, std::string_view string) {
    constexpr std::string_view kDigits = "0123456789abcdef";
    formula += '\'';
    for (const unsigned char byte : string) (formula += kDigits[byte / 16]) += kDigits[byte % 16];
    formula += ' ';
}

}  // namespace ssf
