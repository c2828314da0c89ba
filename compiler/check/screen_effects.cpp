#include "compiler/check/screen_effects.h"

#include <fmt/format.h>

#include "compiler/check/components.h"
#include "compiler/check/screens.h"

namespace ssf::checking {
namespace {

using Control = ScreenFacts::Control;

constexpr Effects kOfView = effects(Effect::steers, Effect::senses);

class ScreenChecker {
public:
    ScreenChecker(World& world, const std::vector<Effects>& all)
        : world_(world), all_(all), own_(world.screens.size()) {}

    void check() {
        for (Word screen = 0; screen < world_.screens.size(); ++screen) sort_controls(screen);
        report_cycles();
        spread_from_parts();
        for (Word screen = 0; screen < world_.screens.size(); ++screen) {
            check_screen(screen);
            keep_player_from_story(screen);
        }
        mark_asides();
    }

private:
    void sort_controls(Word screen) {
        const ScreenFacts& facts = world_.screens[screen];
        for (const Control& control : facts.controls) {
            Effects done = control.direct;
            for (std::size_t at = control.first_edge; at < control.end_edge; ++at) {
                const Edge& edge = world_.summaries[facts.presses].edges[at];
                if (edge.how <= Edge::How::fork) done |= all_[edge.target];
                if (edge.how == Edge::How::fork) done |= effects(Effect::waits);
            }
            const Effects of_story = done & ~kOfView;
            const abi::Option::Reach reach = of_story == 0                            ? abi::Option::view
                                             : of_story == effects(Effect::remembers) ? abi::Option::persistent
                                                                                      : abi::Option::story;
            world_.out.options[facts.first_option + static_cast<Word>(&control - facts.controls.data())].reach = reach;
            own_[screen] |= done;
            if (reach == abi::Option::story) decisions_.emplace(facts.presses, &control);
        }
    }

    void report_cycles() {
        Graph graph(world_.screens.size());
        for (Word screen = 0; screen < graph.size(); ++screen) {
            for (const ScreenFacts::Part& part : world_.screens[screen].parts) {
                if (part.always) graph[screen].push_back(part.screen);
            }
        }
        const std::vector<Word> components = components_of(graph);
        std::set<Word> reported;
        for (Word screen = 0; screen < graph.size(); ++screen) {
            for (const ScreenFacts::Part& part : world_.screens[screen].parts) {
                if (!part.always || components[part.screen] != components[screen] ||
                    !reported.insert(components[screen]).second)
                    continue;
                world_.diagnostics.error(
                    Kind{"endless-screen"}, part.span,
                    fmt::format("`{}` uses itself here, without end", world_.screens[screen].symbol->name),
                    "remove this, or put it in an `if` that comes to be false");
            }
        }
    }

    void spread_from_parts() {
        Graph parts(world_.screens.size());
        std::vector<Word> queue;
        for (Word screen = 0; screen < parts.size(); ++screen) {
            for (const ScreenFacts::Part& part : world_.screens[screen].parts) parts[screen].push_back(part.screen);
            queue.push_back(screen);
        }
        const Graph users = reversed(parts);
        for (std::size_t at = 0; at < queue.size(); ++at) {
            const Effects part = own_[queue[at]];
            for (const Word user : users[queue[at]]) {
                if ((own_[user] | part) != own_[user]) queue.push_back(user);
                own_[user] |= part;
            }
        }
    }

    void check_screen(Word screen) {
        const ScreenFacts& facts = world_.screens[screen];
        const RunSymbol& symbol = *facts.symbol;
        for (const ScreenFacts::Part& part : facts.parts) {
            const RunSymbol& other = *world_.screens[part.screen].symbol;
            if ((own_[part.screen] & effects(Effect::returns)) == 0 || other.result == symbol.result) continue;
            world_.diagnostics.error(
                Kind{"wrong-type"}, part.span,
                fmt::format("a `return` in `{}` would leave `{}`, which gives another result", other.name, symbol.name),
                "declare the same `-> TYPE` for both");
        }
        if (facts.is_run && (own_[screen] & effects(Effect::returns, Effect::leaves)) == 0 &&
            !world_.diagnostics.has_errors()) {
            world_.diagnostics.warning(
                Kind{"screen-never-ends"}, symbol.span, fmt::format("`{}` is run, and no press leaves it", symbol.name),
                "add a button whose block does `return`; `close_screen` is for one that was opened");
        }
    }

    // The first decision that a screen makes, or that one which it leads to does.
    const Control* first_decision(Word screen) const {
        std::vector<Word> queue = {world_.out.screens[screen].view};
        std::set<Word> seen;
        for (std::size_t at = 0; at < queue.size(); ++at) {
            if (const auto found = decisions_.find(queue[at]); found != decisions_.end()) return found->second;
            for (const Edge& edge : world_.summaries[queue[at]].edges) {
                if (seen.insert(edge.target).second) queue.push_back(edge.target);
            }
        }
        return nullptr;
    }

    // The player's screens are up when there is no playthrough, and no journal or explorer sees them. Nor do those
    // see what the player answers.
    void keep_player_from_story(Word screen) {
        const RunSymbol& symbol = *world_.screens[screen].symbol;
        const RunSymbol* standard = world_.library.find(&Scope::runs, symbol.name);
        const bool replaces = symbol.is(RunSymbol::Role::screen) && symbol.scope->scene == kNone &&
                              standard != nullptr && is_standard(world_, *standard);
        const bool senses = ((all_[world_.out.screens[screen].view] | own_[screen]) & effects(Effect::senses)) != 0;
        const bool is_linked = world_.screens[screen].is_linked;
        const Control* decision = replaces || senses || is_linked ? first_decision(screen) : nullptr;
        if (decision == nullptr || !reported_.insert(decision).second) return;
        Diagnostic& report =
            is_linked ? world_.diagnostics.error(
                            Kind{"bad-link"}, decision->span, "this press changes the story, and a link leads to it",
                            "a link opens its screen as a menu; put the press in a screen that `show_screen` shows")
            : replaces
                ? world_.diagnostics.error(
                      Kind{"player-screen"}, decision->span,
                      "this press changes the story, and the player's own screens lead to it",
                      "put it in a screen that `show_screen` shows; from the title, `play_scene` runs a scene")
                : world_.diagnostics.error(
                      Kind{"decision-on-player"}, decision->span,
                      fmt::format("this press changes the story, and `{}` asks the player something", symbol.name),
                      "a save could not replay the answer; ask only in a property or a label");
        report.notes.push_back({symbol.span, "that screen is here"});
    }

    void mark_asides() {
        const RunSymbol* play = world_.library.find(&Scope::runs, "play_scene");
        if (play == nullptr || play->row == kNone) return;
        const ParameterSymbol& place = play->parameters[0];
        for (const Word scene : world_.types.carriers.members(place.carrier, place.type).value_or(std::vector<Word>()))
            world_.out.scenes[scene].aside = 1;
    }

    World& world_;
    const std::vector<Effects>& all_;
    std::vector<Effects> own_;                  // Of each screen's presses, with its parts'.
    std::map<Word, const Control*> decisions_;  // The first of each action that holds presses.
    std::set<const Control*> reported_;
};

}  // namespace

void sort_presses(World& world, const std::vector<Effects>& all) {
    if (!world.screens.empty()) ScreenChecker(world, all).check();
}

}  // namespace ssf::checking
