#include "runtime/core/saves/changes.h"

#include <algorithm>
#include <set>

#include "runtime/core/machine/data.h"
#include "runtime/core/machine/locals.h"
#include "runtime/core/saves/snapshot_reader.h"

namespace ssf {

std::string to_string(const LoadResult::Change& change) {
    const std::string name = change.is_variable ? '`' + change.name + '`' : change.name;
    if (change.kind == LoadResult::Change::Kind::changed)
        return name + (change.was == change.now ? " has changed" : " was " + change.was + ", and is now " + change.now);
    return name + (change.was.empty() ? " is lost" : " was " + change.was + ", and is lost") +
           (change.now.empty() ? "" : "; it is now " + change.now);
}

}  // namespace ssf

namespace ssf::core {
namespace {

using ChangeKind = LoadResult::Change::Kind;

std::string quoted(std::string_view what, const std::string& name) {
    return name.empty() ? "a " + std::string(what) : "the " + std::string(what) + " \"" + name + '"';
}

// The compiler puts a space in the names that it makes up.
bool is_hidden(const std::string& name) { return name.find(' ') != std::string::npos; }

// A string in quotes, so that an empty one shows.
std::string shown(const Stored& value) {
    constexpr std::size_t kMostShown = 40;
    if (value.children.size() > kMostShown && value.tag != Stored::Tag::record)
        return std::to_string(value.children.size() / (value.tag == Stored::Tag::map ? 2 : 1)) + " items";
    return value.tag == Stored::Tag::string ? '"' + print(value) + '"' : print(value);
}

class ChangeLister {
public:
    ChangeLister(Program& program, Names& names, Finder& finder, const State& state)
        : program_(program), story_(program.story), names_(names), finder_(finder), state_(state) {}

    Changes list(const Snapshot& saved, bool worked_out) {
        for (const SavedValue& value : saved.values) compare_variable(value);
        for (const SavedOnce& once : saved.once) compare_mark(once);
        if (saved.dialogs) {
            for (const SavedDialog& dialog : *saved.dialogs) compare_dialog(dialog);
        }
        compare_visits(saved.visits, worked_out);
        compare_locals(saved.frames, worked_out);
        return std::move(changes_);
    }

private:
    void compare(std::string name, bool is_variable, const Stored& saved, abi::TypeId type, const Datum& value) {
        std::vector<Dropped> dropped;
        const std::optional<Datum> old = restore(program_, type, saved, &dropped);
        std::set<std::string> told;
        for (const Dropped& one : old ? std::span(dropped) : std::span<Dropped>()) {
            if (told.insert(one.printed).second)
                changes_.push_back({ChangeKind::lost, '`' + one.printed + "` in `" + name + '`'});
        }
        // The words of a text follow the story.
        if (old && (*old == value || abi::kind_of(type) == abi::Type::text)) return;
        changes_.push_back({old ? ChangeKind::changed : ChangeKind::lost, std::move(name), shown(saved),
                            shown(store(program_, type, value)), is_variable});
    }

    void compare_variable(const SavedValue& saved) {
        const Word variable = names_.variable(saved.name);
        const bool is_tag = saved.name.is_tag;
        if (variable != kNone) {
            const abi::Variable& row = story_.variables[variable];
            if (row.role == abi::Variable::hidden || row.role == abi::Variable::view) return;
            const std::string name = program_.full_name(row.scene, row.name);
            return compare(is_tag ? quoted("tag", name) : name, !is_tag, saved.value, row.type, get(state_, row));
        }
        if (is_tag ? saved.value.scalar.i == 0 : is_hidden(saved.name.own)) return;
        const bool named = !is_tag && !saved.name.own.empty();
        changes_.push_back({ChangeKind::lost,
                            named ? saved.name.full() : quoted(is_tag ? "tag" : "variable", saved.name.own),
                            shown(saved.value),
                            {},
                            named});
    }

    void compare_mark(const SavedOnce& once) {
        if (!once.used) return;
        const std::optional<Word> mark = find_mark(program_, finder_, once);
        if (mark && (*mark == kNone || state_.scalars[*mark].i != 0)) return;
        std::string name = "the mark of a used `once` option";
        if (const Word op = finder_.statement(once.choice); op != kNone) {
            const Place place = program_.place(op);
            name.append(" at ").append(place.file).append(":").append(std::to_string(place.line));
        }
        changes_.push_back({ChangeKind::lost, std::move(name)});
    }

    void compare_dialog(const SavedDialog& saved) {
        const auto word = [](bool enabled) { return enabled ? "on" : "off"; };
        const Word dialog = names_.dialog(saved.name.keys);
        const bool enabled = dialog != kNone && state_.dialogs[dialog].enabled;
        if (enabled == saved.enabled) return;
        changes_.push_back({dialog != kNone ? ChangeKind::changed : ChangeKind::lost,
                            quoted("dialog", saved.name.full()), word(saved.enabled),
                            dialog != kNone ? word(enabled) : ""});
    }

    void compare_visits(const std::vector<SavedVisits>& all, bool worked_out) {
        std::vector<Word> counts(story_.scenes.count);
        bool lost = false;
        for (const SavedVisits& saved : all) {
            const Word scene = names_.scene(saved.scene);
            if (scene != kNone) counts[scene] += saved.count;
            lost = lost || (scene == kNone && saved.count != 0);
        }
        for (Word scene = 0; scene < counts.size(); ++scene) {
            if (counts[scene] == 0 || counts[scene] == state_.visits[scene]) continue;
            changes_.push_back({ChangeKind::changed,
                                "visits(" + std::string(program_.str(story_.scenes[scene].name)) + ')',
                                std::to_string(counts[scene]), std::to_string(state_.visits[scene])});
        }
        if (lost && !worked_out) changes_.push_back({ChangeKind::lost, "the count of visits to a scene that is gone"});
    }

    // Frame by frame from the pause outwards, as far as the state stands at the same statements.
    void compare_locals(const std::vector<SavedFrame>& frames, bool worked_out) {
        const Task& main = state_.main();
        auto frame = main.frames.rbegin();
        for (auto saved = frames.rbegin(); saved != frames.rend(); ++saved) {
            const Word op = finder_.statement(saved->statement);
            frame = std::find_if(frame, main.frames.rend(), [&](const Frame& one) { return one.op == op; });
            if (frame == main.frames.rend()) return;
            std::vector<const abi::Local*> locals = locals_at(story_, frame->action, op);
            for (const SavedLocal& old : saved->locals) {
                if (is_hidden(old.name)) continue;
                const auto found = std::ranges::find_if(
                    locals, [&](const abi::Local* one) { return program_.str(one->name) == old.name; });
                if (found != locals.end()) {
                    compare(old.name, true, old.value, (*found)->type, get(main, *frame, **found));
                    locals.erase(found);
                } else if (!worked_out) {
                    changes_.push_back({ChangeKind::lost, old.name, shown(old.value), {}, true});
                }
            }
            ++frame;
        }
    }

    Program& program_;
    const abi::Story& story_;
    Names& names_;
    Finder& finder_;
    const State& state_;
    Changes changes_;
};

}  // namespace

Changes list_changes(Program& program, Names& names, Finder& finder, const Snapshot& saved, const State& state,
                     bool worked_out) {
    return ChangeLister(program, names, finder, state).list(saved, worked_out);
}

std::vector<std::pair<Word, Datum>> kept_values(const Program& program, Names& names, const Snapshot& saved,
                                                const State& state) {
    std::vector<std::pair<Word, Datum>> values;
    for (const SavedValue& one : saved.values) {
        const Word variable = names.variable(one.name);
        if (variable == kNone || program.story.variables[variable].kept == 0) continue;
        const abi::Variable& row = program.story.variables[variable];
        std::optional<Datum> value = restore(program, row.type, one.value);
        if (value && *value != get(state, row)) values.emplace_back(variable, std::move(*value));
    }
    return values;
}

}  // namespace ssf::core
