#pragma once

// Tries a patch on the saves that players of the old story may have.

#include <ssf/game.h>

#include <cstddef>
#include <map>
#include <string>
#include <unordered_set>
#include <vector>

#include "runtime/explore/explore.h"

namespace ssf::driver {

class PatchTrial {
public:
    // What some saves have in common. The places in it are the new story's, but for `made_at`.
    struct Finding {
        enum class Kind : std::uint8_t { lost_place, lost_value, changed_value, reworded, not_replayed };
        Kind kind = Kind::lost_place;
        Place place;    // For a value, the first pause at which it differs,
        Place since;    // and the pause before that.
        Place made_at;  // Of the first such save.
        LoadResult::Change change;
        std::size_t saves = 0;
    };

    // The stories must outlive it.
    PatchTrial(const abi::Story& old_story, const abi::Story& new_story) : old_story_(old_story), loaded_(new_story) {}

    // Saves at each pause of a route through the old story that no earlier route shared. Throws SaveError if the new
    // story refuses one.
    void play(const explore::Route& route);

    const std::vector<Finding>& findings() const { return findings_; }
    const std::map<LoadResult::Outcome, std::size_t>& outcomes() const { return outcomes_; }

private:
    void try_save(Game& old, bool after_decision);
    void note_rewording(const Game& old);
    void note(Finding::Kind kind, Place place, Place made_at, const LoadResult::Change& change = {});

    const abi::Story& old_story_;
    Game loaded_;
    Place last_place_;
    std::unordered_set<std::uint64_t> tried_;
    std::vector<Finding> findings_;
    std::map<std::pair<Finding::Kind, std::string>, std::size_t> known_;
    std::map<LoadResult::Outcome, std::size_t> outcomes_;
};

}  // namespace ssf::driver
