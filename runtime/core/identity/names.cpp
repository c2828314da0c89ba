#include "runtime/core/identity/names.h"

#include "runtime/value/hash.h"

namespace ssf::core {
namespace {

std::uint64_t owned_key(Word owner, Word key) { return std::uint64_t{owner} << 32U | key; }

}  // namespace

Word Names::scene_key(Word scene) const { return scene == kNone ? 0 : key_of(program_.str(story_.scenes[scene].name)); }

Name Names::name(Word scene, abi::Str own) const { return {scene_key(scene), key_of(program_.str(own))}; }

Name Names::action_name(Word action) const {
    return action == kNone ? Name{} : name(story_.actions[action].scene, story_.actions[action].name);
}

SpeltName Names::spelt(Word scene, abi::Str own) const {
    return {name(scene, own), std::string(program_.str(scene == kNone ? 0 : story_.scenes[scene].name)),
            std::string(program_.str(own))};
}

SpeltName Names::variable_name(Word variable) const {
    const abi::Variable& row = story_.variables[variable];
    SpeltName name = spelt(row.scene, row.name);
    name.is_tag = row.role == abi::Variable::tag;
    return name;
}

void Names::fill(Table table, Index& index) const {
    const auto add = [&](Word row, Word scene, abi::Str own, abi::Str old_names = 0) {
        index[owned_key(scene, key_of(program_.str(own)))] = row;
        for (std::string_view was = program_.str(old_names); !was.empty();) {
            index.emplace(owned_key(scene, key_of(take_name(was))), row);
        }
    };
    Word row = 0;
    switch (table) {
        case Table::scenes:
            for (const abi::Scene& one : story_.scenes) add(row++, kNone, one.name, one.was);
            return;
        case Table::actions:
            for (const abi::Action& one : story_.actions) add(row++, one.scene, one.name, one.was);
            return;
        case Table::dialogs:
            for (const abi::Dialog& one : story_.dialogs) add(row++, one.scene, one.name);
            return;
        case Table::variables:
        case Table::tags:
            for (const abi::Variable& one : story_.variables) {
                if (table == Table::tags
                        ? one.role == abi::Variable::tag
                        : is_declared(one) || one.role == abi::Variable::hidden || one.role == abi::Variable::view)
                    add(row, one.scene, one.name, one.was);
                ++row;
            }
            return;
    }
}

Word Names::find(Table table, Word scene, Word key) {
    std::optional<Index>& kept = indexes_[static_cast<std::size_t>(table)];
    if (!kept) fill(table, kept.emplace());
    const auto found = kept->find(owned_key(scene, key));
    return found != kept->end() ? found->second : kNone;
}

Word Names::find(Table table, Name name) {
    const Word owner = scene(name.scene);
    return name.scene != 0 && owner == kNone ? kNone : find(table, owner, name.name);
}

Word Names::scene(Word key) { return key == 0 ? kNone : find(Table::scenes, kNone, key); }

Word Names::variable(const SpeltName& name) {
    const Word found = find(name.is_tag ? Table::tags : Table::variables, name.keys);
    if (found != kNone || name.is_tag) return found;
    const auto moved = moved_.find(owned_key(name.keys.scene, name.keys.name));
    return moved != moved_.end() ? moved->second : kNone;
}

Word Names::persistent(Word key) {
    const Word found = find(Table::variables, kNone, key);
    return found != kNone && story_.variables[found].role == abi::Variable::persistent ? found : kNone;
}

Word Names::extern_func(Word key) const {
    for (Word command = 0; command < story_.commands.count; ++command) {
        const abi::Command& row = story_.commands[command];
        if ((row.traits & abi::Command::is_func) != 0 && key_of(program_.str(row.name)) == key) return command;
    }
    return kNone;
}

// One variable that is gone and one that is new must share a name, or it would be a guess.
void Names::follow_moves(std::span<const SpeltName* const> saved) {
    std::vector<bool> known(story_.variables.count);
    Index gone, added;
    const auto note = [](Index& index, Word key, Word row) {
        if (const auto [entry, first] = index.emplace(key, row); !first) entry->second = kNone;
    };
    for (Word at = 0; at < saved.size(); ++at) {
        if (const Word row = variable(*saved[at]); row != kNone) {
            known[row] = true;
        } else if (!saved[at]->is_tag) {
            note(gone, saved[at]->keys.name, at);
        }
    }
    for (Word row = 0; row < story_.variables.count && !gone.empty(); ++row) {
        const abi::Variable& one = story_.variables[row];
        if (known[row] || !is_declared(one)) continue;
        note(added, key_of(program_.str(one.name)), row);
        for (std::string_view was = program_.str(one.was); !was.empty();) note(added, key_of(take_name(was)), row);
    }
    for (const auto& [key, at] : gone) {
        const auto found = added.find(key);
        if (at != kNone && found != added.end())
            moved_[owned_key(saved[at]->keys.scene, saved[at]->keys.name)] = found->second;
    }
}

}  // namespace ssf::core
