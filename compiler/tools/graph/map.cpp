#include <algorithm>
#include <tuple>

#include "compiler/base/counted.h"
#include "compiler/tools/graph/graph.h"
#include "compiler/tools/graph/paths.h"
#include "runtime/value/markup.h"
#include "runtime/value/unicode.h"

namespace ssf::graph {
namespace {

using abi::OpKind;
using NodeKind = Map::Node::Kind;

constexpr std::size_t kLongestLabel = 32;  // Characters.

std::string clipped(std::string_view marked) {
    std::string plain;
    for (Mark mark; !marked.empty();) {
        plain += take_until_mark(marked, mark);
        if (mark.letter == kHoleMark) plain += "…";
    }
    std::string_view rest = plain;
    for (std::size_t count = 0; count < kLongestLabel && !rest.empty(); ++count) take_character(rest);
    return rest.empty() ? plain
                        : std::string(trim(std::string_view(plain).substr(0, plain.size() - rest.size()))) + "…";
}

class MapMaker {
public:
    MapMaker(const ir::Story& story, const Played& played) : story_(story), played_(played), paths_(story) {}

    Map make() {
        const std::vector<std::size_t> words = words_by_scene(story_);
        for (Word scene = 0; scene < story_.scenes.size(); ++scene) {
            map_.nodes.push_back({NodeKind::scene,
                                  {std::string(story_.str(story_.scenes[scene].name)), counted(words[scene], "word")},
                                  scene == story_.header.start_scene});
        }
        for (Word op = 0; op < story_.ops.size(); ++op) add_landmark(op);
        for (Word scene = 0; scene < story_.scenes.size(); ++scene) {
            const abi::Scene& row = story_.scenes[scene];
            for (const Word action : {row.first_come, row.come}) connect(scene, paths_.from_start(action), "", true);
            connect(scene, paths_.from_start(row.unmatched), "(any other line)", true);
        }
        connect_dialogs();
        for (const abi::Choice& choice : story_.choices) {
            if (paths_.is_choice(choice.op)) connect_choice(choice);
        }
        for (Map::Node& node : map_.nodes) {
            if (!node.reached) node.label.emplace_back(played_.complete ? "unreachable" : "not reached");
        }
        return std::move(map_);
    }

private:
    // The text of one that has holes is put together by an earlier op.
    std::string text_of(Word op, const abi::Operand& shown) const {
        if (shown.constant()) return clipped(story_.str(shown.low));
        for (Word earlier = op; shown.place() == abi::Place::local && earlier-- > 0;) {
            const OpKind kind = story_.ops[earlier].kind();
            if (kind == OpKind::settle) break;
            if (kind != OpKind::message) continue;
            const auto made = story_.read<op::Message>(earlier);
            if (made.result.low == shown.low) return text_of(earlier, made.message);
        }
        return shown.given() ? "…" : "";
    }

    std::size_t add_node(NodeKind kind, std::vector<std::string> label) {
        map_.nodes.push_back({kind, std::move(label), false});
        return map_.nodes.size() - 1;
    }

    std::size_t ending_node(Word op) {
        const abi::Operand named = story_.read<op::Ending>(op).name;
        const std::string name = story_.text.substr(named.low, named.high);
        const auto [known, added] = endings_.try_emplace(name);
        if (!added) return known->second;
        std::vector<std::string> label = {name};
        if (const auto words = played_.route_words.find(name); words != played_.route_words.end()) {
            label.push_back("after " + counted(words->second, "word"));
        }
        return known->second = add_node(NodeKind::ending, label);
    }

    void add_landmark(Word op) {
        const OpKind kind = story_.ops[op].kind();
        if (kind == OpKind::ending) {
            node_of_[op] = ending_node(op);
        } else if (paths_.is_choice(op)) {
            const std::string line = text_of(op, story_.read<op::Choice>(op).line.text);
            node_of_[op] = add_node(NodeKind::choice, {line.empty() ? "choice" : line});
        } else if (kind == OpKind::go_to) {
            node_of_[op] = story_.read<op::GoTo>(op).scene.row();
        } else if (kind == OpKind::jump && story_.read<op::Jump>(op).scene.given()) {
            const auto jump = story_.read<op::Jump>(op);
            node_of_[op] = jump.scene.row();
            // The scene's own edges stand for the actions that it can be entered by.
            if (jump.action.given()) side_doors_.emplace(jump.scene.row(), jump.action.row());
        } else {
            return;
        }
        if (played_.reached[op]) map_.nodes[node_of_[op]].reached = true;
    }

    void add_edge(std::size_t from, std::size_t to, const std::string& label, bool taken) {
        const bool reached = taken && map_.nodes[from].reached;
        const auto [known, added] = edges_.try_emplace({from, to, reached}, map_.edges.size());
        if (added) map_.edges.push_back({from, to, {}, reached});
        std::vector<std::string>& lines = map_.edges[known->second].label;
        if (!label.empty() && std::ranges::find(lines, label) == lines.end()) lines.push_back(label);
    }

    void connect(std::size_t from, const Landmarks& landmarks, const std::string& label, bool taken) {
        for (const Word op : landmarks) {
            if (op != kNone) add_edge(from, node_of_.at(op), label, taken && played_.reached[op]);
        }
    }

    void connect_arm(Word op, std::int64_t picked, const std::string& label, bool taken) {
        const Landmarks landmarks = paths_.from_choice(op, picked);
        connect(node_of_.at(op), landmarks, label, taken);
        const Word scene = paths_.scene_of_choice(op);
        if (landmarks.contains(kNone) && with_dialogs_.contains(scene)) add_edge(node_of_.at(op), scene, label, taken);
    }

    void connect_dialogs() {
        for (const auto& [scene, action] : side_doors_) connect(scene, paths_.from_start(action), "", true);
        for (const abi::Pattern& pattern : story_.patterns) {
            if (pattern.dialog == kNone) continue;
            const abi::Dialog& dialog = story_.dialogs[pattern.dialog];
            if (dialog.scene != kNone) with_dialogs_.insert(dialog.scene);
            connect_from(dialog.scene, paths_.from_start(pattern.action), "> " + clipped(story_.str(dialog.name)));
        }
        connect_from(kNone, paths_.from_start(story_.header.unmatched), "(any other line)");
    }

    void connect_from(Word scene, const Landmarks& landmarks, const std::string& label) {
        if (scene == kNone && anywhere_ == 0 && !landmarks.empty()) {
            anywhere_ = add_node(NodeKind::scene, {"(any scene)"});
            map_.nodes[anywhere_].reached = true;
        }
        connect(scene != kNone ? scene : anywhere_, landmarks, label, true);
    }

    void connect_choice(const abi::Choice& choice) {
        const auto declared = story_.read<op::Choice>(choice.op);
        bool always_offered = false;
        for (Word at = 0; at < choice.option_count; ++at) {
            const op::Option option = declared.options[at];
            always_offered = always_offered || option.offered.constant();
            connect_arm(choice.op, at, text_of(choice.op, option.label),
                        played_.reached[story_.ops.size() + choice.first_option + at]);
        }
        if (declared.timeout.given()) connect_arm(choice.op, abi::kTimedOut, "(timeout)", true);
        if (!always_offered) connect_arm(choice.op, abi::kNoOption, "(none on offer)", true);
    }

    const ir::Story& story_;
    const Played& played_;
    Paths paths_;
    Map map_;
    std::map<Word, std::size_t> node_of_;  // By op.
    std::map<std::string, std::size_t> endings_;
    std::map<std::tuple<std::size_t, std::size_t, bool>, std::size_t> edges_;
    std::set<std::pair<Word, Word>> side_doors_;
    std::set<Word> with_dialogs_;
    std::size_t anywhere_ = 0;
};

}  // namespace

Map without_choices(const Map& map) {
    Map outline;
    outline.sideways = true;
    std::vector<std::size_t> place;
    for (const Map::Node& node : map.nodes) {
        place.push_back(outline.nodes.size());
        if (node.kind != NodeKind::choice) outline.nodes.push_back(node);
    }
    std::vector<std::vector<const Map::Edge*>> edges(map.nodes.size());
    for (const Map::Edge& edge : map.edges) edges[edge.from].push_back(&edge);
    for (std::size_t from = 0; from < map.nodes.size(); ++from) {
        if (map.nodes[from].kind == NodeKind::choice) continue;
        std::map<std::size_t, bool> reached;  // What it leads to, and whether by a way that was played.
        for (std::vector<std::pair<std::size_t, bool>> open = {{from, true}}; !open.empty();) {
            const auto [at, played] = open.back();
            open.pop_back();
            for (const Map::Edge* edge : edges[at]) {
                const auto [known, added] = reached.try_emplace(edge->to, false);
                if (!added && (known->second || !played || !edge->reached)) continue;
                known->second = played && edge->reached;
                if (map.nodes[edge->to].kind == NodeKind::choice) open.emplace_back(*known);
            }
        }
        for (const auto& [to, played] : reached) {
            if (to != from && map.nodes[to].kind != NodeKind::choice)
                outline.edges.push_back({place[from], place[to], {}, played});
        }
    }
    return outline;
}

Map map_of(const ir::Story& story, const Played& played) { return MapMaker(story, played).make(); }

}  // namespace ssf::graph
