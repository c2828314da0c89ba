#include <algorithm>

#include "compiler/tools/import/ink/cursor.h"
#include "compiler/tools/import/ink/effects.h"
#include "compiler/tools/import/ink/spacing.h"
#include "compiler/tools/import/ink/stages.h"

namespace ssf::import::ink {
namespace {

using Kind = Statement::Kind;

// SSF moves a sequence on whenever its statement runs, so only one at the top of a line fits in a string.
bool fits_in_string(const Statement& piece) {
    if (piece.kind == Kind::value) return !prints(piece.values[0]);
    if (piece.kind != Kind::sequence) return is_plain(piece);
    if (piece.shared != 0 || (piece.shuffled && piece.order != Statement::Order::cycle)) return false;
    return std::ranges::all_of(piece.branches,
                               [](const Branch& branch) { return std::ranges::all_of(branch.body, is_plain); });
}

void write_out_empty_branches(Statement& piece) {
    const bool may_skip = piece.kind == Kind::conditional
                              ? !piece.branches.back().conditions.empty()
                              : piece.kind == Kind::sequence && piece.order == Statement::Order::once;
    if (may_skip) piece.branches.emplace_back();
    if (piece.order == Statement::Order::once) piece.order = Statement::Order::stopping;
    for (Branch& branch : piece.branches) std::ranges::for_each(branch.body, write_out_empty_branches);
}

bool is_open(const Block& block) {
    return !block.empty() && block.back().kind == Kind::say && block.back().ending == Statement::Ending::open;
}

struct Joiner {
    Story& story;
    Flow& flow;

    void add_piece(Block& block, Statement piece) const {
        const auto is_gap = [](const Statement& one) { return one.kind == Kind::text && is_blank(one.text); };
        bool apart = !is_open(block);
        // The blanks that end a function's text are dropped only if they were printed alone.
        apart = apart || (flow.is_function && (is_gap(piece) || is_gap(block.back().pieces.back())));
        // A call is made before its line, so no value may be read ahead of it.
        if (!apart && piece.kind == Kind::value && acts(piece.values[0])) {
            const Block& earlier = block.back().pieces;
            apart = std::any_of(earlier.rbegin(), earlier.rend(),
                                [](const Statement& one) { return one.kind != Kind::text; });
        }
        if (apart) block.push_back(statement_of(Kind::say, piece.where));
        block.back().pieces.push_back(std::move(piece));
    }

    // A whole line in braces reads better as an `if`, which can also leave the line out.
    static bool is_whole_line(const Block& joined, const Block& block, std::size_t at) {
        if (block[at].branches.empty() || is_open(joined)) return false;
        if (at + 1 == block.size() || block[at + 1].kind != Kind::newline) return false;
        Block alone = {block[at]};
        write_out_empty_branches(alone[0]);
        return block[at].kind == Kind::conditional || !has_words(alone);
    }

    void add_label(Block& block) const {
        Place& label = story.labels.emplace_back();
        label.flow = &flow;
        block.push_back(statement_of(Kind::label, block.back().where));
        block.back().place = &label;
    }

    void join(Block& block) const {
        Block joined;
        for (std::size_t at = 0; at < block.size(); ++at) {
            Statement& statement = block[at];
            const Kind kind = statement.kind;
            const Statement* next = at + 1 < block.size() ? &block[at + 1] : nullptr;
            if (kind == Kind::newline || kind == Kind::glue) {
                if (!is_open(joined)) joined.push_back(statement_of(Kind::say, statement.where));
                joined.back().ending = kind == Kind::glue ? Statement::Ending::glue : Statement::Ending::newline;
            } else if (fits_in_string(statement) && !is_whole_line(joined, block, at)) {
                write_out_empty_branches(statement);
                add_piece(joined, std::move(statement));
            } else {
                for (Branch& branch : statement.branches) {
                    const bool ends_line = kind != Kind::choices && next && next->kind == Kind::newline;
                    if (ends_line && !branch.body.empty() && branch.body.back().kind != Kind::newline)
                        branch.body.push_back(*next);
                    join(branch.body);
                }
                const bool comes_back = !statement.branches.empty() || kind == Kind::tunnel || kind == Kind::thread;
                joined.push_back(std::move(statement));
                if (comes_back && next && next->kind != Kind::label) add_label(joined);
            }
        }
        block = std::move(joined);
    }
};

}  // namespace

void join_lines(Story& story) {
    for (Flow& flow : story.flows) Joiner{story, flow}.join(flow.body);
}

}  // namespace ssf::import::ink
