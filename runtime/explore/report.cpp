// From what a search met to what a writer is told.

#include <algorithm>
#include <tuple>

#include "runtime/core/host/lines.h"
#include "runtime/core/machine/dialogs.h"
#include "runtime/explore/search.h"

namespace ssf::explore {
namespace {

using abi::OpKind;

class Reporter {
public:
    explicit Reporter(Search& search)
        : search_(search), graph_(search.graph), program_(search.program), story_(search.program.story) {}

    Report make() {
        report_.states = graph_.size() - 1;
        for (const std::string& limit : search_.limits_reached) report_.gaps.push_back({{}, limit});
        for (const auto& [op, why] : search_.samplings) report_.gaps.push_back({place_of(op), why});
        report_.reached = search_.met;
        if (search_.arrival) return std::move(report_);
        find_asides();
        list_endings();
        list_errors();
        list_soft_locks();
        if (report_.complete()) list_shadowed_dialogs();
        list_lines();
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
    std::string_view ending_name(Word op) const {
        if (op == kNone || story_.ops[op].kind() != OpKind::ending) return {};
        const abi::Operand name = program_.read<op::Ending>(op).name;
        return {story_.text + name.low, name.high};
    }

    // Keeps the first of each kind at each place. `at` is kNone if it has no route.
    void add(Finding::Kind kind, Place place, std::string message, NodeId at = kNone) {
        if (place.file.empty()) place = first_place();
        const bool by_message = kind == Finding::Kind::unreachable_ending || kind == Finding::Kind::shadowed_dialog;
        if (!reported_.emplace(kind, place.file, place.line, by_message ? message : "").second) return;
        report_.findings.push_back({kind, place, std::move(message), {}});
        if (at != kNone) report_.findings.back().route = graph_.route_to(at);
    }

    // A scene that only `play_scene` leads to is no part of any playthrough, and so is not missed.
    void find_asides() {
        std::vector<bool> entered(story_.scenes.count);
        for (const abi::Action& action : story_.actions) {
            const bool is_init = action.scene != kNone && story_.scenes[action.scene].init ==
                                                              static_cast<Word>(&action - story_.actions.begin());
            const auto first = search_.met.begin() + action.first_op;
            if (action.scene != kNone && !is_init &&
                std::find(first, first + action.op_count, true) != first + action.op_count)
                entered[action.scene] = true;
        }
        aside_.resize(story_.actions.count);
        std::vector<Word> queue;
        const auto add_scene = [&](Word scene) {
            for (Word action = 0; !entered[scene] && action < story_.actions.count; ++action) {
                if (story_.actions[action].scene == scene) queue.push_back(action);
            }
            entered[scene] = true;
        };
        for (Word scene = 0; scene < story_.scenes.count; ++scene) {
            if (story_.scenes[scene].aside != 0) add_scene(scene);
        }
        for (std::size_t at = 0; at < queue.size(); ++at) {
            if (aside_[queue[at]]) continue;
            aside_[queue[at]] = true;
            const abi::Action& action = story_.actions[queue[at]];
            for (Word op = action.first_op; op < action.first_op + action.op_count; ++op) {
                op::each_edge(story_.ops[op], story_.operands.rows, [&](op::Edge edge, Word row) {
                    edge == op::Edge::enter ? add_scene(row) : queue.push_back(row);
                });
            }
        }
    }

    void list_endings() {
        std::map<std::string_view, NodeId> nearest;
        for (NodeId node = 1; node < graph_.size(); ++node) {
            if (graph_[node].kind != Outcome::Kind::end) continue;
            NodeId& known = nearest.try_emplace(ending_name(graph_[node].op), node).first->second;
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
        for (Word op = 0; op < story_.ops.count && report_.complete(); ++op) {
            if (story_.ops[op].kind() != OpKind::ending || nearest.contains(ending_name(op))) continue;
            if (aside_[program_.action_of(op)]) continue;
            if (!lost_endings_.insert(ending_name(op)).second) continue;
            add(Finding::Kind::unreachable_ending, place_of(op),
                "no playthrough reaches the ending \"" + std::string(ending_name(op)) + '"');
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

    void list_lines() {
        const core::LineCount count = core::count_lines(core::played_lines(story_, search_.met));
        report_.lines = count.all;
        report_.lines_reached = count.played;
        // `call_extern` makes copies of a statement, and one of them is enough.
        std::map<std::tuple<std::string_view, Word, Word, Word>, std::pair<bool, const char*>> statements;
        const auto list = [&](Place place, Word sort, Word key, bool met, const char* message) {
            auto& [reached, said] = statements[{place.file, place.line, sort, key}];
            reached = reached || met;
            said = message;
        };
        core::each_statement(story_, [&](const abi::Action& action, Word op) {
            const abi::Op& row = story_.ops[op];
            if (aside_[static_cast<std::size_t>(&action - story_.actions.begin())]) return;
            if (row.kind() == OpKind::ending && lost_endings_.contains(ending_name(op))) return;
            const Place place{program_.str(action.file), row.line};
            // The choice that holds a screen's presses is no line of the writer's.
            if (action.presses == 0 || op != action.first_op)
                list(place, static_cast<Word>(row.kind()) + 1, row.key, search_.met[op],
                     "no playthrough reaches this line");
            if (row.kind() != OpKind::choice) return;
            const abi::Choice& choice = program_.choice_at(op);
            for (Word at = choice.first_option; at < choice.first_option + choice.option_count; ++at) {
                list({place.file, story_.options[at].line}, 0, story_.options[at].key,
                     search_.met[story_.ops.count + at],
                     action.presses != 0 && op == action.first_op ? "no playthrough can press this"
                                                                  : "no playthrough is offered this option");
            }
        });
        for (const auto& [statement, result] : statements) {
            if (!result.first) missed({std::get<0>(statement), std::get<1>(statement)}, result.second);
        }
    }

    void missed(Place place, const char* message) {
        if (report_.complete()) return add(Finding::Kind::unreachable_line, place, message);
        std::vector<Place>& lines = report_.lines_missed;
        if (lines.empty() || lines.back().line != place.line || lines.back().file != place.file) lines.push_back(place);
    }

    Search& search_;
    const Graph& graph_;
    core::Program& program_;
    const abi::Story& story_;
    Report report_;
    bool can_end_ = false;
    std::vector<bool> aside_;  // For each action.
    std::set<std::string_view> lost_endings_;
    std::set<std::tuple<Finding::Kind, std::string_view, Word, std::string>> reported_;
};

}  // namespace

std::string_view to_string(Finding::Kind kind) {
    constexpr std::string_view kNames[] = {"story-error", "soft-lock", "unreachable-ending", "shadowed-dialog",
                                           "unreachable-line"};
    return kNames[static_cast<std::size_t>(kind)];
}

Report report_on(Search& search) { return Reporter(search).make(); }

}  // namespace ssf::explore
