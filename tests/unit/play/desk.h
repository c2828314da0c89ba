#pragma once

#include <optional>
#include <string>
#include <utility>

#include "compiler/base/files.h"
#include "compiler/driver/play/terminal.h"

namespace ssf::testing {

// A story's folder, with `ssfc run --headless` playing it.
class Desk {
public:
    explicit Desk(std::string_view story, const PlayerFlags& flags = {}, Backend backend = Backend::fastest) {
        write(story);
        driver::StoryOptions options;
        options.path = folder().string();
        playtest_.emplace(options, backend);
        const auto print = [this](std::string_view text) { printed_ += text; };
        theatre_.emplace(*playtest_, flags, print);
        theatre_->player().notices = [this](std::string_view text) { notices += text; };
        theatre_->player().resume();
        printed_.clear();
    }

    const std::filesystem::path& folder() const { return folder_.path(); }
    const Game& game() { return theatre_->player().game(); }
    void write(std::string_view story) const { write_if_changed(folder() / "story.ssf", story); }

    // These return what was printed.
    std::string enter(std::string_view line) {
        theatre_->player().enter(line);
        return std::exchange(printed_, {});
    }
    std::string save_in_editor(std::string_view story) {
        write(story);
        theatre_->console().reload_after_edit();
        return std::exchange(printed_, {});
    }

    std::string notices;

private:
    ScratchFolder folder_;
    std::string printed_;
    std::optional<driver::Playtest> playtest_;
    std::optional<driver::TerminalTheatre> theatre_;
};

inline std::string replaced(std::string text, std::string_view old, std::string_view with) {
    return text.replace(text.find(old), old.size(), with);
}

}  // namespace ssf::testing
