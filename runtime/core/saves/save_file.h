#pragma once

// A save as plain data that fits any version of its story.

#include <ssf/game.h>

#include <optional>
#include <string>
#include <vector>

#include "runtime/core/history/draws.h"
#include "runtime/core/machine/machine.h"
#include "runtime/core/saves/archive.h"
#include "runtime/core/saves/format_1/references.h"
#include "runtime/core/saves/snapshot.h"

namespace ssf::core {

inline constexpr FileKind kSaveFile{"SSF save", 2, "a save"};

// A replay of more than these would not end in useful time.
inline constexpr std::int64_t kMostPauses = 100'000'000;
inline constexpr std::int64_t kMostDraws = std::int64_t{1} << 62U;
inline constexpr std::size_t kLongestTrail = 1000;

// Which story a save is of.
struct StoryMarks {
    std::uint64_t hash = 0;
    std::string id, title;
    Word structure = 0;       // A hash that no rewording changes.
    std::vector<Word> lines;  // The keys of a few of its lines,
    std::vector<Word> names;  // and of its scenes and variables.
};

// How to find a Position again.
struct SavedPosition {
    Pause::Kind kind = Pause::Kind::blank;
    std::vector<Ref> path;  // The statement, if it has one, then the calls that led to it.
    Word scene = 0;         // Only if the path does not tell.
    Word lead = 0;          // The key of a line that has to come before it.
};

struct SavedDecision {
    Answer::Kind kind = Answer::Kind::option;
    Word index = kNone;  // As in Answer. A pattern's or action's holds only for the same compiled story.
    Word position = 0;
    std::int64_t pause = 0;
    Word details = kNone;  // An option and a timeout have none, but in a `for` or on a map.
};

struct SavedPress {
    Name view;  // The action of the screen that was up.
    ScreenTree::Use use = ScreenTree::Use::shown;
    Name presses;
    Ref choice = 0;  // With which that action starts.
    std::string value;
    Word twin = 0;
    std::vector<SavedMount> opened;
    std::vector<SavedValue> values;  // View state.
};

struct SavedAnswer {
    Stored value;  // The line typed, the result, or Answer::values. Format 1 has only how that prints, with no tag.
    std::vector<match::Capture> captures;
    Name dialog, action;
    std::int64_t occurrence = 0;  // For an option, Answer::twin.
    Stored turn{};                // As in Decision.
    std::optional<SavedPress> press{};
    std::optional<Spot> spot{};
};

// Where one position stands in the source, seen from another.
enum class Side : std::uint8_t { unrelated, before, after };

struct SavedPause {
    Word position = 0;
    Word decisions = 0;
    std::int64_t occurrence = 0, since_checkpoint = 0;
    Side last_decision = Side::unrelated;
    std::optional<Snapshot> snapshot{};  // For the saved pause, see SaveFile::now.
};

struct SavedRecall {
    Word decision = 0, read = 0;
    Stored value;
};

struct SaveFile {
    SaveInfo info;
    StoryMarks story;

    // What each Ref stands for.
    std::vector<Outline> outlines;
    std::optional<format_1::References> references;

    // The journal.
    std::uint64_t seed = 0;
    Word start_scene = 0;
    std::vector<SavedValue> set;
    std::optional<Snapshot> origin;
    std::vector<SavedPosition> positions;
    std::vector<SavedDecision> decisions;
    std::vector<SavedAnswer> answers;
    std::vector<std::pair<Ref, DrawLog>> draws;
    std::vector<std::pair<Word, std::vector<SavedRecall>>> recalls;

    // Where to stop.
    std::int64_t pause = 0;
    std::vector<SavedPause> trail;  // The last pauses, ending with the saved one.
    std::optional<Snapshot> now;    // Format 1 has none.
    std::optional<Snapshot> checkpoint;

    Answer answer(const SavedDecision& decision) const;
    std::shared_ptr<const Spot> spot(const SavedDecision& decision) const;
};

// The first decisions of a playthrough and their answers, as a file holds them.
struct EncodedDecisions {
    // How far they go, and what the next one counts its steps from.
    struct End {
        Word decisions = 0, answers = 0;
        std::size_t decision_bytes = 0, answer_bytes = 0;
        Word position = 0, answer = 0;
        Ref ref = 0;
        std::int64_t pause = 0;
    };
    std::string decisions, answers;
    End end;

    // Adds those of that file. Its `details` count on from the answers that are here.
    void append(SaveFile& file);
    void go_back_to(const End& earlier);
};

// The file's decisions and answers follow `first`.
std::string encode(SaveFile file, const EncodedDecisions& first = {});
// These read every version. They throw SaveError, which reads on from the save's name.
SaveFile decode(std::string_view bytes);
SaveInfo decode_info(std::string_view bytes);

}  // namespace ssf::core
