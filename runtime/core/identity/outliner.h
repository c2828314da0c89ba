#pragma once

// Makes the entries of a compiled story, for a save to hold or to be compared with.

#include <map>
#include <optional>
#include <vector>

#include "runtime/core/identity/outline.h"
#include "runtime/core/machine/program.h"

namespace ssf::core {

// The statements that one outline is of. Its members are ops, or rows of `draws`.
struct Family {
    Word action = kNone;
    Outline::Sort sort = Outline::Sort::line;
    Word subject = kNone;  // The action that is called, or the `extern func`.

    auto operator<=>(const Family&) const = default;
};

class Outliner {
public:
    explicit Outliner(Program& program) : program_(program), story_(program.story) {}

    Family family_of(Word op);
    Family family_of_draw(Word draw) const { return {story_.draws[draw].action, Outline::Sort::draw}; }
    // In their order.
    const std::vector<Word>& members(const Family& family);
    // Those of the members from `first` up to `end`.
    std::vector<Entry> entries(const Family& family, Word first, Word end);

    // A hash of exactly what a member says, by which it is looked for in the whole story.
    Word key(Outline::Sort sort, Word member) const;
    // Calls `visit(sort, member, key)` for every member of every family.
    template <class Visit>
    void each_member(const Visit& visit) const;

    // Whether one of the lines shortly before that op has those words.
    bool follows(Word op, Wording words);

private:
    std::optional<Outline::Sort> sort_of(Word op) const;
    Word subject_of(Word op) const;
    std::string_view own_words(Word op, const abi::Statement* row) const;
    Entry entry(Word op, Outline::Sort sort, const abi::Statement* row) const;

    Program& program_;
    const abi::Story& story_;
    std::map<Family, std::vector<Word>> members_;
    bool has_draws_ = false;
};

template <class Visit>
void Outliner::each_member(const Visit& visit) const {
    for (Word op = 0; op < story_.ops.count; ++op) {
        if (story_.ops[op].kind() == abi::OpKind::line) {
            visit(Outline::Sort::line, op, story_.ops[op].key);
        } else if (const auto sort = sort_of(op)) {
            visit(*sort, op, key(*sort, op));
        }
    }
    for (Word draw = 0; draw < story_.draws.count; ++draw)
        visit(Outline::Sort::draw, draw, key(Outline::Sort::draw, draw));
}

}  // namespace ssf::core
