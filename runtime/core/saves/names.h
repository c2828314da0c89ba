#pragma once

#include <array>
#include <optional>
#include <unordered_map>

#include "runtime/core/saves/save_file.h"

namespace ssf::core {

// Turns table rows into the keys that saves hold, and back. Old names given with `was` lead back too.
class Names {
public:
    explicit Names(const Program& program) : program_(program), story_(program.story) {}

    Word scene_key(Word scene) const;
    Name name(Word scene, abi::Str own) const;
    Name action_name(Word action) const { return name(story_.actions[action].scene, story_.actions[action].name); }
    DrawName draw_name(Word site) const;
    SavedValue saved(Word variable, const Datum& value) const;

    // These give kNone for what is gone.
    Word scene(Word key);
    Word action(Name name) { return find(Table::actions, name); }
    Word dialog(Name name) { return find(Table::dialogs, name); }
    Word variable(const SavedValue& saved) { return find(saved.is_tag ? Table::tags : Table::variables, saved.name); }
    Word persistent(Word key);
    Word draw(const DrawName& name);

private:
    enum class Table : std::uint8_t { scenes, actions, dialogs, variables, tags, draws };
    using Index = std::unordered_map<std::uint64_t, Word>;

    Word find(Table table, Name name);
    // The owner is a scene, or for a draw an action.
    Word find(Table table, Word owner, Word key);
    void fill(Table table, Index& index) const;

    const Program& program_;
    const abi::Story& story_;
    std::array<std::optional<Index>, 6> indexes_;
};

}  // namespace ssf::core
