#include "compiler/tools/strings/notation.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "compiler/base/nearest.h"
#include "compiler/check/markup_reports.h"
#include "runtime/value/limits.h"
#include "runtime/value/markup.h"
#include "runtime/value/numbers.h"
#include "runtime/value/unicode.h"

namespace ssf::strings {
namespace {

constexpr std::string_view kEscapable = "\\$[";

// A backslash or a dollar is escaped only where it would be misread.
void append_plain(std::string& out, std::string_view text, bool before_mark, bool escape_brackets) {
    if (is_bare(text)) return void(out += text);
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view after = text.substr(at + 1);
        const bool special_next = after.empty() ? before_mark : kEscapable.find(after[0]) != std::string_view::npos;
        if ((text[at] == '\\' && special_next) || (text[at] == '$' && after.starts_with('{')) ||
            (text[at] == '[' && escape_brackets)) {
            out += '\\';
        }
        out += text[at];
    }
}

std::string spelled(std::string_view marked, const ir::Message& message, bool escape_brackets) {
    std::string out;
    while (!marked.empty()) {
        Mark mark;
        const std::string_view text = take_until_mark(marked, mark);
        append_plain(out, text, mark.letter != 0, escape_brackets);
        if (mark.letter == kHoleMark) {
            const auto index = static_cast<std::size_t>(parse_int(mark.argument).value_or(0));
            out += fmt::format("${{{}}}", hole_name(message, index));
        } else if (mark.letter != 0) {
            out += tag_of(mark);
        }
    }
    return out;
}

// Turns `${}` and escapes into what compile_markup() takes.
class HoleReader {
public:
    HoleReader(const ir::Message& message, Span span, Diagnostics& diagnostics, const Setting* setting)
        : message_(message), setting_(setting), span_(span), diagnostics_(diagnostics) {
        for (std::size_t at = 0; at < message.details().holes.size(); ++at) {
            Hole& hole = holes_[hole_name(message, at)];
            hole.indexes.push_back(at);
            // One form of a plural may say "a coin" where the next has the number.
            hole.left_out = !message.details().plural_forms.empty();
        }
    }

    std::string read(std::string_view text) {
        while (!text.empty() && !failed_) {
            if (text.starts_with("${")) {
                take_hole(text);
            } else if (text.size() > 1 && text[0] == '\\' && kEscapable.find(text[1]) != std::string_view::npos) {
                out_ += text[1] == '[' ? kLiteralBracket : text[1];
                text.remove_prefix(2);
            } else {
                const auto end =
                    std::find_if(text.begin() + 1, text.end(), [](char one) { return one == '$' || one == '\\'; });
                out_.append(text.begin(), end);
                text = {end, text.end()};
            }
        }
        for (const auto& [name, hole] : holes_) {
            if (hole.uses > 0 || hole.left_out || failed_) continue;
            diagnostics_.error(Kind{"missing-placeholder"}, span_,
                               fmt::format("this translation leaves out `${{{}}}`", name),
                               fmt::format("put it in, or write `${{!{}}}` to leave it out on purpose", name));
        }
        // Half a text would give false reports of its markup.
        return failed_ ? "" : std::move(out_);
    }

private:
    struct Hole {
        std::vector<std::size_t> indexes;  // Several if it is written twice; two draws of `random` differ.
        std::size_t uses = 0;
        bool left_out = false;
    };

    void take_hole(std::string_view& text) {
        const std::size_t end = end_of_hole(text);
        if (end == std::string_view::npos) {
            failed_ = true;
            diagnostics_.error(Kind{"unclosed-placeholder"}, narrowed(span_, "${"), "this `${` is never closed",
                               "add its `}`, or write `\\\\${` for the characters themselves");
            return;
        }
        const std::string_view written = text.substr(0, end + 1);
        text.remove_prefix(end + 1);
        const std::string_view inside = written.substr(2, end - 2);
        if (setting_ == nullptr || !is_agreement(inside) || holes_.contains(on_one_line(inside)))
            return void(append_placeholder(inside, out_));
        const auto inner = [&](std::string_view source, std::string& out) { return append_placeholder(source, out); };
        failed_ = !append_agreement(written, message_, *setting_, narrowed(span_, written.substr(0, written.find('"'))),
                                    inner, diagnostics_, out_);
    }

    // A translator's own `${}` may hold strings, with more of them inside.
    static std::size_t end_of_hole(std::string_view text) {
        std::string open;
        for (std::size_t at = 0; at < text.size(); ++at) {
            const bool in_string = open.ends_with('"');
            if (in_string && text[at] == '\\') {
                ++at;
            } else if (text[at] == (in_string ? '"' : '}')) {
                open.pop_back();
                if (open.empty()) return at;
            } else if (text[at] == '"' || text.substr(at).starts_with("${")) {
                open += text[at];
            }
        }
        return text.find('}');
    }

    bool append_placeholder(std::string_view inside, std::string& out) {
        std::string name = on_one_line(inside);
        const bool left_out = name.starts_with('!');
        if (left_out) name.erase(0, 1);
        const auto found = holes_.find(name);
        if (found == holes_.end()) {
            report_unknown(fmt::format("${{{}}}", inside), name);
            return false;
        }
        Hole& hole = found->second;
        hole.left_out = hole.left_out || left_out;
        if (!left_out) append_hole(out, hole.indexes[std::min(hole.uses++, hole.indexes.size() - 1)]);
        return true;
    }

    void report_unknown(std::string_view written, std::string_view name) {
        failed_ = true;
        Nearest nearest(name);
        std::string known;
        for (const auto& hole : holes_) {
            nearest.consider(hole.first);
            known += fmt::format("{} `${{{}}}`", known.empty() ? "it has" : ",", hole.first);
        }
        diagnostics_
            .error(Kind{"unknown-placeholder"}, narrowed(span_, written),
                   fmt::format("the original has no `{}`", written), known.empty() ? "remove it" : known)
            .did_you_mean(nearest.best().empty() ? "" : fmt::format("${{{}}}", nearest.best()));
    }

    const ir::Message& message_;
    const Setting* setting_;
    Span span_;
    Diagnostics& diagnostics_;
    std::map<std::string, Hole> holes_;
    std::string out_;
    bool failed_ = false;
};

}  // namespace

// No early exit, so that the compiler can test many bytes at once.
bool is_bare(std::string_view text) {
    unsigned char special = 0;
    for (const char one : text) {
        for (const char sign : {'\\', '$', '[', kMarkBegin}) special |= static_cast<unsigned char>(one == sign);
    }
    return special == 0;
}

bool is_own_template(std::string_view translation, const ir::Message& message) {
    return message.details().holes.empty() && is_bare(translation) && translation.size() <= kLongestString;
}

std::string on_one_line(std::string_view text) {
    if (std::ranges::all_of(text, [](char one) { return one > ' ' && one <= '~'; })) return std::string(text);
    std::string out;
    for (text = trim(text); !text.empty();) {
        const std::string_view before = text;
        take_character(text);
        const std::string_view character = before.substr(0, before.size() - text.size());
        if (!trim(character).empty()) {
            out += character;
        } else if (!out.ends_with(' ')) {
            out += ' ';
        }
    }
    return to_nfc(out);
}

std::string hole_name(const ir::Message& message, std::size_t index) {
    const std::string& source = message.details().holes[index];
    return source.find_first_of("\"}") == std::string::npos ? on_one_line(source) : fmt::format("#{}", index + 1);
}

std::string to_notation(std::string_view message_template, const ir::Message& message) {
    if (is_bare(message_template)) return std::string(message_template);
    std::string plain = spelled(message_template, message, false);
    if (message_template.find('[') == std::string_view::npos) return plain;
    // Most brackets are no markup, and translators are spared their escapes.
    Diagnostics problems;
    const bool reads_back = from_notation(plain, message, message.span, problems) == message_template;
    return reads_back && problems.all().empty() ? plain : spelled(message_template, message, true);
}

std::string from_notation(std::string_view translation, const ir::Message& message, Span span, Diagnostics& diagnostics,
                          const Setting* setting) {
    if (is_own_template(translation, message)) return std::string(translation);
    const auto resolve = [&](std::string_view name, std::string_view value) {
        const auto found = message.details().targets.find(fmt::format("{}={}", name, value));
        return found != message.details().targets.end() ? std::optional(found->second) : std::nullopt;
    };
    std::string out;
    for (const MarkupProblem& problem :
         compile_markup(HoleReader(message, span, diagnostics, setting).read(translation), out,
                        {message.has_new_markup, resolve})) {
        report_markup(problem, span, diagnostics);
    }
    if (out.size() > kLongestString) report_too_long(span, diagnostics);
    return out;
}

}  // namespace ssf::strings
