#include "compiler/tools/import/ink/spacing.h"

#include <algorithm>

#include "compiler/tools/import/ink/cursor.h"

namespace ssf::import::ink {
namespace {

using Kind = Statement::Kind;

// A space is written only when a word follows it.
enum class Gap : std::uint8_t { not_wanted, after_word, owed };
enum class Next : std::uint8_t { nothing, word, space_then_word, unknown };

bool is_word(const Statement& value) {
    return value.values[0].shape.types != kNothing && !value.values[0].shape.untidy;
}

// Says whether all of its branches pass the test. join_lines has written out any empty one.
template <typename Test>
bool always(const Statement& piece, Test test) {
    return std::ranges::all_of(piece.branches, [&](const Branch& branch) { return test(branch.body); });
}

bool piece_has_words(const Statement& piece) {
    if (piece.kind == Kind::text) return !is_blank(piece.text);
    return piece.kind == Kind::value ? is_word(piece) : always(piece, has_words);
}

bool piece_starts_with_word(const Statement& piece) {
    if (piece.kind == Kind::text) return !piece.text.empty() && !is_blank(piece.text[0]);
    return piece.kind == Kind::value ? is_word(piece) : always(piece, starts_with_word);
}

// What follows each piece.
std::vector<Next> followers(const Block& pieces, Next last) {
    std::vector<Next> all(pieces.size(), last);
    bool words_follow = last == Next::word || last == Next::space_then_word;
    for (std::size_t at = pieces.size(); at-- > 1;) {
        const Statement& piece = pieces[at];
        words_follow = words_follow || piece_has_words(piece);
        if (piece_starts_with_word(piece)) {
            all[at - 1] = Next::word;
        } else if (piece.kind == Kind::text && words_follow) {
            all[at - 1] = Next::space_then_word;
        } else {
            const bool ends = piece.kind == Kind::text && all[at] == Next::nothing;
            all[at - 1] = ends ? Next::nothing : Next::unknown;
        }
    }
    return all;
}

void pay(Block& into, Gap& gap) {
    if (gap != Gap::owed) return;
    into.push_back(statement_of(Kind::text, {}, " "));
    gap = Gap::not_wanted;
}

void space_text(std::string& text, Gap& gap) {
    std::string tidy;
    for (const char byte : text) {
        if (is_blank(byte)) {
            if (gap == Gap::after_word) gap = Gap::owed;
            continue;
        }
        if (gap == Gap::owed) tidy += ' ';
        tidy += byte;
        gap = Gap::after_word;
    }
    text = std::move(tidy);
}

bool space_block(Block& pieces, Gap& gap, Next last);

bool space_branches(Statement& piece, Gap& gap, Next next) {
    std::vector<Gap> gaps(piece.branches.size(), gap);
    for (std::size_t at = 0; at < gaps.size(); ++at) {
        if (!space_block(piece.branches[at].body, gaps[at], next)) return false;
    }
    gap = gaps[0];
    const auto count = [&](Gap one) { return static_cast<std::size_t>(std::ranges::count(gaps, one)); };
    if (next == Next::nothing || count(gap) == gaps.size()) return true;
    if (next == Next::unknown) return false;
    if (next == Next::space_then_word && count(Gap::not_wanted) == 0) return true;
    for (std::size_t at = 0; at < gaps.size(); ++at) {
        if (next == Next::space_then_word && gaps[at] == Gap::after_word) gaps[at] = Gap::owed;
        pay(piece.branches[at].body, gaps[at]);
    }
    gap = Gap::not_wanted;
    return true;
}

bool space_block(Block& pieces, Gap& gap, Next last) {
    const std::vector<Next> next = followers(pieces, last);
    Block result;
    for (std::size_t at = 0; at < pieces.size(); ++at) {
        Statement& piece = pieces[at];
        if (piece.kind == Kind::text) {
            space_text(piece.text, gap);
        } else if (piece.kind == Kind::value) {
            if (is_word(piece)) {
                pay(result, gap);
                gap = Gap::after_word;
            } else if (piece.values[0].shape.types != kNothing) {
                return false;
            }
        } else {
            if (piece_has_words(piece)) pay(result, gap);
            if (!space_branches(piece, gap, next[at])) return false;
        }
        result.push_back(std::move(piece));
    }
    pieces = std::move(result);
    return true;
}

}  // namespace

bool has_words(const Block& pieces) { return std::ranges::any_of(pieces, piece_has_words); }

bool starts_with_word(const Block& pieces) { return !pieces.empty() && piece_starts_with_word(pieces[0]); }

bool only_blanks(const Block& pieces) {
    return std::ranges::all_of(pieces,
                               [](const Statement& piece) { return piece.kind == Kind::text && is_blank(piece.text); });
}

std::optional<Block> spaced(Block pieces, bool runs_on) {
    Gap gap = Gap::not_wanted;
    if (!has_words(pieces) || !space_block(pieces, gap, runs_on ? Next::word : Next::nothing)) return std::nullopt;
    if (runs_on) pay(pieces, gap);
    return pieces;
}

}  // namespace ssf::import::ink
