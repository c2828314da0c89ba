// From what a search met to what a writer is told.

#include <algorithm>
#include <tuple>

#include "runtime/core/host/lines.h"
#include "runtime/core/machine/dialogs.h"
#include "runtime/explore/missed.h"
#include "runtime/explore/search.h"

namespace ssf::explore {
namespace {

class Reporter {
public:
    explicit Reporter(Search& search)
        : search_(search), graph_(search.graph), program_(search.program), story_(search.program.story) {}

    Report make(const std::vector<Missed>& missed, Steering* steering, bool by_proof) {
        report_.states = graph_.size() - 1;
        for (const std::string& limit : search_.limits_reached) report_.gaps.push_back({{}, limit});
        for (const auto& [op, why] : search_.samplings) report_.gaps.push_back({place_of(op), why});
        if (by_proof) report_.gaps.clear();
        report_.by_proof = by_proof;
        report_.reached = search_.met;
        if (!search_.options.stop_at.empty()) return std::move(report_);
        list_endings();
        list_errors();
        list_soft_locks();
        if (report_.complete()) list_shadowed_dialogs();
        const core::LineCount count = core::count_lines(core::played_lines(story_, search_.met));
        report_.lines = count.all;
        report_.lines_reached = count.played;
        report_missed(search_, missed, steering, report_);
        const auto order = [](const Finding& one) { return std::tuple(one.kind, one.place.file, one.place.line); };
        std::ranges::stable_sort(report_.findings, {}, order);
        return std::move(report_);
    }

private:
    // None for one in the library, which is no place for a writer to look.
    Place place_of(Word op) const {
        return op == kNone || story_.actions[program_.action_of(op)].from_library != 0 ? Place{} : program_.place(op);
    }

    // For what has no place of its own.
    Place first_place() const {
        const auto own = std::ranges::find(story_.actions, Word{0}, &abi::Action::from_library);
        return own != story_.actions.end() ? program_.place(own->first_op) : Place{};
    }

    std::string quoted(abi::Str name) const { return '"' + std::string(program_.str(name)) + '"'; }

    // Keeps the first of each kind at each place. `at` is kNone if it has no route.
    void add(Finding::Kind kind, Place place, std::string message, NodeId at = kNone) {
        if (place.file.empty()) place = first_place();
        const bool by_message = kind == Finding::Kind::shadowed_dialog;
        if (!reported_.emplace(kind, place.file, place.line, by_message ? message : "").second) return;
        report_.findings.push_back({kind, place, std::move(message), {}});
        if (at != kNone) report_.findings.back().route = graph_.route_to(at);
    }

    void list_endings() {
        std::map<std::string_view, NodeId> nearest;
        for (NodeId node = 1; node < graph_.size(); ++node) {
            if (graph_[node].kind != Outcome::Kind::end) continue;
            NodeId& known = nearest.try_emplace(ending_name(program_, graph_[node].op), node).first->second;
            if (graph_[node].depth < graph_[known].depth) known = node;
        }
        can_end_ = !nearest.empty();
        if (story_.endings.count == 0 && can_end_) report_.endings.push_back({"", true, graph_.route_to(nearest[""])});
        for (const abi::Str name : story_.endings) {
            Ending& ending = report_.endings.emplace_back();
            ending.name = program_.str(name);
            const auto found = nearest.find(ending.name);
            if (found != nearest.end()) ending.route = graph_.route_to(found->second);
            if (ending.route || report_.complete()) ending.reachable = ending.route.has_value();
        }
    }

    Place place_of_step_to(NodeId node) const {
        const Move& move = graph_.step(graph_[node].step).move;
        Place place = place_of(move.op);
        if (move.option != kNone) place.line = story_.options[move.option].line;
        return place;
    }

    void list_errors() {
        for (const auto& [node, cause] : search_.errors) {
            const Place place = place_of(graph_[node].op);
            add(Finding::Kind::story_error, place.file.empty() ? place_of_step_to(node) : place, cause, node);
        }
    }

    void list_soft_locks() {
        // One with no ending at all is meant to go on for ever.
        const bool should_end = story_.endings.count > 0 || can_end_;
        for (const auto& [node, trap] : should_end ? soft_locks(graph_) : std::vector<SoftLock>()) {
            if (graph_[trap].kind != Outcome::Kind::decision) continue;
            const core::State& state = search_.runner.state_of(graph_.key(trap));
            const std::string stuck = "the player goes round for ever in the scene `" +
                                      std::string(program_.str(story_.scenes[state.scene].name)) + '`';
            const Place place = place_of_step_to(node);
            add(Finding::Kind::soft_lock, place.file.empty() ? place_of(graph_[trap].op) : place,
                (place.file.empty() ? "no ending can be reached: " : "after this, no ending can be reached: ") + stuck,
                node);
        }
        for (NodeId node = 1; node < graph_.size(); ++node) {
            if (graph_[node].kind != Outcome::Kind::endless) continue;
            add(Finding::Kind::soft_lock, place_of(graph_[node].op),
                "no ending can be reached: the story goes round here for ever, with no decision", node);
        }
    }

    void list_shadowed_dialogs() {
        // Copies of one `add_dialog` stand at one place.
        std::set<std::tuple<std::string_view, Word, std::string_view>> answered;
        const auto identity = [&](Word pattern) {
            const Place place = place_of(story_.patterns[pattern].op);
            return std::tuple(place.file, place.line,
                              program_.str(story_.dialogs[story_.patterns[pattern].dialog].name));
        };
        for (const Word pattern : search_.answered) {
            if (pattern != kNone) answered.insert(identity(pattern));
        }
        const auto name = [&](Word pattern) { return quoted(story_.dialogs[story_.patterns[pattern].dialog].name); };
        for (const auto& [pattern, found] : search_.shadowed) {
            if (answered.contains(identity(pattern))) continue;
            const std::size_t before = report_.findings.size();
            add(Finding::Kind::shadowed_dialog, place_of(story_.patterns[pattern].op),
                "no line reaches the dialog " + name(pattern) + ": `" + found.shadow.line + "` goes to " +
                    name(found.shadow.by) + ", which is tried first",
                found.at);
            if (report_.findings.size() > before) add_shadowed_line(found);
        }
    }

    // The walkthrough ends with the line that goes astray.
    void add_shadowed_line(const Search::Shadowed& found) {
        const std::string key(graph_.key(found.at));
        const auto answer = core::understand(program_, search_.runner.state_of(key), found.shadow.line);
        if (!answer) return;
        std::mt19937_64 dice;
        const Outcome& outcome = search_.runner.any_outcome(key, {Move::Kind::answer, *answer}, dice);
        if (!Outcome::is_pause(outcome.kind)) return;
        Route& route = *report_.findings.back().route;
        if (!route.waits.empty()) route.waits.push_back(outcome.passed);
        route.inputs.push_back((answer->text.starts_with(':') ? ":" : "") + answer->text);
        route.draws.insert(route.draws.end(), outcome.draws.begin(), outcome.draws.end());
    }

    Search& search_;
    const Graph& graph_;
    core::Program& program_;
    const abi::Story& story_;
    Report report_;
    bool can_end_ = false;
    std::set<std::tuple<Finding::Kind, std::string_view, Word, std::string>> reported_;
};

}  // namespace

std::string_view to_string(Finding::Kind kind) {
    constexpr std::string_view kNames[] = {"story-error", "soft-lock", "unreachable-ending", "shadowed-dialog",
                                           "unreachable-line"};
    return kNames[static_cast<std::size_t>(kind)];
}

Report report_on(Search& search, const std::vector<Missed>& missed, Steering* steering, bool by_proof) {
    return Reporter(search).make(missed, steering, by_proof);
}

}  // namespace ssf::explore
