#include "compiler/check/whole_story.h"

#include <algorithm>

#include "compiler/base/overloaded.h"
#include "runtime/value/hash.h"

namespace ssf::checking {
namespace {

template <class Row>
std::uint64_t hash_rows(const std::vector<Row>& rows, std::uint64_t seed) {
    return hash_bytes({reinterpret_cast<const char*>(rows.data()), rows.size() * sizeof(Row)}, seed);
}

std::uint64_t hash_logic(const ir::Function& function, std::uint64_t seed, std::vector<std::int64_t>& words) {
    words.clear();
    const auto add = [&](auto... each) { (words.push_back(static_cast<std::int64_t>(each)), ...); };
    for (const ir::Block& block : function.blocks) {
        for (const ir::Instruction& one : block.instructions) {
            add(one.opcode, one.real, one.target.place, one.target.bits, one.left.place, one.left.bits, one.right.place,
                one.right.bits);
        }
        add(block.terminator.index());
        std::visit(Overloaded{
                       [&](const ir::Jump& end) { add(end.target); },
                       [&](const ir::Branch& end) {
                           add(end.comparison, end.real, end.left.place, end.left.bits, end.right.place, end.right.bits,
                               end.if_true, end.if_false);
                       },
                       [&](const ir::Repeat& end) { add(end.target); },
                       [&](const ir::Run& end) { add(end.first, end.next); },
                       [&](const ir::Finish& end) { add(end.first); },
                   },
                   block.terminator);
    }
    return hash_rows(words, seed);
}

// Line numbers are left out, so that a new comment does not make a story a different one.
template <class Row>
std::uint64_t hash_table(const std::vector<Row>& rows, std::uint64_t seed) {
    if constexpr (requires(Row row) { row.line; }) {
        constexpr std::size_t kAtOnce = 1024;
        std::vector<Row> some;
        for (std::size_t at = 0; at < rows.size(); at += kAtOnce) {
            some.assign(rows.data() + at, rows.data() + std::min(rows.size(), at + kAtOnce));
            for (Row& row : some) row.line = 0;
            seed = hash_rows(some, seed);
        }
        return seed;
    } else {
        return hash_rows(rows, seed);
    }
}

void warn_of_unknown_tasks(World& world) {
    for (const auto& [name, span] : world.tasks.used) {
        if (world.tasks.makes_unknown || world.tasks.made.contains(name)) continue;
        Nearest nearest(name);
        if (world.name_errors.may_suggest(world.tasks.made.size())) {
            for (const std::string& spawned : world.tasks.made) nearest.consider(spawned);
        }
        world.diagnostics
            .warning(Kind{"task-never-spawned"}, span, fmt::format("no task named \"{}\" is ever spawned", name),
                     fmt::format("start it with `spawn \"{}\" {{ … }}`", name))
            .did_you_mean(nearest.best());
    }
}

}  // namespace

void warn_of_loose_ends(World& world) {
    // With errors about, the statement that would set a tag or show a sprite may be the broken one.
    if (world.diagnostics.has_errors()) return;
    warn_of_unknown_tasks(world);
    for (const auto& [name, tag] : world.tags) {
        if (tag.is_set || tag.tests.empty()) continue;
        Nearest nearest(name);
        if (world.name_errors.may_suggest(world.tags.size())) {
            for (const auto& other : world.tags) {
                if (other.second.is_set) nearest.consider(other.first);
            }
        }
        for (const Span test : tag.tests) {
            world.diagnostics
                .warning(Kind{"tag-never-set"}, test,
                         fmt::format("the tag \"{}\" is tested, but nothing sets it", name),
                         fmt::format("set it somewhere with `tag \"{}\"`", name))
                .did_you_mean(nearest.best());
        }
    }
    for (const auto& [name, span] : world.sprites.used) {
        if (world.sprites.makes_unknown || world.sprites.made.contains(name)) continue;
        Nearest nearest(name);
        if (world.name_errors.may_suggest(world.sprites.made.size())) {
            for (const std::string& shown : world.sprites.made) nearest.consider(shown);
        }
        world.diagnostics.warning(Kind{"sprite-never-shown"}, span,
                                  fmt::format("no sprite named \"{}\" is ever shown", name),
                                  nearest.best().empty() ? fmt::format("show it first with `sprite \"{}\" IMAGE`", name)
                                                         : fmt::format("did you mean `{}`?", nearest.best()));
    }
}

void list_scene_assets(World& world) {
    // The list only tells a player what to load ahead, and following every call from every scene would be quadratic.
    constexpr std::size_t kMostBorrowed = 500;
    ir::Story& out = world.out;
    out.assets = world.assets.used();
    std::vector<std::vector<Word>> actions_of(out.scenes.size());
    for (Word action = 0; action < out.actions.size(); ++action) {
        if (out.actions[action].scene != kNone) actions_of[out.actions[action].scene].push_back(action);
    }
    std::vector<Word> seen_for(out.actions.size(), kNone);
    std::unordered_map<abi::Str, Word> listed_for;
    for (Word scene = 0; scene < out.scenes.size(); ++scene) {
        out.scenes[scene].first_asset = count_of(out.scene_assets);
        std::vector<Word> queue = std::move(actions_of[scene]);
        for (const Word action : queue) seen_for[action] = scene;
        const std::size_t own = queue.size();
        std::size_t borrowed = 0;
        for (std::size_t at = 0; at < queue.size() && borrowed < kMostBorrowed; ++at) {
            const auto within_bound = [&] { return at < own || ++borrowed < kMostBorrowed; };
            const ActionSummary& summary = world.summaries[queue[at]];
            for (auto asset = summary.assets.begin(); asset != summary.assets.end() && within_bound(); ++asset) {
                if (std::exchange(listed_for[*asset], scene + 1) != scene + 1) out.scene_assets.push_back(*asset);
            }
            for (auto edge = summary.edges.begin(); edge != summary.edges.end() && within_bound(); ++edge) {
                if (edge->how == Edge::How::scene_handler) continue;
                if (std::exchange(seen_for[edge->target], scene) != scene) queue.push_back(edge->target);
            }
        }
        out.scenes[scene].asset_count = count_of(out.scene_assets) - out.scenes[scene].first_asset;
    }
}

void set_story_hash(ir::Story& story) {
    std::uint64_t hash = hash_bytes(story.text, story.header.start_scene);
#define SSF_HASH(Row, name) hash = hash_table(story.name, hash);
    SSF_TABLES(SSF_HASH)
#undef SSF_HASH
    std::vector<std::int64_t> words;
    for (const ir::Function& function : story.functions) hash = hash_logic(function, hash, words);
    story.header.hash_low = static_cast<Word>(hash);
    story.header.hash_high = static_cast<Word>(hash >> 32U);
}

}  // namespace ssf::checking
