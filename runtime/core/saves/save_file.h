#pragma once

// A save as plain data that fits any version of its story. A key is a hash of a name or of source text.

#include <ssf/game.h>

#include <optional>
#include <string>
#include <vector>

#include "runtime/core/history/draws.h"
#include "runtime/core/machine/data.h"
#include "runtime/core/machine/machine.h"
#include "runtime/core/machine/stored.h"
#include "runtime/core/saves/archive.h"

namespace ssf::core {

inline constexpr FileKind kSaveFile{"SSF save", 1, "a save"};

// A replay of more pauses than this would not end in useful time.
inline constexpr std::int64_t kMostPauses = 100'000'000;

struct Name {
    Word scene = 0;  // 0 at top level.
    Word name = 0;
};

// How to find a statement again.
struct Landmark {
    Name action;
    Word key = 0;  // For a choice, of its line.
    Word block = 0;
    Word before = 0, after = 0;    // Its neighbours in that block; 0 at either end.
    Word ordinal = 0;              // Its place among the action's statements with the same words,
    Word twins = 1;                // and their number.
    bool only_words = false;       // Nothing else in the story has them.
    bool only_place = false;       // Nothing else in its block has those neighbours.
    bool only_neighbours = false;  // Nor in its action, and it has at least one.
    std::vector<Word> options;
};

// How to find a Spot again.
struct Site {
    Pause::Kind kind = Pause::Kind::blank;
    std::vector<Landmark> path;  // The statement, if it has one, then the calls that led to it.
    Word scene = 0;              // Only if the path does not tell.
    Word lead = 0;
};

struct SavedDecision {
    Answer answer;  // A pattern's or action's index holds only for the same compiled story.
    std::int64_t pause = 0;
    Word site = 0;
    Name name;  // Of the dialog or action.
    std::int64_t occurrence = 0;
};

struct SavedPause {
    Word site = 0;
    Word decisions = 0;
    std::int64_t occurrence = 0, since_checkpoint = 0;
};

struct SavedValue {
    Name name;
    bool is_tag = false;
    Stored value;
};

struct DrawName {
    Name action;
    Word key = 0, placed_key = 0;
};

struct SavedRecall {
    Word decision = 0, read = 0;
    Stored value;
};

struct SavedSpawn {
    Spawn spawn;  // But for its action and arguments.
    Name action;
    std::vector<Stored> arguments;
};

struct SavedScenery {
    Word scene = 0;  // 0 for the one on screen.
    Stage stage;
    Stored standing_text;
    std::vector<SavedSpawn> spawns;
};

struct Checkpoint {
    struct Visits {
        Word scene = 0, count = 0;
        bool has_come = false;
    };
    struct Dialog {
        Name name;
        Word regex = 0, action = 0;  // Which `add_dialog` registered it.
        bool enabled = false;
    };
    Name entering;  // With an action for a `jump` to one.
    Word decisions = 0;
    Word lead = 0;  // The last line since the last decision, which may lead to the next.
    std::vector<SavedValue> values;
    std::vector<Visits> visits;
    std::vector<Dialog> dialogs;                  // In the order registered.
    std::vector<std::pair<Landmark, Word>> once;  // A choice, and one of its options.
    std::vector<std::pair<DrawName, std::int64_t>> draws;
    std::vector<std::pair<Word, Recalls>> recalls;
    std::vector<SavedScenery> sceneries;
    Music music;
};

struct SaveFile {
    SaveInfo info;

    // Which story it is of.
    std::uint64_t hash = 0;
    std::string story_id, title;
    std::vector<Word> sample;  // The keys of a few of its lines.

    // The journal.
    std::uint64_t seed = 0;
    Word start_scene = 0;
    std::vector<SavedValue> set;
    std::optional<Checkpoint> origin;
    std::vector<Site> sites;
    std::vector<SavedDecision> decisions;
    std::vector<std::pair<DrawName, DrawLog>> draws;
    std::vector<std::pair<Word, std::vector<SavedRecall>>> recalls;

    // Where to stop.
    std::int64_t pause = 0;
    std::vector<SavedPause> trail;  // The last pauses, ending with the saved one.
    std::optional<Checkpoint> checkpoint;
};

std::string encode(SaveFile file);
// These throw SaveError, which reads on from the save's name.
SaveFile decode(std::string_view bytes);
SaveInfo decode_info(std::string_view bytes);

}  // namespace ssf::core
