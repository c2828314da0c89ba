// Reading a pattern.

#include "runtime/explore/shape.h"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "runtime/match/normalize.h"
#include "runtime/value/unicode.h"

namespace ssf::explore {
namespace {

constexpr char32_t kWidestClosedRange = 100;

class ShapeReader {
public:
    explicit ShapeReader(std::string_view pattern) : whole_(pattern), rest_(pattern) {}

    Outline read() {
        Shape shape = alternatives();
        return {std::move(shape), faithful_ && rest_.empty()};
    }

private:
    bool eat(std::string_view start) {
        if (!rest_.starts_with(start)) return false;
        rest_.remove_prefix(start.size());
        return true;
    }

    std::string_view up_to(std::string_view end) {
        const std::string_view before = rest_.substr(0, rest_.find(end));
        rest_.remove_prefix(before.size());
        eat(end);
        return before;
    }

    std::string since(std::string_view earlier) const {
        return std::string(earlier.substr(0, earlier.size() - rest_.size()));
    }

    Shape unfaithful(Shape shape = {}) {
        faithful_ = false;
        return shape;
    }

    Shape alternatives() {
        Shape shape{Shape::Kind::alternatives};
        do {
            Shape& sequence = shape.parts.emplace_back();
            while (!rest_.empty() && rest_[0] != '|' && rest_[0] != ')') sequence.parts.push_back(repeated(atom()));
        } while (eat("|"));
        return shape;
    }

    bool count(Shape& repeat) {
        const std::string_view inside = rest_.substr(1, rest_.find('}') - 1);
        const char* end = inside.data() + inside.size();
        auto read = std::from_chars(inside.data(), end, repeat.least);
        if (read.ec != std::errc() || inside.size() + 1 == rest_.size()) return false;
        repeat.most = read.ptr == end ? repeat.least : Shape::kEndless;
        if (read.ptr != end && *read.ptr != ',') return false;
        if (end - read.ptr > 1 && std::from_chars(read.ptr + 1, end, repeat.most).ptr != end) return false;
        up_to("}");
        return true;
    }

    Shape repeated(Shape part) {
        Shape repeat{Shape::Kind::repeat};
        if (!rest_.empty() && std::string_view("?*+").find(rest_[0]) != std::string_view::npos) {
            repeat.least = rest_[0] == '+' ? 1 : 0;
            repeat.most = rest_[0] == '?' ? 1 : Shape::kEndless;
            rest_.remove_prefix(1);
        } else if (!rest_.starts_with('{') || !count(repeat)) {
            return part;
        }
        if (!eat("?") && eat("+")) faithful_ = false;
        // A typed line has no two spaces together.
        if (part.closed && part.named == U" " && repeat.least <= 1) repeat.most = std::min<std::size_t>(repeat.most, 1);
        repeat.parts.push_back(std::move(part));
        return repeat;
    }

    Shape literal(char32_t character) {
        const std::string plain = match::encode(character);
        if (count_characters(to_nfkc(plain)) != 1 || match::continues_letter('a', character)) faithful_ = false;
        const bool needs_escape = character < 0x80 && std::isalnum(static_cast<int>(character)) == 0;
        return {.kind = Shape::Kind::character,
                .source = (needs_escape ? "\\" : "") + plain,
                .named = {character},
                .closed = true};
    }

    Shape atom() {
        const std::string_view start = rest_;
        if (eat("(")) return group();
        if (eat("[")) return character_class(start);
        if (eat(".")) return {.kind = Shape::Kind::character, .source = "."};
        if (eat("^")) return start.size() == whole_.size() ? Shape{} : unfaithful();
        if (eat("$")) return rest_.empty() ? Shape{} : unfaithful();
        return eat("\\") ? escape(start) : literal(take_character(rest_));
    }

    Shape group() {
        Shape shape{Shape::Kind::group};
        const bool looks = eat("?=") || eat("?!") || eat("?<=") || eat("?<!");
        if (looks) faithful_ = false;
        if (!looks && (eat("?<") || eat("?P<") || eat("?'"))) {
            shape.name = up_to(rest_.find('>') < rest_.find('\'') ? ">" : "'");
        } else if (!looks && eat("?P=")) {
            return unfaithful({.kind = Shape::Kind::reference, .name = std::string(up_to(")"))});
        } else if (!looks && (eat("?>") || eat("?|"))) {
            faithful_ = false;
        } else if (!looks && !eat("?:") && (eat("?") || eat("*"))) {
            const bool has_body = rest_.find(':') < rest_.find(')');
            // Patterns ignore case anyway.
            if (up_to(has_body ? ":" : ")").find_first_not_of("iuU") != std::string_view::npos) faithful_ = false;
            if (!has_body) return {};
        } else if (!looks && shape.name.empty() && whole_[whole_.size() - rest_.size() - 1] == '(') {
            shape.name = std::to_string(groups_ + 1);
        }
        if (!shape.name.empty()) ++groups_;
        const std::string_view start = rest_;
        shape.parts.push_back(alternatives());
        shape.source = since(start);
        eat(")");
        return looks ? Shape{} : shape;
    }

    Shape escape(std::string_view start) {
        const char32_t letter = rest_.empty() ? U'\\' : take_character(rest_);
        if (letter >= 0x80 || std::isalnum(static_cast<int>(letter)) == 0) return literal(letter);
        if (letter == 'Q') {
            Shape quoted;
            for (std::string_view text = up_to("\\E"); !text.empty();)
                quoted.parts.push_back(literal(take_character(text)));
            return unfaithful(quoted);
        }
        if (letter >= '1' && letter <= '9')
            return unfaithful({.kind = Shape::Kind::reference, .name = match::encode(letter)});
        if (letter == 'k' && eat("<"))
            return unfaithful({.kind = Shape::Kind::reference, .name = std::string(up_to(">"))});
        if (std::u32string_view(U"bBAzZGKE").find(letter) != std::u32string_view::npos) return unfaithful();
        Shape shape{Shape::Kind::character};
        shape.closed = class_escape(letter, shape.named);
        shape.source = since(start);
        return shape;
    }

    // Returns whether what it adds to `named` is all that the escape takes.
    bool class_escape(char32_t letter, std::u32string& named) {
        if (letter == 'd' || letter == 's') {
            named += letter == 'd' ? U"1234567890" : U" ";
            return true;
        }
        if (letter == 'x' || letter == 'u') {
            const bool braced = eat("{");
            const std::string_view digits = braced ? up_to("}") : rest_.substr(0, letter == 'x' ? 2 : 4);
            std::uint32_t code = ' ';
            const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr;
            if (!braced) rest_.remove_prefix(static_cast<std::size_t>(end - digits.data()));
            named += static_cast<char32_t>(code);
            return true;
        }
        if ((letter == 'p' || letter == 'P') && !rest_.empty()) eat("{") ? up_to("}") : up_to(rest_.substr(0, 1));
        if (std::u32string_view(U"wWDS").find(letter) == std::u32string_view::npos) faithful_ = false;
        return false;
    }

    void class_member(Shape& shape) {
        if (eat("[:")) {
            up_to(":]");
            shape.closed = faithful_ = false;
            return;
        }
        const bool escaped = eat("\\") && !rest_.empty();
        const char32_t character = take_character(rest_);
        if (escaped && character < 0x80 && std::isalnum(static_cast<int>(character)) != 0) {
            shape.closed = class_escape(character, shape.named) && shape.closed;
        } else {
            shape.named += character;
        }
    }

    Shape character_class(std::string_view start) {
        Shape shape{Shape::Kind::character};
        shape.closed = !eat("^");
        do {
            const bool is_range = !shape.named.empty() && !rest_.starts_with("-]") && eat("-");
            const std::size_t before = shape.named.size();
            if (!rest_.empty()) class_member(shape);
            if (!is_range || shape.named.size() != before + 1) continue;
            const char32_t first = shape.named[before - 1], last = shape.named[before];
            shape.closed = shape.closed && last - first <= kWidestClosedRange;
            for (char32_t one = first + 1; one < last && one - first <= kWidestClosedRange; ++one) shape.named += one;
        } while (!rest_.empty() && !eat("]"));
        shape.source = since(start);
        return shape;
    }

    std::string_view whole_, rest_;
    bool faithful_ = true;
    int groups_ = 0;
};

}  // namespace

Outline outline_of(std::string_view pattern) { return ShapeReader(pattern).read(); }

const Shape* find_group(const Shape& shape, std::string_view name) {
    if (shape.kind == Shape::Kind::group && shape.name == name) return &shape;
    for (const Shape& part : shape.parts) {
        if (const Shape* found = find_group(part, name)) return found;
    }
    return nullptr;
}

}  // namespace ssf::explore
