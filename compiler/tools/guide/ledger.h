#pragma once

// One attempt at a proof: for each point of a story, a range for every cell, grown until nothing changes.

#include <array>
#include <deque>
#include <optional>
#include <unordered_map>

#include "compiler/tools/guide/model.h"
#include "runtime/facts/guide.h"

namespace ssf::guide {

// The model's cells, then one for the plan's sum, then the slots of each frame.
using Ranges = std::vector<Range>;

// Ranges that are joined forget how values go together. A plan says what to keep.
struct Plan {
    static constexpr std::size_t kMostAxes = 8;
    // States are kept apart by each of its values from `low` to `high`, and by being below or above those.
    struct Axis {
        Word action = kNone;  // For a local.
        Word cell = 0;        // Or its slot.
        std::int32_t low = 0, high = 0;

        auto operator<=>(const Axis&) const = default;
    };
    std::vector<Axis> axes{};
    std::vector<Word> summed{};  // Cells whose sum is followed too.

    bool operator==(const Plan&) const = default;
};

// An action as called from one place, so that calls need no summaries.
struct Frame {
    Word parent = kNone;
    Word action = 0;
    Word block = kNone, op = kNone;  // The call. With no parent, `op` counts the `init` that this is.
    Word base = 0, end = 0;          // Its cells: the slots, then for each option whether it is on offer.
};

struct Point {
    Word frame = kNone;  // kNone where the scene has nothing to run.
    Word block = kNone;
    Word op = kNone;      // kNone at the block's start.
    Word option = kNone;  // At a choice: the states in which this option applies.
    Word scene = kNone, going_to = kNone, come_is_due = 0;

    bool operator==(const Point&) const = default;
};

// What must hold for a playthrough to be able to end from a node, as a tree. The first term is its root.
struct Term {
    enum class Kind : std::uint8_t {
        all,
        any,  // The player or chance decides.
        edge,
        lapse,  // An edge that a playthrough could take for ever.
    };
    Kind kind = Kind::all;
    Word parent = kNone;  // kNone if nothing hangs on it.
    Word node = kNone;
};

struct Node {
    struct Key {
        Point point;
        std::array<std::int32_t, Plan::kMostAxes> buckets{};

        bool operator==(const Key&) const = default;
    };
    Key key;
    Ranges ranges{};  // Empty until it is reached.
    std::vector<Term> terms{};
    bool decides = false;
    Word rank = 0, runs = 0;
    bool widens = true;
};

// The plan costs too much, or the story does what a proof cannot follow.
struct GiveUp {};

class Ledger {
public:
    Ledger(const Model& followed, const Plan& planned, Guide::Effort& allowed);

    const Model& model;
    const Plan& plan;
    std::deque<Node> nodes;

    // Calls `begin()`, then `run(node)` for each node that has grown, until none has. It does so twice: roughly, to
    // learn the order of the nodes, and then for good.
    void solve(const std::function<void()>& begin, const std::function<void(Word)>& run);

    // The node that is being run leads there.
    void reach(const Point& point, Ranges& ranges, Word term, Term::Kind kind = Term::Kind::edge);
    Word add_term(Word parent, Term::Kind kind);
    // Of the choice that is being run. Null if the option never applies.
    const Ranges* where_offered(Word option) const;

    Word frame_for(Word parent, Word action, Word block, Word op);
    const Frame& frame(Word index) const { return frames_[index]; }
    Word sum_cell() const { return static_cast<Word>(model.cells.size()); }
    void spend(std::size_t work);

private:
    struct Hash {
        std::size_t operator()(const Node::Key& key) const;
    };

    Word cell_of(const Plan::Axis& axis, const Point& point) const;
    void split(Node::Key& key, std::size_t axis, Ranges& ranges, Word term, Term::Kind kind);
    bool take_in(Node& node, const Ranges& ranges);
    const std::vector<double>& marks_of(Word cell, Word frame) const;
    void rank_nodes();
    void wake(Word node) { waiting_.emplace(nodes[node].rank, node); }

    Guide::Effort& effort_;
    std::deque<Frame> frames_;
    std::map<std::array<Word, 3>, Word> frame_numbers_;
    std::unordered_map<Node::Key, Word, Hash> numbers_;
    std::set<std::pair<Word, Word>> waiting_;
    Word running_ = kNone;
    bool roughly_ = true;
    std::size_t held_ = 0;
};

// Whether every node has a way to an end. With `endless`, a decision will do.
bool can_always_end(Ledger& ledger, bool endless);

}  // namespace ssf::guide
