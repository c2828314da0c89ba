#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>

#include "runtime/core/identity/outline.h"
#include "runtime/core/machine/program.h"

namespace ssf::core {

// The name of something whose loss a load may have to report. Format 1 holds only the keys.
struct SpeltName {
    Name keys;
    std::string scene{}, own{};
    bool is_tag = false;

    std::string full() const { return scene.empty() ? own : scene + '.' + own; }
};

// Turns table rows into the keys that saves hold, and back. Old names given with `was` lead back too.
class Names {
public:
    explicit Names(const Program& program) : program_(program), story_(program.story) {}

    Word scene_key(Word scene) const;
    Name name(Word scene, abi::Str own) const;
    Name action_name(Word action) const;
    SpeltName spelt(Word scene, abi::Str own) const;
    SpeltName variable_name(Word variable) const;

    // These give kNone for what is gone.
    Word scene(Word key);
    Word action(Name name) { return find(Table::actions, name); }
    Word dialog(Name name) { return find(Table::dialogs, name); }
    Word variable(const SpeltName& name);
    Word persistent(Word key);
    Word extern_func(Word key) const;

    // Given all of a save's variables, lets variable() follow those that have moved into a scene or out of one.
    void follow_moves(std::span<const SpeltName* const> saved);

private:
    enum class Table : std::uint8_t { scenes, actions, dialogs, variables, tags };
    using Index = std::unordered_map<std::uint64_t, Word>;

    Word find(Table table, Name name);
    Word find(Table table, Word scene, Word key);
    void fill(Table table, Index& index) const;

    const Program& program_;
    const abi::Story& story_;
    std::array<std::optional<Index>, 5> indexes_;
    Index moved_;
};

}  // namespace ssf::core
