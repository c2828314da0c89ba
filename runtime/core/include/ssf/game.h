#pragma once

#include <ssf/abi.h>
#include <ssf/pause.h>
#include <ssf/screens.h>
#include <ssf/stage.h>
#include <ssf/storage.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ssf {

namespace core {
class ScreenHost;
class Walker;
}  // namespace core

struct GameOptions {
    std::uint64_t seed = 0;
    std::string start_scene;                               // Instead of the story's own.
    std::vector<std::pair<std::string, std::string>> set;  // Variables and their values, applied after `init`.
    std::string language;                                  // Empty for the story's own.
    std::shared_ptr<Storage> storage;                      // In memory when null.
    bool aside = false;      // It is no playthrough, so it ends where it has nothing left to run,
    bool one_scene = false;  // and with this, where it would leave its first scene.
};

// A stage or sound command as it runs.
struct Command {
    std::string_view name;
    std::vector<std::pair<std::string_view, Value>> arguments;  // Those given, in the order declared.
    std::int64_t ms = 0;
};

// Hears live play; loading and rollback are silent until on_restore(). It may read the game but not drive it.
class Listener {
public:
    virtual ~Listener() = default;

    virtual void on_act_begin() {}
    // A line or pop-up is told while forks still run, so before its act ends. The end and an error are pauses too.
    virtual void on_pause(const Pause& /*pause*/) {}
    virtual void on_act_end() {}
    // `by_goto` means that the stage was swapped for that scene's.
    virtual void on_scene(std::string_view /*scene*/, bool /*by_goto*/) {}
    virtual void on_ending(std::string_view /*name*/) {}
    virtual void on_standing_text(const Text& /*text*/) {}
    virtual void on_command(const Command& /*command*/) {}
    // A one-shot sound; left out of fast-forward. Loops and music are state: see stage() and music().
    virtual void on_sound(const Sound& /*sound*/) {}
    // One-shot sounds on that channel, or all when it is empty, are to stop.
    virtual void on_stop_sound(std::string_view /*channel*/) {}
    // The same, by fading out over that time; so too the loops that have just left the stage.
    virtual void on_fade_sound(std::string_view channel, std::int64_t /*ms*/) { on_stop_sound(channel); }
    // The game is somewhere else, after a start, a load or a rollback: drop what is playing and draw anew.
    virtual void on_restore() {}
    // Something went wrong that does not stop the story, such as persistent data that could not be written.
    virtual void on_notice(std::string_view /*message*/) {}
    // The story's `notice`: a few words to show for a while.
    virtual void on_story_notice(const Text& /*text*/) {}
    // An achievement is won for the first time. `id` is its row's name, for a store.
    virtual void on_achievement(std::string_view /*id*/, const Text& /*name*/) {}
};

// How far an `extern command` has got. The last call has `done`.
struct Progress {
    double fraction = 0;
    bool first = false;
    bool done = false;
    bool rushed = false;
};

using Arguments = std::vector<Value>;
using CommandHandler = std::function<void(const Arguments&, const Progress&)>;
// Returns the result, or nothing if the host will call Game::answer() later.
using FuncHandler = std::function<std::optional<Value>(const Arguments&)>;

// What a save shows on a load page. The game fills in `scene` and `line`.
struct SaveInfo {
    std::int64_t time = 0;  // Seconds since 1970.
    std::string thumbnail;  // Any bytes.
    std::string scene;
    std::string line;
};

struct LoadResult {
    // From the best to the worst; docs/saves.md explains them.
    enum class Outcome : std::uint8_t { exact, recomputed, checkpoint, restored, rewound };
    // Something that the game does not hold as the save did.
    struct Change {
        enum class Kind : std::uint8_t { changed, lost };
        Kind kind = Kind::changed;
        std::string name{};        // A variable as `name` or `scene.name`, or else a few words.
        std::string was{}, now{};  // As `${}` prints them; empty for what has no value.
        bool is_variable = false;
    };
    Outcome outcome = Outcome::exact;
    std::vector<std::string> notices{};  // For the player, in English.
    std::vector<Change> changes{};
    Place obstacle{};  // Where the replay of the whole save stopped short, if it did.
};
std::string_view to_string(LoadResult::Outcome outcome);
// Such as "`gold` was 5, and is now 7".
std::string to_string(const LoadResult::Change& change);

// What a character's declaration says of how its lines look and sound. What it leaves out is empty.
struct CharacterInfo {
    std::string_view name;
    Text shown;  // Empty if it has to be worked out.
    std::string_view font, box, typing;
    bool bubble = false;
    bool voiced = false;  // Some line of its has a recording.
};

struct CallInfo {
    std::string action;
    Place place;
};

struct TaskInfo {
    std::string name;             // `main`, `fork`, `motion SPRITE` or `ambient NAME`.
    std::vector<CallInfo> calls;  // Innermost first.
};

// One thing that came from outside, for writing a playthrough down.
struct Input {
    enum class Kind : std::uint8_t { option, timeout, typed, result, draw, action, press, walk };
    Kind kind = Kind::option;
    std::int64_t pause = 0;  // The pause answered; for a draw, the pause that its act led to.
    std::string text;  // The option's number among those offered, the line, the value, the action's name, or what a
                       // headless game is told for a press or a walk.
};

// One playthrough of a story. It has no clock and no globals: a host feeds it time and input.
// The compiled story must outlive it.
class Game {
public:
    // Throws std::invalid_argument, naming the cause, if an option does not fit the story.
    explicit Game(const abi::Story& story, const GameOptions& options = {});
    Game(Game&&) noexcept;
    Game& operator=(Game&&) noexcept;
    ~Game();

    void subscribe(Listener& listener);
    void unsubscribe(Listener& listener);
    // These throw std::invalid_argument if the story declares no such extern.
    void bind_command(std::string_view name, CommandHandler handler);
    void bind_func(std::string_view name, FuncHandler handler);
    // From now on, keeps picture() up to date and runs ambient tasks.
    void animate();

    // Begins a new playthrough, and runs it until it needs time or input.
    void start();
    void start(std::uint64_t seed);
    bool started() const;

    // Time.

    // Whether the act still needs time. Input given before it is over finishes it first.
    bool acting() const;
    void tick(std::int64_t ms);
    // Jumps to the end of the act and its animations, or to a command that is unrushable.
    void rush();
    // The same, past unrushable commands too.
    void finish_act();
    // How long until tick() changes anything: 0 while something moves, nothing when all is still.
    std::optional<std::int64_t> next_change() const;
    // While set, one-shot sounds and voices are left out.
    void set_fast_forward(bool on);

    // Input. Each returns false, and changes nothing, if it does not fit the pause.

    // Null until the act gets to its pause.
    const Pause* pause() const;
    bool advance();
    // For a host that only prints. Advances over up to `most` lines that follow this one with nothing between, and
    // returns their number. Each goes to `print` as marked text, in place of its events, which is several times as
    // fast. It passes none while the game animates, records coverage or has more than one listener.
    using PrintLine = std::function<void(std::string_view speaker, std::string_view text)>;
    std::int64_t skim(std::int64_t most, const PrintLine& print);
    bool choose(std::size_t option);  // An index into Pause::options.
    // For an option whose object is a group: with the member of that name, instead of the nearest.
    bool choose(std::size_t option, std::string_view member);
    // Moves the player to any cell that a path leads to. It is no decision, but the next one records the cell.
    bool walk_to(Cell cell);
    bool time_out();
    // At `ask` or the prompt; or as the result of an `extern func`, written as `${}` would print it.
    bool type(std::string_view line);
    bool answer(const Value& result);
    // A control of screens(), by its id. A slider or a field takes its new value, and a toggle may.
    bool press(std::uint64_t element, const Value& value = {});
    // The one that was opened last. Answering the pause closes them all.
    bool close_screen();
    // Runs an action without parameters (`name` or `scene.name`), then comes back to this pause.
    bool interject(std::string_view action);
    // Whether interject() was used in this playthrough.
    bool altered() const;
    // The next results of `random`, so that a transcript can repeat a route. One out of range is drawn as usual.
    void force_draws(std::vector<std::int64_t> results);
    // Those not used yet. A load or a rollback drops them.
    std::vector<std::int64_t> forced_draws() const;

    // What to show.

    std::string_view scene() const;
    const Stage& stage() const;
    Text standing_text() const;
    const Music& music() const;
    // The story's screens that are up, from the bottom, made anew. Call it again after any input or act.
    std::vector<ScreenTree> screens();
    // These two include what ambient tasks do. They need animate().
    Picture picture() const;
    const std::vector<Sound>& loops() const;
    // The files to draw for an image, from the back: itself, or a layered character's.
    std::vector<std::string> files_of(std::string_view image) const;
    std::optional<CharacterInfo> character(std::string_view name) const;
    std::vector<CharacterInfo> characters() const;
    // Up to `most` pauses, oldest first, ending with the current one.
    std::vector<Pause> backlog(std::size_t most) const;
    // The pause that advance() would lead to, with nothing changed or told. Nothing if `random` is on the way,
    // or if this pause is not one to advance from.
    std::optional<Pause> peek() const;
    // The number of the first pause on the current NVL page.
    std::int64_t page_start() const;
    // The files that a scene can show or play, for loading ahead; and the scenes it can lead to.
    std::vector<std::string_view> assets_of(std::string_view scene) const;
    std::vector<std::string_view> scenes_after(std::string_view scene) const;
    // A value from the manifest; empty if it is not set.
    std::string_view setting(std::string_view key) const;

    std::vector<std::string_view> languages() const;
    const std::string& language() const;
    // False if the story has no such translation.
    bool set_language(std::string_view code);
    // From that language's PO file, and empty if it does not say: the language's name, its font, and its word for the
    // story's title or subtitle, an ending's name or a word of the menus.
    std::string_view language_name(std::string_view code) const;
    std::string_view language_font(std::string_view code) const;
    std::string_view translated_label(std::string_view code, std::string_view label) const;

    // Saves. Failures throw SaveError and leave the game where it was.

    void save(std::string_view slot, SaveInfo info = {});
    LoadResult load(std::string_view slot);
    std::string save_to_bytes(SaveInfo info = {});
    LoadResult load_from_bytes(std::string_view bytes);
    // For a tool that knows the save to be of an earlier version of this story, however little they share.
    LoadResult reload_from_bytes(std::string_view bytes);
    std::vector<std::string> slots() const;
    SaveInfo slot_info(std::string_view slot) const;
    void delete_slot(std::string_view slot);
    // Takes in the saves and the persistent data of another copy of the game, and overwrites no save. Each keeps its
    // name if that is among `slots` and free, and else takes the first that is. Returns the names given. It takes
    // nothing unless it can take all.
    std::vector<std::string> import_saves(const Storage& from, const std::vector<std::string>& slots);
    // Rolls back, no further than the last `stop_rollback`, and returns the number of pauses gone.
    std::int64_t back(std::int64_t pauses);
    // The number of the earliest pause that back() can reach.
    std::int64_t earliest_pause() const;

    // What outlives playthroughs.

    std::vector<std::string_view> endings() const;
    bool has_seen_ending(std::string_view name) const;
    // The backgrounds that any playthrough has shown, sorted.
    std::vector<std::string> seen_pictures() const;
    // Writes persistent data if it changed. Saves, endings and the destructor do so too; call it on a timer.
    void flush();
    Storage& storage() const;

    // For tools.

    // `name`, else the current scene's `name`; or `scene.name`.
    std::optional<Value> get(std::string_view variable) const;
    // That gives a collection or a record as `${}` prints it. With its strings quoted, from_value() can read it.
    enum class Strings : std::uint8_t { bare, quoted };
    std::optional<Value> get(std::string_view variable, Strings strings) const;
    // Every variable, tag and dialog, and the recorded stage, a line each in a stable order.
    std::vector<std::string> describe() const;
    std::vector<TaskInfo> tasks() const;
    // The options that this playthrough began with, and all that came from outside since.
    // Nothing if it began at a checkpoint.
    std::optional<std::pair<GameOptions, std::vector<Input>>> inputs() const;
    // From now on, sets reached[i] when op i is run in live play. Null stops that.
    void record_coverage(std::vector<bool>* reached);

private:
    friend class core::ScreenHost;
    friend class core::Walker;
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace ssf
