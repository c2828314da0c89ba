#pragma once

// Changing one sprite costs the same however many a stage has. An index finds it, and a sprite that is hidden leaves a
// gap in Stage::sprites until enough have gathered to pay for closing them. Whatever lists the sprites must skip gaps.

#include <ssf/stage.h>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ssf::core {

bool is_gap(const Sprite& sprite);
Stage without_gaps(Stage stage);

// The index of one stage. It is worked out on first use, so a copy starts empty and all are equal.
class Roster {
public:
    Roster() = default;
    Roster(const Roster& /*other*/) {}
    Roster(Roster&&) = default;
    Roster& operator=(Roster other) noexcept {
        index_ = std::move(other.index_);
        return *this;
    }
    bool operator==(const Roster& /*other*/) const { return true; }

    const Sprite* find(const Stage& stage, std::string_view name) const;
    void close_gaps(Stage& stage);
    // The same, if it is worth it by now.
    void tidy(Stage& stage);

private:
    friend class SpriteEdit;
    struct Entry {
        std::optional<std::size_t> place;
        std::vector<std::string> children;  // Some may have left it since.
    };
    struct Index {
        std::map<std::string, Entry, std::less<>> names;
        std::size_t gaps = 0;
        std::size_t adoptions = 0;  // Since it was made. They bound how many of the children have left.
    };
    Index& index(const Stage& stage) const;

    mutable std::unique_ptr<Index> index_;
};

// What one command does to the sprites.
class SpriteEdit {
public:
    struct Change {
        std::size_t place;
        std::optional<Sprite> before;  // Absent for a new one.
    };

    SpriteEdit(Stage& stage, Roster& roster, std::vector<Change>* changes = nullptr)
        : stage_(stage), roster_(roster), changes_(changes) {}

    const Sprite* find(std::string_view name) const { return roster_.find(stage_, name); }
    // Null if there is none. Its name must stay, and only set_parent() may give it a parent.
    Sprite* change(std::string_view name);
    // These two throw StoryError.
    Sprite& add(Sprite sprite);
    void set_parent(Sprite& child, std::string_view parent);
    // Puts it in place of its namesake, or else adds it.
    void put(const Sprite& sprite);
    // False if there is none.
    bool remove(const std::string& name);
    // With its children and theirs. Returns the names of all that went.
    std::vector<std::string> remove_family(std::string_view name);

private:
    Roster::Entry& entry(const std::string& name) { return roster_.index(stage_).names[name]; }
    void note_parent(const Sprite& child);

    Stage& stage_;
    Roster& roster_;
    std::vector<Change>* changes_;
};

}  // namespace ssf::core
