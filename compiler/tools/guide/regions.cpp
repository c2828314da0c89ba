#include "compiler/tools/guide/regions.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/tools/guide/live_blocks.h"
#include "compiler/tools/guide/wording.h"

namespace ssf::guide {
namespace {

constexpr std::size_t kMostConditions = 3, kMostSides = 16;

// Floods the dead code from each of its entrances.
class Surveyor {
public:
    Surveyor(const Script& script, const Goals& reached, const Barred& barred)
        : script_(script),
          story_(script.story),
          reached_(reached),
          barred_(barred),
          live_(script, reached, barred),
          of_block_(script.blocks.size(), kNone),
          of_goal_(reached.size(), kNone) {}

    std::vector<Region> run() {
        for (Word block = 0; block < script_.blocks.size(); ++block) enter_from(block);
        for (const Start& start : std::exchange(starts_, {})) flood(start);
        for (Word block = 0; block < script_.blocks.size(); ++block) enter_option(block);
        enter_unused(true);
        enter_unused(false);
        return merged();
    }

private:
    struct Start {
        Word region, block, op;
    };

    Word add_region(Region::Kind kind, Word action, Word line, std::string cause) {
        regions_.push_back({{}, kind, std::move(cause), {}, story_.str(story_.actions[action].file), line});
        return static_cast<Word>(regions_.size() - 1);
    }

    void enter_from(Word number) {
        const Script::Block& block = script_.blocks[number];
        if (!live_.has(number)) return;
        const auto stopped_at = [&](Word line) {
            return add_region(Region::Kind::stop, block.action, line, fmt::format("nothing gets past line {}", line));
        };
        for (Word op = block.first_op; op < block.end_op; ++op) {
            if (reached_[op]) continue;
            return starts_.push_back(
                {stopped_at(op > block.first_op ? story_.ops[op - 1].line : block.source->line), number, op});
        }
        for (const Side side : {2 * number, 2 * number + 1}) {
            const Word next = script_.target(side);
            if (next == kNone || (block.arm < Script::kTimeout && side % 2 == 0)) continue;
            if (live_.has(next)) continue;
            if (of_block_[next] == kNone) {
                of_block_[next] = block.first_op != block.end_op ? stopped_at(story_.ops[block.end_op - 1].line)
                                                                 : add_region(Region::Kind::test, block.action,
                                                                              block.source->line, cause_at(side));
                starts_.push_back({of_block_[next], next, kNone});
            }
            add_way(of_block_[next], side);
        }
    }

    void add_way(Word number, Side side) {
        Region& region = regions_[number];
        if (const auto bar = barred_.find(side);
            bar != barred_.end() && !bar->second.empty() && region.bound.find(bar->second) == std::string::npos)
            region.bound.append(region.bound.empty() ? "" : ", and ") += bar->second;
        if (const LiveBlocks::Writer* writer = live_.blame(side)) blamed_.try_emplace(number, *writer);
        std::vector<Side> sides = {side};
        for (std::size_t at = 0; at < sides.size() && sides.size() < kMostSides; ++at) {
            for (const Side earlier : script_.blocks[sides[at] / 2].before) {
                if (script_.blocks[earlier / 2].arm == kNone && std::ranges::count(sides, earlier) == 0)
                    sides.push_back(earlier);
            }
        }
        region.sides.insert(region.sides.end(), sides.begin(), sides.end());
    }

    // The one way into a branch that may itself never be reached.
    Side only_way_to(Side side) const {
        const Script::Block& block = script_.blocks[side / 2];
        const Script::Block& other = script_.blocks[script_.target(side ^ 1U)];
        const bool surely_reached =
            other.before.size() == 1 && other.first_op != other.end_op && reached_[other.first_op];
        if (surely_reached || barred_.contains(side) || block.before.size() != 1) return kNone;
        const Script::Block& source = script_.blocks[block.before[0] / 2];
        return source.branch != nullptr && source.arm == kNone ? block.before[0] : kNone;
    }

    std::string cause_at(Side side) const {
        const Condition own = condition_at(script_, side);
        if (own.text.empty()) return {};
        std::vector<Condition> all = {own};
        while ((side = only_way_to(side)) != kNone) {
            Condition outer = condition_at(script_, side);
            if (outer.text.empty() || all.size() == kMostConditions) break;
            if (outer.text != all.front().text) all.insert(all.begin(), std::move(outer));
        }
        if (all.size() == 1 && !own.never.empty()) return own.never;
        if (all.size() == 1) return own.text + (own.holds ? " never holds" : " always holds");
        std::string text;
        for (const Condition& one : all)
            text.append(text.empty() ? "" : " and ").append(one.holds ? "" : "not ") += one.text;
        return text + " never hold together";
    }

    std::string cause_of_option(Word option) const {
        const std::string conditions = conditions_of(script_, option);
        const std::string object(story_.str(story_.options[option].object));
        if (!object.empty())
            return "no path leads to `" + object + '`' + (conditions.empty() ? "" : " while " + conditions + " holds");
        const bool several = conditions.find("` and `") != std::string::npos;
        return conditions.empty() ? "" : conditions + (several ? " never hold together" : " never holds");
    }

    void enter_option(Word number) {
        const Script::Block& block = script_.blocks[number];
        const Word option = block.arm;
        if (option >= Script::kTimeout || of_goal_[script_.goal_of(option)] != kNone ||
            reached_[script_.goal_of(option)] || !live_.has(script_.choice_of_option[option]))
            return;
        const auto known = of_option_.find(option);
        Word region = known != of_option_.end() ? known->second : kNone;
        if (region == kNone) {
            region = add_region(Region::Kind::test, block.action, story_.options[option].line, cause_of_option(option));
            const auto [first, end] = script_.tests_of_option.equal_range(option);
            for (auto test = std::make_reverse_iterator(end); test != std::make_reverse_iterator(first); ++test) {
                const Side side = 2 * test->second + (script_.blocks[test->second].test->negated ? 1 : 0);
                regions_[region].sides.push_back(side);
                if (!live_.is_open(side) && live_.has(test->second)) add_way(region, side);
            }
        }
        claim(script_.goal_of(option), region);
        if (live_.has(block.next[0]) || of_block_[block.next[0]] != kNone) return;
        of_block_[block.next[0]] = region;
        flood({region, block.next[0], kNone});
    }

    // With `only_roots`, those that not even dead code leads to.
    void enter_unused(bool only_roots) {
        std::set<Word> led_to;
        for (Word op = 0; only_roots && op < story_.ops.size(); ++op)
            each_lead(op, [&](Word action) { led_to.insert(action); });
        for (Word action = 0; action < story_.actions.size(); ++action) {
            const Word entry = script_.entry[action];
            const abi::Action& row = story_.actions[action];
            if (entry == kNone || live_.has(entry) || of_block_[entry] != kNone || row.from_library != 0 ||
                led_to.contains(action))
                continue;
            const abi::Scene* scene = row.scene != kNone ? &story_.scenes[row.scene] : nullptr;
            const bool opens = scene != nullptr && (scene->come == action || scene->first_come == action);
            const Word region =
                add_region(Region::Kind::unused, action, story_.ops[row.first_op].line,
                           opens ? fmt::format("nothing leads to the scene `{}`", story_.str(scene->name))
                                 : fmt::format("nothing runs `{}`", story_.str(row.name)));
            if (opens) each_action_of(row.scene, [&](Word one) { enter_block(script_.entry[one], region); });
            enter_block(entry, region);
            for (const Start& start : std::exchange(starts_, {})) flood(start);
        }
    }

    template <class Visit>
    void each_action_of(Word scene, const Visit& visit) const {
        const abi::Scene& row = story_.scenes[scene];
        for (const Word action : {row.first_come, row.come, row.unmatched}) {
            if (action != kNone) visit(action);
        }
    }

    template <class Visit>
    void each_lead(Word op, const Visit& visit) const {
        story_.each_edge(
            op, [&](op::Edge edge, Word row) { edge == op::Edge::enter ? each_action_of(row, visit) : visit(row); });
        const abi::OpKind kind = story_.ops[op].kind();
        if (kind == abi::OpKind::add_dialog)
            visit(story_.patterns[story_.read<op::AddDialog>(op).pattern.row()].action);
        if (kind != abi::OpKind::switch_dialog) return;
        for (const abi::Pattern& pattern : story_.patterns) {
            if (pattern.dialog == story_.read<op::SwitchDialog>(op).dialog.row()) visit(pattern.action);
        }
    }

    void enter_block(Word block, Word region) {
        if (block == kNone || live_.has(block) || of_block_[block] != kNone) return;
        of_block_[block] = region;
        starts_.push_back({region, block, kNone});
    }

    void claim(Word goal, Word region) {
        if (reached_[goal] || of_goal_[goal] != kNone) return;
        of_goal_[goal] = region;
        regions_[region].goals.push_back(goal);
    }

    void flood(const Start& first) {
        for (starts_ = {first}; !starts_.empty();) {
            const Start start = starts_.back();
            starts_.pop_back();
            const Script::Block& block = script_.blocks[start.block];
            enter_block(block.next[1], start.region);
            enter_block(block.next[0], start.region);
            if (block.arm < Script::kTimeout && !live_.has(script_.choice_of_option[block.arm]))
                claim(script_.goal_of(block.arm), start.region);
            if (block.source->offers != kNone) of_option_.emplace(block.source->offers, start.region);
            for (Word op = start.op != kNone ? start.op : block.first_op; op < block.end_op; ++op) {
                claim(op, start.region);
                if (const auto offer = script_.option_of_offer.find(op); offer != script_.option_of_offer.end())
                    of_option_.emplace(offer->second, start.region);
                each_lead(op, [&](Word action) { enter_block(script_.entry[action], start.region); });
            }
        }
    }

    // What waits on a variable that only dead code sets is a part of that code's region.
    std::vector<Region> merged() {
        const auto cause_of = [&](Word region) {
            const auto writer = blamed_.find(region);
            if (writer == blamed_.end()) return kNone;
            return writer->second.block != kNone ? of_block_[writer->second.block] : of_goal_[writer->second.goal];
        };
        for (Word region = 0; region < regions_.size(); ++region) {
            std::set<Word> seen = {region};
            Word root = region;
            while (cause_of(root) != kNone && seen.insert(cause_of(root)).second) root = cause_of(root);
            // Those that wait on one another are told as one.
            if (cause_of(root) != kNone) blamed_.erase(root);
            if (root == region) continue;
            const std::vector<Word> goals = std::exchange(regions_[region].goals, {});
            regions_[root].goals.insert(regions_[root].goals.end(), goals.begin(), goals.end());
        }
        std::erase_if(regions_, [](const Region& region) { return region.goals.empty(); });
        return std::move(regions_);
    }

    const Script& script_;
    const ir::Story& story_;
    const Goals& reached_;
    const Barred& barred_;
    const LiveBlocks live_;
    std::vector<Region> regions_;
    std::vector<Word> of_block_, of_goal_;  // These three give a region.
    std::map<Word, Word> of_option_;
    std::map<Word, LiveBlocks::Writer> blamed_;  // By region.
    std::vector<Start> starts_;
};

}  // namespace

std::string conditions_of(const Script& script, Word option) {
    std::string text;
    std::uint32_t end = 0;
    const auto [first, last] = script.tests_of_option.equal_range(option);
    std::map<std::pair<std::uint32_t, std::int64_t>, Word> in_order;
    for (auto test = first; test != last; ++test) {
        const Span whole = script.blocks[test->second].test->whole;
        in_order.try_emplace({whole.begin, -std::int64_t{whole.end}}, test->second);
    }
    // One condition may lie inside another.
    for (const auto& [span, block] : in_order) {
        if (span.first < end) continue;
        end = script.blocks[block].test->whole.end;
        text.append(text.empty() ? "" : " and ") += condition_at(script, 2 * block).text;
    }
    return text;
}

std::vector<Region> find_regions(const Script& script, const Goals& reached, const Barred& barred) {
    return Surveyor(script, reached, barred).run();
}

}  // namespace ssf::guide
