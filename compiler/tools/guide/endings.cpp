// A game between the player, who picks among `any`, and all that ranges leave open, which picks among `all`.
// The player wins by ending, or by going round only `for` loops, which end by themselves.

#include <algorithm>

#include "compiler/tools/guide/ledger.h"

namespace ssf::guide {
namespace {

class Game {
public:
    Game(const Ledger& ledger, bool endless) : edges_to_(ledger.nodes.size()), won_(ledger.nodes.size()) {
        for (Word node = 0; node < ledger.nodes.size(); ++node) {
            const auto first = static_cast<Word>(vertices_.size());
            won_[node] = ledger.nodes[node].terms.empty() || (endless && ledger.nodes[node].decides);
            for (const Term& term : ledger.nodes[node].terms) {
                const auto own = static_cast<Word>(vertices_.size());
                vertices_.push_back({term.parent == kNone ? kNone : first + term.parent, own == first ? node : kNone,
                                     term.kind == Term::Kind::any ? 0U : 1U});
                if (term.parent != kNone && ledger.nodes[node].terms[term.parent].kind == Term::Kind::any)
                    ++vertices_[first + term.parent].lives;
                if (term.kind == Term::Kind::edge) edges_to_[term.node].push_back(own);
                if (term.kind == Term::Kind::lapse) lapses_.emplace_back(own, term.node);
            }
        }
    }

    std::size_t size() const { return vertices_.size(); }
    bool all_won() const { return std::ranges::find(won_, false) == won_.end(); }

    // Wins the nodes that need no lapse but to those already won. False if there are none.
    bool win_more() {
        std::vector<Word> lives, losing;
        for (const Vertex& vertex : vertices_) lives.push_back(vertex.lives);
        std::erase_if(lapses_, [&](const auto& lapse) { return won_[lapse.second]; });
        for (const auto& lapse : lapses_) losing.push_back(lapse.first);
        std::vector<bool> next(won_.size(), true);
        while (!losing.empty()) {
            const Word at = losing.back();
            losing.pop_back();
            if (lives[at] == 0 || --lives[at] > 0) continue;
            const Vertex& vertex = vertices_[at];
            if (vertex.parent != kNone) losing.push_back(vertex.parent);
            if (vertex.root_of == kNone || won_[vertex.root_of]) continue;
            next[vertex.root_of] = false;
            losing.insert(losing.end(), edges_to_[vertex.root_of].begin(), edges_to_[vertex.root_of].end());
        }
        next.swap(won_);
        return next != won_;
    }

private:
    struct Vertex {
        Word parent, root_of;
        Word lives;  // How many of its parts must be lost for it to be.
    };

    std::vector<Vertex> vertices_;
    std::vector<std::vector<Word>> edges_to_;
    std::vector<std::pair<Word, Word>> lapses_;  // A vertex, and the node that it leads to.
    std::vector<bool> won_;
};

}  // namespace

bool can_always_end(Ledger& ledger, bool endless) {
    constexpr std::size_t kVerticesPerWork = 8;
    Game game(ledger, endless);
    while (!game.all_won() && game.win_more()) ledger.spend(game.size() / kVerticesPerWork);
    return game.all_won();
}

}  // namespace ssf::guide
