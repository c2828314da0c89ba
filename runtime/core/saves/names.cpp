#include "runtime/core/saves/names.h"

#include "runtime/value/hash.h"

namespace ssf::core {
namespace {

std::uint64_t owned_key(Word owner, Word key) { return std::uint64_t{owner} << 32U | key; }

}  // namespace

Word Names::scene_key(Word scene) const { return scene == kNone ? 0 : key_of(program_.str(story_.scenes[scene].name)); }

Name Names::name(Word scene, abi::Str own) const { return {scene_key(scene), key_of(program_.str(own))}; }

DrawName Names::draw_name(Word site) const {
    const abi::Draw& row = story_.draws[site];
    return {action_name(row.action), row.key, row.placed_key};
}

SavedValue Names::saved(Word variable, const Datum& value) const {
    const abi::Variable& row = story_.variables[variable];
    return {name(row.scene, row.name), row.role == abi::Variable::tag, store(program_, row.type, value)};
}

void Names::fill(Table table, Index& index) const {
    const auto add = [&](Word row, Word owner, abi::Str own, abi::Str old_names = 0) {
        index[owned_key(owner, key_of(program_.str(own)))] = row;
        for (std::string_view was = program_.str(old_names); !was.empty();) {
            index.emplace(owned_key(owner, key_of(take_name(was))), row);
        }
    };
    Word row = 0;
    switch (table) {
        case Table::scenes:
            for (const abi::Scene& one : story_.scenes) add(row++, kNone, one.name, one.was);
            return;
        case Table::actions:
            for (const abi::Action& one : story_.actions) add(row++, one.scene, one.name);
            return;
        case Table::dialogs:
            for (const abi::Dialog& one : story_.dialogs) add(row++, one.scene, one.name);
            return;
        case Table::draws:
            for (const abi::Draw& one : story_.draws) {
                index[owned_key(one.action, one.key)] = row;
                index[owned_key(one.action, one.placed_key)] = row++;
            }
            return;
        case Table::variables:
        case Table::tags:
            for (const abi::Variable& one : story_.variables) {
                const bool wanted = table == Table::tags ? one.role == abi::Variable::tag : is_declared(one);
                if (wanted) add(row, one.scene, one.name, one.was);
                ++row;
            }
            return;
    }
}

Word Names::find(Table table, Word owner, Word key) {
    std::optional<Index>& kept = indexes_[static_cast<std::size_t>(table)];
    if (!kept) fill(table, kept.emplace());
    const auto found = kept->find(owned_key(owner, key));
    return found != kept->end() ? found->second : kNone;
}

Word Names::find(Table table, Name name) {
    const Word owner = scene(name.scene);
    return name.scene != 0 && owner == kNone ? kNone : find(table, owner, name.name);
}

Word Names::scene(Word key) { return key == 0 ? kNone : find(Table::scenes, kNone, key); }

Word Names::persistent(Word key) {
    const Word found = find(Table::variables, kNone, key);
    return found != kNone && story_.variables[found].role == abi::Variable::persistent ? found : kNone;
}

Word Names::draw(const DrawName& name) {
    const Word owner = action(name.action);
    const Word in_place = find(Table::draws, owner, name.placed_key);
    return in_place != kNone ? in_place : find(Table::draws, owner, name.key);
}

}  // namespace ssf::core
