#pragma once

// Runs a screen's actions beside the story: to make its elements, or for a press that is no decision.
//
// The player's own screens are a second compiled story, which only a window has. Each uses the other's by name.

#include <ssf/game.h>

#include <map>

#include "runtime/core/machine/context.h"
#include "runtime/core/machine/stored.h"
#include "runtime/core/screens/mounts.h"
#include "runtime/core/screens/tree.h"

namespace ssf::core {

// What stdlib/screens/view.ssf asks of whatever shows the story.
class PlayerView {
public:
    virtual ~PlayerView() = default;
    // A field that is left out takes its default.
    virtual Stored ask(std::string_view func, const Arguments& arguments) = 0;
    // These must not drive the game until it has returned.
    virtual void tell(std::string_view /*command*/, const Arguments& /*arguments*/) {}
    virtual void open(std::string_view /*screen*/, std::span<const Datum> /*arguments*/) {}
    virtual void close() {}
};

// A compiled story as it stands.
struct Standing {
    Program& program;
    State& state;
    Outside& outside;
    std::vector<bool>* coverage = nullptr;  // As in Context. Only a press adds to it.
    std::vector<Word>* newly_covered = nullptr;
};

class Viewing : private Observer {
public:
    explicit Viewing(const Standing& own, const Standing* standard = nullptr, PlayerView* view = nullptr)
        : story(own), player(view), standard_(standard) {}

    const Standing story;
    PlayerView* const player;
    bool by_player = false;  // The screen is one that the player put up, so the player opens and closes for it.
    bool standard_only = false;
    std::optional<ScreenTree::Failure> failure;
    Word failed_op = kNone;  // In the story.

    Page make(const Root& root);
    // The story's screen of that name, else the player's own.
    Page make(std::string_view name, std::span<const Datum> arguments);
    // Sets `failure` if it fails.
    void press(const Control& control);

    // For handlers. These throw StoryError.
    TreeBuilder& tree() const;
    bool is_standard(const Program& program) const { return &program != &story.program; }
    // A story gets the player's own; the player gets the story's first.
    void borrow(Context& from, std::string_view name, std::span<const Datum> arguments);
    // Answers that need no arguments, for as long as one tree is being made.
    std::map<std::pair<const Program*, Word>, Datum> answers;

private:
    template <class Fill>
    Page build(std::string name, Word root, const Fill& fill);
    void run(const Standing& standing, Word action, std::span<const Datum> arguments, Word option = kNone);
    bool run_named(std::string_view name, std::span<const Datum> arguments, bool story_first);
    void ambient_failed(Word op, std::string_view cause) override;

    const Standing* standard_;
    TreeBuilder* tree_ = nullptr;
    Program* running_ = nullptr;
    std::int64_t fuel_ = 0;
    std::size_t depth_ = 0;
};

// With its texts put into words, so that it means the same to another compiled story.
Datum portable(const Program& program, const State& state, abi::TypeId type, Datum value);

}  // namespace ssf::core
