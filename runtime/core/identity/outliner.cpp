#include "runtime/core/identity/outliner.h"

#include <algorithm>
#include <utility>

#include "runtime/core/identity/evidence.h"
#include "runtime/value/hash.h"

namespace ssf::core {
namespace {

using Sort = Outline::Sort;

std::uint16_t shortened(Word hash) { return static_cast<std::uint16_t>(hash); }

}  // namespace

std::optional<Sort> Outliner::sort_of(Word op) const {
    constexpr std::array<std::pair<abi::OpKind, Sort>, 11> kSorts = {{
        {abi::OpKind::line, Sort::line},
        {abi::OpKind::say, Sort::line},
        {abi::OpKind::pause, Sort::blank},
        {abi::OpKind::popup, Sort::popup},
        {abi::OpKind::choice, Sort::choice},
        {abi::OpKind::ask, Sort::ask},
        {abi::OpKind::external, Sort::external},
        {abi::OpKind::call, Sort::call},
        {abi::OpKind::call_in_scene, Sort::call},
        {abi::OpKind::ending, Sort::ending},
        {abi::OpKind::screen, Sort::screen},
    }};
    for (const auto& [kind, sort] : kSorts) {
        if (kind == story_.ops[op].kind()) return sort;
    }
    return {};
}

Word Outliner::subject_of(Word op) const {
    return story_.ops[op].kind() == abi::OpKind::external ? program_.read<op::External>(op).func.row()
                                                          : program_.callee(op);
}

Family Outliner::family_of(Word op) {
    return {program_.action_of(op), sort_of(op).value_or(Sort::line), subject_of(op)};
}

const std::vector<Word>& Outliner::members(const Family& family) {
    if (family.sort == Sort::draw && !std::exchange(has_draws_, true)) {
        for (Word draw = 0; draw < story_.draws.count; ++draw) members_[family_of_draw(draw)].push_back(draw);
    }
    const auto [found, added] = members_.try_emplace(family);
    if (!added || family.sort == Sort::draw) return found->second;
    const abi::Action& action = story_.actions[family.action];
    for (Word op = action.first_op; op < action.first_op + action.op_count; ++op) {
        const bool is_member = story_.ops[op].kind() == abi::OpKind::line
                                   ? family.sort == Sort::line
                                   : sort_of(op) == family.sort && subject_of(op) == family.subject;
        if (is_member) found->second.push_back(op);
    }
    return found->second;
}

std::string_view Outliner::own_words(Word op, const abi::Statement* row) const {
    if (row != nullptr) return program_.str(row->words);
    if (story_.ops[op].kind() == abi::OpKind::line) return program_.str(program_.read<op::PlainLine>(op).message);
    return program_.str(story_.ops[op].kind() == abi::OpKind::say ? program_.read<op::Say>(op).line.text.low : 0);
}

Entry Outliner::entry(Word op, Sort sort, const abi::Statement* row) const {
    Entry entry;
    const std::string_view own = own_words(op, row);
    if (row == nullptr || sort == Sort::line || sort == Sort::popup) {
        entry.words = wording_of({own});
        return entry;
    }
    entry.words = wording_of({own, program_.str(row->lead), program_.str(row->earlier)});
    entry.effects = row->effects;
    entry.after = shortened(row->after);
    entry.version = row->version;
    if (sort != Sort::choice) return entry;
    const abi::Choice& choice = program_.choice_at(op);
    entry.options.resize(choice.option_count);
    for (Word at = 0; at < choice.option_count; ++at) {
        const abi::Option& option = story_.options[choice.first_option + at];
        Entry& made = entry.options[at];
        made.words = wording_of({program_.str(option.words)});
        made.effects = option.effects;
        made.after = shortened(option.body);
        made.version = option.version;
    }
    return entry;
}

std::vector<Entry> Outliner::entries(const Family& family, Word first, Word end) {
    const std::vector<Word>& all = members(family);
    std::vector<Entry> made;
    made.reserve(end - first);
    if (family.sort == Sort::draw) {
        for (Word at = first; at < end; ++at) {
            const abi::Draw& draw = story_.draws[all[at]];
            Entry& one = made.emplace_back();
            one.words = wording_of({program_.str(draw.lead)});
            one.effects = draw.subject;
            one.before = shortened(draw.logic - (at > 0 ? story_.draws[all[at - 1]].logic : 0));
        }
        return made;
    }
    const abi::Statement* row =
        program_.statement_from(first > 0 ? all[first - 1] + 1 : story_.actions[family.action].first_op);
    for (Word at = first; at < end; ++at) {
        Word before = 0;
        const abi::Statement* own = nullptr;
        for (; row != story_.statements.end() && row->op <= all[at]; ++row) {
            before += row->before;
            if (row->op == all[at]) own = row;
        }
        made.emplace_back(entry(all[at], family.sort, own)).before = shortened(before);
    }
    return made;
}

Word Outliner::key(Sort sort, Word member) const {
    if (sort == Sort::draw) return story_.draws[member].subject;
    const Word own = story_.ops[member].key;
    if (sort != Sort::choice) return own;
    // Many a choice is Yes or No.
    const Word line = program_.choice_at(member).line_key;
    return own + (line != 0 ? line : key_of(program_.str(program_.statement_from(member)->lead)));
}

bool Outliner::follows(Word op, Wording words) {
    constexpr int kMostLines = 64;
    const Word first = story_.actions[program_.action_of(op)].first_op;
    for (int lines = 0; op > first && lines < kMostLines;) {
        if (sort_of(--op) != Sort::line) continue;
        ++lines;
        if (likeness(words, wording_of({own_words(op, program_.statement_at(op))})) >= kCloseWords) return true;
    }
    return false;
}

}  // namespace ssf::core
