#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compiler/driver/compile.h"
#include "compiler/driver/play/playable.h"

namespace ssf::driver {

// A story that is being edited: its files, and the statements that the console has added to them.
class LiveStory {
public:
    struct Version {
        Playable story;           // Null if there was an error.
        std::string diagnostics;  // As `ssfc check` prints them.
    };
    struct Statement {
        Playable story;      // Null if the story already had it.
        std::string action;  // For Game::interject().
    };
    // An action `console_NAME`.
    struct Command {
        std::string name, action, help;
        bool takes_arguments = false;
    };

    LiveStory(StoryOptions options, Backend backend);
    LiveStory(const LiveStory&) = delete;
    LiveStory& operator=(const LiveStory&) = delete;

    // Parses only the files that have changed. A statement that no longer checks is dropped.
    // `meanwhile` is called on this thread while another checks.
    Version read(const std::function<void()>& meanwhile = {});
    // Makes an action of a statement, in the last version that had no error. An empty `scene` is the top level.
    // Throws std::invalid_argument, saying what is wrong with it.
    Statement add(std::string_view scene, std::string_view statement);
    static bool is_statement(std::string_view action);

    std::vector<Command> commands() const;

private:
    Compiled check_files();
    Playable adopt(Compiled compiled);

    StoryOptions options_;
    std::unordered_map<std::string, abi::Word> slots_;
    StoryLoader loader_;
    std::function<Playable(ir::Story)> make_playable_;
    Compiled good_;  // The sources of the last version that had no error.
};

}  // namespace ssf::driver
