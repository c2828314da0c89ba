#include "runtime/value/markup.h"

#include <ssf/text.h>

#include <algorithm>
#include <array>

#include "runtime/value/limits.h"
#include "runtime/value/numbers.h"

namespace ssf {
namespace {

constexpr std::array<std::string_view, 6> kTagNames = {"b", "i", "color", "size", "ruby", "wait"};
constexpr char kClosing = 'A' - 'a';

bool suits(char letter, std::string_view value) {
    if (value.find(kMarkBegin) != std::string_view::npos || value.find(kLiteralBracket) != std::string_view::npos) {
        return false;
    }
    if (letter == 'c') return is_color(value);
    if (letter == 's') return parse_float(value).value_or(0) >= 0.1 && parse_float(value).value_or(0) <= 10;
    if (letter == 'w') return parse_int(value).value_or(-1) >= 0 && parse_int(value).value_or(0) <= kLongestWaitMs;
    return (letter == 'r') != value.empty();
}

class MarkupCompiler {
public:
    explicit MarkupCompiler(std::string& out) : out_(out) {}

    // Returns whether `tag` was markup.
    bool add(std::string_view tag) {
        const bool closes = tag[1] == '/';
        const std::string_view inside = tag.substr(closes ? 2 : 1, tag.size() - (closes ? 3 : 2));
        const std::string_view name = inside.substr(0, inside.find('='));
        const auto known =
            static_cast<std::size_t>(std::find(kTagNames.begin(), kTagNames.end(), name) - kTagNames.begin());
        if (known == kTagNames.size()) return false;
        const char letter = name[0];
        if (closes) return name == inside && close(known, tag);
        // A bare `[wait]` or `[size]` is a word in brackets.
        if (name == inside && name.size() > 1) return false;
        const std::string_view value = inside.substr(std::min(inside.size(), name.size() + 1));
        if (!suits(letter, value)) {
            problems_.push_back({std::string(tag), MarkupProblem::Cause::bad_value});
            ++refused_[known];
            return false;
        }
        append_mark(out_, letter, value);
        if (letter != 'w') open_[known].push_back(tag);
        return true;
    }

    std::vector<MarkupProblem> finish() {
        for (const auto& tags : open_) {
            for (const std::string_view tag : tags) {
                problems_.push_back({std::string(tag), MarkupProblem::Cause::unclosed});
                append_mark(out_, static_cast<char>(tag[1] + kClosing));
            }
        }
        return std::move(problems_);
    }

private:
    bool close(std::size_t known, std::string_view tag) {
        if (!open_[known].empty()) {
            open_[known].pop_back();
            append_mark(out_, static_cast<char>(tag[2] + kClosing));
            return true;
        }
        if (refused_[known] > 0) {
            --refused_[known];
        } else {
            problems_.push_back({std::string(tag), MarkupProblem::Cause::unopened});
        }
        return false;
    }

    std::string& out_;
    std::array<std::vector<std::string_view>, kTagNames.size()> open_;
    std::array<std::size_t, kTagNames.size()> refused_{};
    std::vector<MarkupProblem> problems_;
};

}  // namespace

void append_mark(std::string& out, char letter, std::string_view argument) {
    ((out += kMarkBegin) += letter).append(argument) += kMarkEnd;
}

void append_alternatives(std::string& out, std::string_view formula, const std::vector<std::string>& alternatives) {
    append_mark(out, kChooseMark, formula);
    for (const std::string& one : alternatives)
        append_mark(out += one, &one == &alternatives.back() ? kChosenMark : kOrMark);
}

std::string_view take_until_mark(std::string_view& marked, Mark& mark) {
    const std::string_view text = marked.substr(0, marked.find(kMarkBegin));
    const std::size_t end = marked.find(kMarkEnd, text.size() + 2);
    if (end == std::string_view::npos) {
        mark = {};
        marked = {};
    } else {
        mark = {marked[text.size() + 1], marked.substr(text.size() + 2, end - text.size() - 2)};
        marked.remove_prefix(end + 1);
    }
    return text;
}

void append_hole(std::string& out, std::size_t index) { append_mark(out, kHoleMark, std::to_string(index)); }

std::string tag_of(const Mark& mark) {
    const bool closes = mark.letter < 'a';
    const auto letter = static_cast<char>(closes ? mark.letter - kClosing : mark.letter);
    std::string tag = closes ? "[/" : "[";
    for (const std::string_view name : kTagNames) {
        if (name[0] == letter) tag += name;
    }
    return tag.append(mark.argument.empty() ? "" : "=").append(mark.argument) + ']';
}

std::vector<MarkupProblem> compile_markup(std::string_view source, std::string& out) {
    if (source.find('[') == std::string_view::npos && source.find(kLiteralBracket) == std::string_view::npos) {
        out += source;
        return {};
    }
    MarkupCompiler compiler(out);
    for (std::size_t at = 0; at < source.size(); ++at) {
        const std::size_t end = source[at] == '[' ? source.find_first_of("[]", at + 1) : std::string_view::npos;
        if (end != std::string_view::npos && source[end] == ']' && compiler.add(source.substr(at, end + 1 - at))) {
            at = end;
        } else {
            out += source[at] == kLiteralBracket ? '[' : source[at];
        }
    }
    return compiler.finish();
}

bool is_color(std::string_view text) {
    const std::size_t size = text.size();
    return (size == 4 || size == 5 || size == 7 || size == 9) && text[0] == '#' &&
           text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
}

std::string Text::plain() const {
    std::string out;
    Mark mark;
    for (std::string_view rest = marked; !rest.empty();) out += take_until_mark(rest, mark);
    return out;
}

std::vector<TextSpan> Text::spans() const {
    std::vector<TextSpan> spans;
    std::array<std::vector<std::string_view>, 'z' + 1> open;
    std::int64_t wait_ms = 0;
    const auto innermost = [&](char letter) { return open[letter].empty() ? std::string_view() : open[letter].back(); };
    const auto add = [&](std::string_view text) {
        spans.push_back({std::string(text), !open['b'].empty(), !open['i'].empty(), std::string(innermost('c')),
                         parse_float(innermost('s')).value_or(1), std::string(innermost('r')), wait_ms});
        wait_ms = 0;
    };
    Mark mark;
    for (std::string_view rest = marked; !rest.empty();) {
        if (const std::string_view text = take_until_mark(rest, mark); !text.empty()) add(text);
        if (mark.letter == 'w') {
            wait_ms += std::clamp<std::int64_t>(parse_int(mark.argument).value_or(0), 0, kLongestWaitMs);
        } else if (mark.letter >= 'a' && mark.letter <= 'z') {
            open[mark.letter].push_back(mark.argument);
        } else if (mark.letter >= 'A' && mark.letter <= 'Z' && !open[mark.letter - kClosing].empty()) {
            open[mark.letter - kClosing].pop_back();
        }
    }
    if (wait_ms > 0) add({});
    return spans;
}

}  // namespace ssf
