// Counting shows that a bracket is missing; only the indentation shows which.

#include <algorithm>

#include "compiler/parse/characters.h"
#include "compiler/parse/layout.h"
#include "compiler/parse/parse.h"

namespace ssf::parsing {
namespace {

bool is_brace(const Lexeme& lexeme) { return lexeme.type == Grammar::LBRACE || lexeme.type == Grammar::RBRACE; }

class Balancer {
public:
    Balancer(const Source& source, std::vector<Lexeme>& lexemes, Diagnostics& diagnostics, Diagnostics& guesses)
        : source_(source), lexemes_(lexemes), diagnostics_(diagnostics), guesses_(guesses) {}

    bool run() {
        balance_parentheses();
        apply_edits();
        if (!count_braces()) return false;
        if (unclosed_ + strays_ > 0) balance_braces();
        apply_edits();
        return true;
    }

private:
    struct Edit {
        std::size_t at;
        std::uint32_t added;  // Goes before `at`; kEndOfFile drops what is there.
    };
    struct OpenBrace {
        std::size_t at;
        std::size_t indent;
        bool indents;  // Its writer indents, so a line that is no deeper than it is outside it.
    };

    Span span_of(std::size_t at) const { return {&source_, lexemes_[at].begin, lexemes_[at].end}; }
    std::uint32_t type_at(std::size_t at) const { return at < lexemes_.size() ? lexemes_[at].type : kEndOfFile; }
    bool starts_line(std::size_t at) const {
        return type_at(at) != Grammar::LINE_BREAK && (at == 0 || type_at(at - 1) == Grammar::LINE_BREAK);
    }

    void apply_edits() {
        if (edits_.empty()) return;
        std::stable_sort(edits_.begin(), edits_.end(), [](const Edit& a, const Edit& b) { return a.at < b.at; });
        std::vector<Lexeme> edited;
        auto edit = edits_.begin();
        for (std::size_t at = 0; at <= lexemes_.size(); ++at) {
            bool kept = at < lexemes_.size();
            for (; edit != edits_.end() && edit->at == at; ++edit) {
                kept = kept && edit->added != kEndOfFile;
                if (edit->added != kEndOfFile) edited.push_back({edit->added, written_end(at), written_end(at)});
            }
            if (kept) edited.push_back(lexemes_[at]);
        }
        lexemes_ = std::move(edited);
        edits_.clear();
    }

    std::uint32_t written_end(std::size_t before) const { return before == 0 ? 0 : lexemes_[before - 1].end; }

    // No ( ) or [ ] holds a brace, so each must close before the next one.
    void balance_parentheses() {
        std::vector<std::size_t> open;
        for (std::size_t at = 0; at <= lexemes_.size(); ++at) {
            if (at == lexemes_.size() || is_brace(lexemes_[at])) {
                close_parentheses(open, at);
                open.clear();
            } else if (lexemes_[at].opens() || lexemes_[at].opens_bracket()) {
                open.push_back(at);
            } else if (!open.empty() && type_at(at) == partner_of(open.back())) {
                open.pop_back();
            }
        }
    }

    std::uint32_t partner_of(std::size_t at) const { return lexemes_[at].opens() ? Grammar::CLOSE : Grammar::RBRACKET; }

    void close_parentheses(const std::vector<std::size_t>& open, std::size_t limit) {
        const auto ends_line = [&](std::size_t at) {
            return type_at(at) == Grammar::LINE_BREAK && type_at(at - 1) != Grammar::COMMA &&
                   !lexemes_[at - 1].opens() && !lexemes_[at - 1].opens_bracket();
        };
        std::size_t end = 0;
        for (const std::size_t at : open) {
            if (end <= at) {
                for (end = at + 1; end < limit && !ends_line(end);) ++end;
                diagnostics_.error(Kind{"unclosed-parenthesis"}, span_of(at),
                                   lexemes_[at].opens() ? "this `(` is never closed" : "this `[` is never closed",
                                   "add a `" + std::string(spelling_of(partner_of(at))) + "` where it should end");
            }
            edits_.push_back({end, partner_of(at)});
        }
    }

    bool count_braces() {
        for (std::size_t at = 0; at < lexemes_.size(); ++at) {
            if (type_at(at) == Grammar::RBRACE) unclosed_ > 0 ? --unclosed_ : ++strays_;
            if (type_at(at) == Grammar::LBRACE && ++unclosed_ > kDeepestNesting) {
                report_too_deep(span_of(at), diagnostics_);
                return false;
            }
        }
        return true;
    }

    void balance_braces() {
        std::size_t indent = 0;
        std::size_t parentheses = 0;
        for (std::size_t at = 0; at < lexemes_.size(); ++at) {
            if (starts_line(at) && parentheses == 0) {
                indent = indent_at(source_, lexemes_[at].begin);
                while (unclosed_ > 0 && !open_.empty() && is_outside(at, indent, open_.back())) close_brace(at);
                if (!open_.empty() && indent > open_.back().indent) open_.back().indents = true;
            }
            if (lexemes_[at].opens() || lexemes_[at].opens_bracket()) ++parentheses;
            if ((type_at(at) == Grammar::CLOSE || type_at(at) == Grammar::RBRACKET) && parentheses > 0) --parentheses;
            if (type_at(at) == Grammar::LBRACE) {
                open_.push_back({at, indent, indent > 0 || type_at(at + 1) != Grammar::LINE_BREAK});
            }
            if (type_at(at) != Grammar::RBRACE) continue;
            if (open_.empty() || (strays_ > 0 && closes_too_soon(at, indent, open_.back()))) {
                stray_brace(at, indent);
            } else {
                open_.pop_back();
            }
        }
        while (!open_.empty()) close_brace(lexemes_.size());
    }

    bool is_outside(std::size_t at, std::size_t indent, const OpenBrace& brace) const {
        if (type_at(at) == Grammar::RBRACE) return indent < brace.indent;
        if (type_at(at) == Grammar::SCENE && indent == 0) return true;
        if (type_at(at) == Grammar::ACTION && open_.size() > 1 && indent <= brace.indent) return true;
        return brace.indents && indent <= brace.indent;
    }

    bool closes_too_soon(std::size_t at, std::size_t indent, const OpenBrace& brace) const {
        if (indent <= brace.indent) return false;
        if (starts_line(at)) return true;
        const std::uint32_t line = span_of(at).line();
        if (line == span_of(brace.at).line()) return false;
        const auto later = [&](std::uint32_t end, const Lexeme& one) { return end <= one.begin; };
        auto next = std::upper_bound(lexemes_.begin(), lexemes_.end(),
                                     source_.line_start(line) + source_.line_text(line).size(), later);
        while (next != lexemes_.end() && next->type == Grammar::LINE_BREAK) ++next;
        if (next == lexemes_.end()) return false;
        return indent_at(source_, next->begin) + (next->type == Grammar::RBRACE ? 1 : 0) > brace.indent;
    }

    void close_brace(std::size_t before) {
        Diagnostic& report = diagnostics_.error(Kind{"unclosed-brace"}, span_of(open_.back().at),
                                                "this `{` is never closed", "add a `}` at the end of the file");
        if (before < lexemes_.size()) report.hint = "add a `}` before line " + std::to_string(span_of(before).line());
        edits_.push_back({before, Grammar::RBRACE});
        if (before < lexemes_.size()) edits_.push_back({before, Grammar::LINE_BREAK});
        open_.pop_back();
        if (unclosed_ > 0) --unclosed_;
    }

    // The last token of the line that `brace` lines up with, if the lines between are deeper; else 0.
    std::size_t header_of(std::size_t brace, std::size_t indent) const {
        bool deeper = false;
        std::size_t last = 0;
        for (std::size_t at = brace; at-- > settled_;) {
            if (type_at(at) != Grammar::LINE_BREAK && type_at(at + 1) == Grammar::LINE_BREAK) last = at;
            if (!starts_line(at)) continue;
            const std::size_t found = indent_at(source_, lexemes_[at].begin);
            if (found <= indent) return deeper && found == indent && !is_brace(lexemes_[last]) ? last : 0;
            deeper = true;
        }
        return 0;
    }

    void stray_brace(std::size_t at, std::size_t indent) {
        if (strays_ > 0) --strays_;
        const std::size_t header = starts_line(at) ? header_of(at, indent) : 0;
        settled_ = at;
        if (header != 0 && (open_.empty() || open_.back().at < header)) {
            const Span end{&source_, lexemes_[header].end, lexemes_[header].end};
            diagnostics_
                .error(Kind{"missing-brace"}, end, "a `{` is missing here",
                       "the `}` on line " + std::to_string(span_of(at).line()) + " seems to close it")
                .fix = Fix{end, " {"};
            edits_.push_back({header + 1, Grammar::LBRACE});
        } else {
            guesses_.error(Kind{"stray-brace"}, span_of(at), "this `}` closes nothing",
                           "remove it, or add the `{` that it belongs to");
            edits_.push_back({at, kEndOfFile});
        }
    }

    const Source& source_;
    std::vector<Lexeme>& lexemes_;
    Diagnostics& diagnostics_;
    Diagnostics& guesses_;
    std::vector<Edit> edits_;
    std::vector<OpenBrace> open_;
    std::size_t unclosed_ = 0;
    std::size_t strays_ = 0;
    std::size_t settled_ = 0;  // No search for a header goes back past the last stray brace.
};

}  // namespace

bool balance_brackets(const Source& source, std::vector<Lexeme>& lexemes, Diagnostics& diagnostics,
                      Diagnostics& guesses) {
    return Balancer(source, lexemes, diagnostics, guesses).run();
}

}  // namespace ssf::parsing
