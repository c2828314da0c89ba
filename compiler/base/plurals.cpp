#include "compiler/base/plurals.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

namespace ssf {
namespace {

// Each code has a space on both sides.
constexpr auto kPluralForms = std::to_array<std::pair<std::string_view, std::string_view>>({
    {" ja zh ko vi th id ms my km lo ", "nplurals=1; plural=0;"},
    {" fr pt_br hi bn fa hy oc fil tl ", "nplurals=2; plural=(n > 1);"},
    {" is mk ", "nplurals=2; plural=(n%10!=1 || n%100==11);"},
    {" ru uk be sr hr bs ",
     "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"},
    {" pl ", "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"},
    {" cs sk ", "nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);"},
    {" lt ", "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && (n%100<10 || n%100>=20) ? 1 : 2);"},
    {" lv ", "nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n!=0 ? 1 : 2);"},
    {" ro ", "nplurals=3; plural=(n==1 ? 0 : n==0 || (n%100>0 && n%100<20) ? 1 : 2);"},
    {" sl ", "nplurals=4; plural=(n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3);"},
    {" ga ", "nplurals=5; plural=(n==1 ? 0 : n==2 ? 1 : n>=3 && n<=6 ? 2 : n>=7 && n<=10 ? 3 : 4);"},
    {" ar ", "nplurals=6; plural=(n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5);"},
});

// The loosest first. Of two that begin alike, the longer comes first.
constexpr std::array<std::array<std::string_view, 4>, 6> kSignsByRank = {
    {{"||"}, {"&&"}, {"==", "!="}, {"<=", ">=", "<", ">"}, {"+", "-"}, {"*", "/", "%"}}};

class PluralParser {
public:
    explicit PluralParser(std::string_view header) : rest_(header) {}

    std::optional<PluralRule> parse() {
        constexpr std::size_t kMostForms = 10;
        fine_ = take("nplurals") && take("=");
        rule_.forms = number();
        fine_ = fine_ && take(";") && take("plural") && take("=");
        conditional();
        take(";");
        return fine_ && rest_.empty() && rule_.forms > 0 && rule_.forms <= kMostForms ? std::optional(rule_)
                                                                                      : std::nullopt;
    }

private:
    bool take(std::string_view word) {
        rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t")));
        if (word.empty() || !rest_.starts_with(word)) return false;
        rest_.remove_prefix(word.size());
        return true;
    }

    std::size_t number() {
        take("");
        std::size_t value = 0;
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
        fine_ = fine_ && error == std::errc();
        rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
        return value;
    }

    void put(std::string_view word) { rule_.formula.append(word) += ' '; }

    void conditional() {
        binary(0);
        if (!fine_ || !take("?")) return;
        conditional();
        fine_ = fine_ && take(":");
        conditional();
        put("?");
    }

    void binary(std::size_t rank) {
        if (rank == kSignsByRank.size()) return operand();
        for (binary(rank + 1); fine_;) {
            const auto& signs = kSignsByRank[rank];
            const auto sign = std::ranges::find_if(signs, [&](std::string_view one) { return take(one); });
            if (sign == signs.end()) return;
            binary(rank + 1);
            put(*sign);
        }
    }

    void operand() {
        if (take("!")) {
            operand();
            put("!");
        } else if (take("(")) {
            conditional();
            fine_ = fine_ && take(")");
        } else {
            put(take("n") ? "n" : '#' + std::to_string(number()));
        }
    }

    std::string_view rest_;
    PluralRule rule_{0, "=n "};
    bool fine_ = true;
};

}  // namespace

std::string_view plural_forms_of(std::string_view language) {
    std::string code(language);
    for (char& letter : code)
        letter = letter == '-' ? '_' : letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter | 32) : letter;
    for (const std::string& wanted : {code, code.substr(0, code.find_first_of("_@"))}) {
        for (const auto& [codes, forms] : kPluralForms) {
            if (codes.find(' ' + wanted + ' ') != std::string_view::npos) return forms;
        }
    }
    return "nplurals=2; plural=(n != 1);";
}

std::optional<PluralRule> parse_plural_forms(std::string_view header) {
    // This bounds how deep it nests.
    constexpr std::size_t kLongest = 600;
    return header.size() <= kLongest ? PluralParser(header).parse() : std::nullopt;
}

}  // namespace ssf
