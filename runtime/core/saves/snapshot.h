#pragma once

// A State by name, which fits any version of its story.

#include <optional>
#include <string>
#include <vector>

#include "runtime/core/identity/names.h"
#include "runtime/core/machine/stored.h"

namespace ssf::core {

struct SavedValue {
    SpeltName name;
    Stored value;
};

struct SavedLocal {
    std::string name;
    Stored value;
};

struct SavedFrame {
    Name action;
    Ref statement = 0;               // The pause, or the call of the next frame.
    bool interrupted = false;        // It is a pause too, which comes again when the next frame ends.
    std::vector<SavedLocal> locals;  // The innermost first.
};

// A pop-up, or with none a motion's callback.
struct SavedQueued {
    Ref popup = kNone;
    Name callback;
    Stored text;
    std::string image;
};

// To a scene, or with an action's name to that action.
struct SavedJump {
    Name target;
    std::vector<Stored> arguments;
};

struct SavedSpawn {
    Spawn spawn;  // But for its action and arguments.
    Name action;
    std::vector<Stored> arguments;
};

struct SavedMount {
    Name view;  // The screen's action.
    std::vector<Stored> arguments;
    bool pressed = false;
};

struct SavedScenery {
    Word scene = 0;  // 0 for the one on screen.
    Stage stage;
    Stored standing_text;
    std::vector<SavedSpawn> spawns;
    std::vector<SavedMount> screens{};
    std::vector<std::pair<std::string, Stored>> words{};
};

struct SavedVisits {
    Word scene = 0, count = 0;
    bool has_come = false;
};

struct SavedDialog {
    SpeltName name;
    Word regex = 0, action = 0;  // Which `add_dialog` registered it.
    bool enabled = false;
};

struct SavedOnce {
    Ref choice = 0;
    Word option = 0;
    bool used = true;
};

struct SavedGlued {
    Stored text, name;
    std::string character;
};

struct Snapshot {
    // A checkpoint stands at a scene change, and any other at a pause.
    std::optional<SavedJump> entering;
    Pause::Kind pause = Pause::Kind::blank;
    Word scene = 0;
    std::vector<SavedFrame> frames;  // The outermost first.
    std::vector<SavedQueued> queue;  // At a pop-up, that one is first.
    std::optional<SavedJump> jumping;
    Ref ending = kNone;
    Word going_to = 0;
    bool come_is_due = false;
    Word decisions = 0;
    Word lead = 0;  // The last line since the last decision, which may lead to the next.
    std::vector<std::pair<Ref, std::int64_t>> drawn;  // As State::drawn.
    std::optional<SavedGlued> glued;
    std::vector<SavedMount> opened;

    // A save has one whole snapshot. From here on, the others hold only what differs from that one.
    std::vector<SavedValue> values;
    std::vector<SavedVisits> visits;
    std::vector<SavedOnce> once;
    std::vector<std::pair<Ref, std::int64_t>> draws;
    std::vector<std::pair<Word, Recalls>> recalls;
    std::vector<SavedScenery> sceneries;
    std::optional<std::vector<SavedDialog>> dialogs;  // In the order registered.
    std::optional<Music> music;
};

// Fills in what `part` left out because `whole` has it.
Snapshot completed(Snapshot part, const Snapshot& whole);

}  // namespace ssf::core
