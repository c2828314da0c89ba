#include "runtime/value/markup.h"

#include <ssf/text.h>

#include <algorithm>
#include <array>
#include <utility>

#include "runtime/value/limits.h"
#include "runtime/value/numbers.h"

namespace ssf {
namespace {

struct TagInfo {
    enum class Takes : std::uint8_t { nothing, color, share, ms, maybe_ms, side, words, target };
    std::string_view name;
    char letter;
    Takes takes;
    bool closes, is_new;
};
using enum TagInfo::Takes;

constexpr auto kTags = std::to_array<TagInfo>({
    {"b", 'b', nothing, true, false},
    {"i", 'i', nothing, true, false},
    {"color", 'c', color, true, false},
    {"size", 's', share, true, false},
    {"ruby", 'r', words, true, false},
    {"wait", 'w', ms, false, false},
    {"speed", 't', share, true, true},
    {"next", 'n', maybe_ms, false, true},
    {"u", 'u', nothing, true, true},
    {"s", 'k', nothing, true, true},
    {"font", 'f', words, true, true},
    {"outline", 'o', color, true, true},
    {"align", 'a', side, true, true},
    {"shake", 'q', nothing, true, true},
    {"wave", 'v', nothing, true, true},
    {"picture", 'p', target, false, true},
    {"link", 'l', target, true, true},
});
constexpr char kClosing = 'A' - 'a';
// In a mark's argument, it comes between what was written and what that stands for.
constexpr char kStandsFor = '\x1F';

std::string_view target_of(std::string_view argument) { return argument.substr(argument.find(kStandsFor) + 1); }

bool suits(const TagInfo& tag, std::string_view value) {
    if (value.find(kMarkBegin) != std::string_view::npos || value.find(kLiteralBracket) != std::string_view::npos) {
        return false;
    }
    switch (tag.takes) {
        case nothing:
            return value.empty();
        case color:
            return is_color(value);
        case share:
            return parse_float(value).value_or(0) >= 0.1 && parse_float(value).value_or(0) <= 10;
        case ms:
        case maybe_ms:
            return value.empty() ? tag.takes == maybe_ms
                                 : parse_int(value).value_or(-1) >= 0 && parse_int(value).value_or(0) <= kLongestWaitMs;
        case side:
            return value == "left" || value == "center" || value == "right";
        case words:
        case target:
            break;
    }
    return !value.empty();
}

class MarkupCompiler {
public:
    MarkupCompiler(std::string& out, const MarkupRules& rules) : out_(out), rules_(rules) {}

    // Returns whether `tag` was markup.
    bool add(std::string_view tag) {
        const bool closes = tag[1] == '/';
        const std::string_view inside = tag.substr(closes ? 2 : 1, tag.size() - (closes ? 3 : 2));
        const std::string_view name = inside.substr(0, inside.find('='));
        const auto known = static_cast<std::size_t>(std::ranges::find(kTags, name, &TagInfo::name) - kTags.begin());
        if (known == kTags.size()) return false;
        const TagInfo& info = kTags[known];
        std::string value(inside.substr(std::min(inside.size(), name.size() + 1)));
        if (info.is_new && !rules_.is_new) return note_too_new(known, tag, closes, value), false;
        if (closes) return name == inside && close(known, tag);
        // A bare `[wait]` or `[size]` is a word in brackets.
        if (name == inside && !suits(info, "")) return false;
        bool fits = suits(info, value);
        if (fits && info.takes == target) {
            const std::optional<std::string> found = rules_.resolve ? rules_.resolve(name, value) : std::nullopt;
            (value += kStandsFor) += found.value_or("");
            fits = found.has_value();
        }
        if (!fits) {
            problems_.push_back({std::string(tag), MarkupProblem::Cause::bad_value});
            ++refused_[known];
            return false;
        }
        append_mark(out_, info.letter, value);
        if (info.closes) open_[known].push_back(tag);
        return true;
    }

    std::vector<MarkupProblem> finish() {
        for (std::size_t known = 0; known < kTags.size(); ++known) {
            for (const std::string_view tag : open_[known]) {
                problems_.push_back({std::string(tag), MarkupProblem::Cause::unclosed});
                append_mark(out_, static_cast<char>(kTags[known].letter + kClosing));
            }
        }
        return std::move(problems_);
    }

private:
    // A word in brackets is no sign of markup, but one that is closed again or has a value is.
    void note_too_new(std::size_t known, std::string_view tag, bool closes, std::string_view value) {
        const TagInfo& info = kTags[known];
        const bool seems_meant = closes ? refused_[known] > 0 : !info.closes && !value.empty() && suits(info, value);
        if (!closes && suits(info, value)) ++refused_[known];
        if (seems_meant && !std::exchange(said_too_new_, true))
            problems_.push_back({std::string(tag), MarkupProblem::Cause::too_new});
    }

    bool close(std::size_t known, std::string_view tag) {
        if (!open_[known].empty()) {
            open_[known].pop_back();
            append_mark(out_, static_cast<char>(kTags[known].letter + kClosing));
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
    const MarkupRules& rules_;
    std::array<std::vector<std::string_view>, kTags.size()> open_;
    std::array<std::size_t, kTags.size()> refused_{};
    bool said_too_new_ = false;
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
    for (const TagInfo& known : kTags) {
        if (known.letter == letter) tag += known.name;
    }
    return tag.append(mark.argument.empty() ? "" : "=")
               .append(mark.argument.substr(0, mark.argument.find(kStandsFor))) +
           ']';
}

std::vector<MarkupProblem> compile_markup(std::string_view source, std::string& out, const MarkupRules& rules) {
    if (source.find('[') == std::string_view::npos && source.find(kLiteralBracket) == std::string_view::npos) {
        out += source;
        return {};
    }
    MarkupCompiler compiler(out, rules);
    for (std::size_t at = 0; at < source.size(); ++at) {
        const std::size_t end = source[at] == '[' ? source.find_first_of("[]", at + 1) : std::string_view::npos;
        if (end != std::string_view::npos && source[end] == ']' && compiler.add(source.substr(at, end + 1 - at))) {
            at = end;
        } else {
            const std::size_t first = at;
            while (at + 1 < source.size() && source[at + 1] != '[' && source[at + 1] != kLiteralBracket) ++at;
            (out += source[first] == kLiteralBracket ? '[' : source[first]) += source.substr(first + 1, at - first);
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

std::optional<std::int64_t> Text::next_ms() const {
    Mark mark;
    for (std::string_view rest = marked; !rest.empty();) {
        take_until_mark(rest, mark);
        if (mark.letter == 'n')
            return std::clamp<std::int64_t>(parse_int(mark.argument).value_or(0), 0, kLongestWaitMs);
    }
    return {};
}

std::vector<TextSpan> Text::spans() const {
    std::vector<TextSpan> spans;
    std::array<std::vector<std::string_view>, 'z' + 1> open;
    std::int64_t wait_ms = 0;
    const auto innermost = [&](char letter) { return open[letter].empty() ? std::string_view() : open[letter].back(); };
    const auto add = [&](std::string_view text) {
        spans.push_back({std::string(text),
                         !open['b'].empty(),
                         !open['i'].empty(),
                         std::string(innermost('c')),
                         parse_float(innermost('s')).value_or(1),
                         std::string(innermost('r')),
                         wait_ms,
                         parse_float(innermost('t')).value_or(1),
                         !open['u'].empty(),
                         !open['k'].empty(),
                         !open['q'].empty(),
                         !open['v'].empty(),
                         std::string(innermost('f')),
                         std::string(innermost('o')),
                         std::string(innermost('a')),
                         {},
                         std::string(target_of(innermost('l')))});
        wait_ms = 0;
    };
    Mark mark;
    for (std::string_view rest = marked; !rest.empty();) {
        if (const std::string_view text = take_until_mark(rest, mark); !text.empty()) add(text);
        if (mark.letter == 'w') {
            wait_ms += std::clamp<std::int64_t>(parse_int(mark.argument).value_or(0), 0, kLongestWaitMs);
        } else if (mark.letter == 'p') {
            add("\uFFFC");
            spans.back().picture = target_of(mark.argument);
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
