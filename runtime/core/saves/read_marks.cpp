#include "runtime/core/saves/read_marks.h"

#include <algorithm>

#include "runtime/core/identity/alignment.h"
#include "runtime/value/hash.h"

namespace ssf::core {
namespace {

bool bit_at(const std::string& bits, std::size_t at) {
    return at / 8 < bits.size() && (bits[at / 8] >> at % 8 & 1) != 0;
}

void set_bit(std::string& bits, std::size_t at) {
    if (bits.size() <= at / 8) bits.resize(at / 8 + 1);
    bits[at / 8] = static_cast<char>(bits[at / 8] | 1 << at % 8);
}

void make_set(std::vector<Word>& keys) {
    std::sort(keys.begin(), keys.end());
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
}

std::vector<Entry> entries_of(const std::vector<Word>& keys) {
    std::vector<Entry> entries(keys.size());
    for (std::size_t at = 0; at < keys.size(); ++at) entries[at].words = opaque_wording(keys[at]);
    return entries;
}

}  // namespace

std::vector<Word> ReadMarks::pauses_of(Word action) const {
    const abi::Action& row = program_.story.actions[action];
    std::vector<Word> ops;
    for (Word op = row.first_op; op < row.first_op + row.op_count; ++op) {
        if (program_.story.ops[op].key != 0 && program_.callee(op) == kNone) ops.push_back(op);
    }
    return ops;
}

// The first is by its present names.
std::vector<std::uint64_t> ReadMarks::ids_of(Word action) const {
    const auto names = [&](abi::Str own, abi::Str old) {
        std::vector<std::string_view> all{program_.str(own)};
        for (std::string_view was = program_.str(old); !was.empty();) all.push_back(take_name(was));
        return all;
    };
    const abi::Action& row = program_.story.actions[action];
    const abi::Scene scene = row.scene != kNone ? program_.story.scenes[row.scene] : abi::Scene{};
    std::vector<std::uint64_t> ids;
    for (const std::string_view outer : names(scene.name, scene.was)) {
        for (const std::string_view own : names(row.name, row.was)) ids.push_back(hash_bytes(own, hash_bytes(outer)));
    }
    return ids;
}

std::vector<Word> ReadMarks::look_up(Word action) {
    actions_[action].is_stale = false;
    if (groups_.empty()) return {};
    const std::vector<Word> ops = pauses_of(action);
    std::vector<Word> keys(ops.size()), read;
    std::ranges::transform(ops, keys.begin(), [&](Word op) { return program_.story.ops[op].key; });
    for (const std::uint64_t id : ids_of(action)) {
        const auto found = groups_.find(id);
        if (found == groups_.end()) continue;
        const Group& group = found->second;
        const std::vector<Partner> partners = align(entries_of(group.lines), entries_of(keys), Aligned::lines);
        for (std::size_t at = 0; at < partners.size(); ++at) {
            if (bit_at(group.read, at))
                read.push_back(partners[at].index != kNone ? keys[partners[at].index] : group.lines[at]);
        }
        read.insert(read.end(), group.others.begin(), group.others.end());
    }
    make_set(read);
    for (std::size_t at = 0; at < ops.size(); ++at) {
        if (std::binary_search(read.begin(), read.end(), keys[at])) read_[ops[at]] = 1;
    }
    make_set(keys);
    std::erase_if(read, [&](Word key) { return std::binary_search(keys.begin(), keys.end(), key); });
    return read;
}

void ReadMarks::merge(std::uint64_t id, Group group) {
    const Group own = std::exchange(groups_[id], {});
    const bool same_lines = own.lines == group.lines;
    for (std::size_t at = 0; at < own.lines.size(); ++at) {
        if (!bit_at(own.read, at)) continue;
        same_lines ? set_bit(group.read, at) : group.others.push_back(own.lines[at]);
    }
    group.others.insert(group.others.end(), own.others.begin(), own.others.end());
    make_set(group.others);
    groups_[id] = std::move(group);
}

void ReadMarks::merge(std::vector<std::pair<std::uint64_t, Group>> groups) {
    for (auto& each : groups) merge(each.first, std::move(each.second));
    for (Standing& action : actions_) action.is_stale = true;
}

const std::map<std::uint64_t, ReadMarks::Group>& ReadMarks::groups() {
    for (Word action = 0; has_news_ && action < actions_.size(); ++action) {
        if (!std::exchange(actions_[action].has_news, false)) continue;
        Group group;
        group.others = look_up(action);
        for (const Word op : pauses_of(action)) {
            if (read_[op] != 0) set_bit(group.read, group.lines.size());
            group.lines.push_back(program_.story.ops[op].key);
        }
        groups_[ids_of(action)[0]] = std::move(group);
    }
    has_news_ = false;
    return groups_;
}

}  // namespace ssf::core
