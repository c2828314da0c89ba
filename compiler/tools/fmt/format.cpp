#include "compiler/tools/fmt/format.h"

#include <algorithm>
#include <utility>

#include "compiler/tools/fmt/pieces.h"
#include "runtime/value/unicode.h"

namespace ssf {
namespace {

using formatting::Piece;

constexpr int kIndentWidth = 4;

std::string_view line_end_of(const Source& source) {
    return source.line_count() == 1 ? "\n"
                                    : source.text().substr(0, source.line_start(2)).substr(source.line_text(1).size());
}

bool touch(const Piece& left, const Piece& right) {
    const auto binds = [](const Piece& piece) {
        return piece.text == "." || piece.text == ".." || (piece.text == "=" && !piece.spaced);
    };
    if (right.is_comment) return false;
    if ((right.text == "(" || right.text == "[") && right.opens_call) return true;
    if (right.in_type || (left.in_type && left.text == "<") || left.text == "[" || right.text == "]") return true;
    return binds(left) || binds(right) || left.text == "(" || (left.text == "-" && !left.spaced) || right.text == ")" ||
           right.text == "," || right.text == ":";
}

class Printer {
public:
    explicit Printer(const Source& source) : line_end_(line_end_of(source)) { out_.reserve(source.text().size()); }

    std::string print(const std::vector<Piece>& pieces) {
        for (std::size_t at = 0; at < pieces.size(); ++at) {
            const Piece& piece = pieces[at];
            while (open_.back().kind == Nest::statement && open_.back().end <= piece.begin) open_.pop_back();
            if (at > 0) separate(pieces[at - 1], piece);
            out_ += piece.is_comment ? trim(piece.text) : piece.text;
            nest(piece);
        }
        if (!out_.empty()) out_ += line_end_;
        return std::move(out_);
    }

private:
    // What is open at the piece at hand. Its lines after the first stand one step further in than `indent`.
    struct Nest {
        enum Kind : std::uint8_t { braces, parentheses, statement } kind;
        int indent;
        bool one_line;  // It is, or is in, a block written on one line.
        std::uint32_t end = 0;
        bool takes_else = false;
    };

    void separate(const Piece& left, const Piece& right) {
        const std::uint32_t breaks = breaks_between(left, right);
        for (std::uint32_t count = 0; count < breaks; ++count) out_ += line_end_;
        if (breaks > 0) {
            indent_ = indent_of(left, right);
            out_.append(static_cast<std::size_t>(indent_) * kIndentWidth, ' ');
            return;
        }
        const bool next_to_brace = left.text == "{" || right.text == "{" || right.text == "}";
        const bool by_else = left.text == "else" || (left.text == "}" && right.text == "else");
        if (right.after_semicolon && open_.back().one_line && !next_to_brace && !by_else) {
            out_ += "; ";
        } else if (!touch(left, right)) {
            out_ += ' ';
        }
    }

    std::uint32_t breaks_between(const Piece& left, const Piece& right) const {
        if (open_.back().one_line || (right.is_comment && right.breaks_before == 0)) return 0;
        const bool after_block = left.text == "}" && left.spans_lines;
        if (right.text == "{") return left.is_comment ? 1 : 0;
        if (left.text == "{" || right.text == "}") return 1;
        if ((right.text == "else" && after_block && !right.starts_item) || (left.text == "else" && right.text == "if"))
            return 0;
        if (after_block && open_.size() == 1) return 2;
        const bool new_item = right.starts_item || right.after_semicolon || (left.text == "}" && right.text != "else");
        return std::clamp<std::uint32_t>(right.breaks_before, new_item ? 1 : 0, 2);
    }

    int indent_of(const Piece& before, const Piece& piece) const {
        const Nest& inner = open_.back();
        if (piece.text == "{") return block_indent();
        if (piece.text == "}" || piece.text == ")" || piece.text == "]" || (piece.text == "else" && inner.takes_else))
            return inner.indent;
        // In a declaration, which is no nest of its own.
        if (piece.text == "else" && inner.kind == Nest::braces && before.text != "}" && !piece.starts_item)
            return inner.indent + 2;
        return inner.indent + 1;
    }

    // A block lines up with its statement, or else with the declaration or option that it ends.
    int block_indent() const { return open_.back().indent + (open_.back().kind == Nest::statement ? 0 : 1); }

    void nest(const Piece& piece) {
        const bool one_line = open_.back().one_line;
        if (piece.statement_end != 0) {
            open_.push_back({Nest::statement, indent_, one_line, piece.statement_end, piece.takes_else});
        }
        if (piece.text == "{") open_.push_back({Nest::braces, block_indent(), !piece.spans_lines});
        if (piece.text == "(" || piece.text == "[") open_.push_back({Nest::parentheses, indent_, one_line});
        if (piece.text == "}" || piece.text == ")" || piece.text == "]") open_.pop_back();
    }

    std::string_view line_end_;
    std::string out_;
    std::vector<Nest> open_{{Nest::braces, -1, false}};
    int indent_ = 0;  // Of the line at hand.
};

}  // namespace

std::string format(const ast::File& file) { return Printer(*file.source).print(formatting::pieces_of(file)); }

}  // namespace ssf
