// What was not reached, told by its causes.

#include <algorithm>

#include "runtime/explore/search.h"
#include "runtime/explore/steering.h"

namespace ssf::explore {
namespace {

// Each costs a replay.
constexpr std::size_t kMostClosestRoutes = 100;

struct Group {
    const Region* region = nullptr;
    std::vector<const Missed*> members{};  // The first is nearest the entrance.

    std::vector<Place> lines() const {
        std::set<std::pair<std::string_view, Word>> sorted;
        for (const Missed* one : members) sorted.emplace(one->place.file, one->place.line);
        std::vector<Place> places;
        places.reserve(sorted.size());
        for (const auto& [file, line] : sorted) places.push_back({file, line});
        return places;
    }
};

std::vector<Group> grouped(const std::vector<const Missed*>& missed, const std::vector<Region>& regions) {
    static const Region kNoCause;
    std::map<Word, const Missed*> left;
    for (const Missed* one : missed) left[one->goals[0]] = one;
    std::vector<Group> groups;
    for (const Region& region : regions) {
        Group group{&region};
        for (const Word goal : region.goals) {
            if (const auto found = left.extract(goal)) group.members.push_back(found.mapped());
        }
        if (!group.members.empty()) groups.push_back(std::move(group));
    }
    // What stands after a `jump` has no way in at all.
    const Missed* last = nullptr;
    for (const auto& [goal, one] : left) {
        if (last == nullptr || one != last + 1 || one->place.file != last->place.file) groups.push_back({&kNoCause});
        groups.back().members.push_back(last = one);
    }
    return groups;
}

class Teller {
public:
    Teller(Search& search, Report& report) : search_(search), story_(search.program.story), report_(report) {}

    void tell(const std::vector<Missed>& missed, Steering* steering) {
        const Goals& possible = search_.guide.proof().possible;
        std::vector<const Missed*> dead, unknown;
        for (const Missed& one : missed) (report_.complete() || !one.any_in(possible) ? dead : unknown).push_back(&one);
        for (const Missed* one : unknown) hoped_for_.insert(ending_of(*one));
        if (!dead.empty()) {
            const std::vector<Region> regions = search_.guide.regions(steering == nullptr ? search_.met : possible);
            for (const Group& group : grouped(dead, regions)) tell_dead(group, steering == nullptr);
        }
        if (unknown.empty()) return;
        report_.lines_missed = Group{nullptr, unknown}.lines();
        const std::vector<Region> regions = search_.guide.regions(search_.met);
        std::vector<Group> groups = grouped(unknown, regions);
        std::ranges::stable_sort(groups, {}, [](const Group& group) { return group.members[0]; });
        for (const Group& group : groups) tell_miss(group, steering);
    }

private:
    std::string_view ending_of(const Missed& one) const { return ending_name(search_.program, one.goals[0]); }

    // Null unless it is an `ending` whose name no route reaches.
    Ending* lost_ending(const Missed& one) const {
        if (one.kind != Missed::Kind::ending) return nullptr;
        const auto found = std::ranges::find(report_.endings, ending_of(one), &Ending::name);
        return found != report_.endings.end() && !found->route ? &*found : nullptr;
    }

    static std::string cause_of(const Region& region, const Place& place) {
        if (region.cause.empty()) return {};
        std::string text = ": " + region.cause;
        const bool is_elsewhere = region.file != place.file;
        if (region.kind == Region::Kind::stop && is_elsewhere) text.append(" of ").append(region.file);
        if (region.kind == Region::Kind::test && (is_elsewhere || region.line != place.line))
            text +=
                (is_elsewhere ? " at " + std::string(region.file) + ':' : " at line ") + std::to_string(region.line);
        return region.bound.empty() ? text : text + ", as " + region.bound;
    }

    // A proof allows for all of these, and a search does not.
    std::vector<std::string> exclusions(const Group& group) const {
        std::vector<std::string> all;
        if (!group.members[0]->any_in(search_.guide.proof().possible)) return all;
        const Facts& facts = search_.facts;
        if (facts.persistent.any())
            all.emplace_back("`persistent` values from a playthrough that was left or rolled back before its end");
        if (story_.patterns.count > 0 && story_.languages.count > 0) all.emplace_back("the patterns of a translation");
        const auto has_capture = [&](const abi::Pattern& pattern) {
            if (pattern.action == kNone) return false;
            const abi::Action& action = story_.actions[pattern.action];
            const auto first = facts.interest_of_parameter.begin() + action.first_parameter;
            return std::any_of(first, first + action.parameter_count, [](Word interest) { return interest != 0; });
        };
        if (std::ranges::any_of(story_.patterns, has_capture)) all.emplace_back("odd spellings of a capture");
        return all;
    }

    void tell_dead(const Group& group, bool by_search) {
        const auto add = [&](Finding::Kind kind, const Missed& one, const std::string& what) {
            report_.findings.push_back({kind,
                                        one.place,
                                        what + cause_of(*group.region, one.place),
                                        {},
                                        {},
                                        by_search ? exclusions(group) : std::vector<std::string>()});
        };
        const Missed* first = nullptr;
        for (const Missed* one : group.members) {
            Ending* ending = hoped_for_.contains(ending_of(*one)) ? nullptr : lost_ending(*one);
            if (ending == nullptr && first == nullptr) first = one;
            if (ending == nullptr || !named_.insert(ending->name).second) continue;
            ending->reachable = false;
            add(Finding::Kind::unreachable_ending, *one, "no playthrough reaches the ending \"" + ending->name + '"');
        }
        if (first == nullptr) return;
        std::vector<Place> lines = group.lines();
        const std::string more = lines.size() == 1 ? ""
                                 : lines.size() == 2
                                     ? ", or the line that depends on it"
                                     : ", or the " + std::to_string(lines.size() - 1) + " lines that depend on it";
        add(Finding::Kind::unreachable_line, *first,
            (first->kind == Missed::Kind::option  ? "no playthrough is offered this option"
             : first->kind == Missed::Kind::press ? "no playthrough can press this"
                                                  : "no playthrough reaches this line") +
                more);
        report_.findings.back().region = std::move(lines);
    }

    void tell_miss(const Group& group, Steering* steering) {
        Miss& miss = report_.misses.emplace_back(Miss{group.members[0]->place, group.lines().size()});
        for (const Missed* one : group.members) {
            const Ending* ending = lost_ending(*one);
            if (ending != nullptr && std::ranges::count(miss.endings, ending->name) == 0)
                miss.endings.push_back(ending->name);
        }
        if (steering != nullptr && (report_.misses.size() <= kMostClosestRoutes || !miss.endings.empty()))
            steering->find_closest(*group.region, miss);
    }

    Search& search_;
    const abi::Story& story_;
    Report& report_;
    std::set<std::string_view> hoped_for_;  // Endings that may yet be reached somewhere.
    std::set<std::string> named_;
};

}  // namespace

void report_missed(Search& search, const std::vector<Missed>& missed, Steering* steering, Report& report) {
    Teller(search, report).tell(missed, steering);
}

}  // namespace ssf::explore
