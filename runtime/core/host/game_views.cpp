// What hosts and tools can ask a game.

#include <ssf/game.h>

#include <algorithm>

#include "runtime/core/host/parts.h"
#include "runtime/core/host/peek.h"
#include "runtime/core/host/view.h"
#include "runtime/core/machine/words.h"
#include "runtime/core/stage/figures.h"
#include "runtime/value/stage_words.h"

namespace ssf {

using abi::kNone;
using abi::Word;

std::string_view Game::scene() const {
    const Word scene = parts_->state.scene;
    return scene == kNone ? std::string_view() : parts_->program.str(parts_->program.story.scenes[scene].name);
}

const Stage& Game::stage() const {
    core::Scenery& scenery = parts_->state.scenery;
    scenery.roster.close_gaps(scenery.stage);
    return scenery.stage;
}

Text Game::standing_text() const {
    Text text;
    core::render(parts_->program, parts_->state.scenery.standing_text, &parts_->state, text.marked);
    return text;
}

const Music& Game::music() const { return parts_->state.music; }

Picture Game::picture() const { return parts_->presenter.screen ? parts_->presenter.screen->picture() : Picture{}; }

const std::vector<Sound>& Game::loops() const {
    return (parts_->presenter.screen ? parts_->presenter.screen->stage() : stage()).loops;
}

std::vector<std::string> Game::files_of(std::string_view image) const {
    if (!is_figure(image)) return {std::string(image)};
    std::vector<std::string> files;
    for (Picture::Part& part : core::parts_of(parts_->program, parts_->state, image)) {
        if (part.when == Picture::Part::When::always) files.push_back(std::move(part.image));
    }
    return files;
}

std::optional<CharacterInfo> Game::character(std::string_view name) const {
    const core::Program& program = parts_->program;
    const abi::Character* row = program.find_character(name);
    if (row == nullptr) return {};
    std::string scratch;
    return CharacterInfo{program.str(row->name),
                         {std::string(core::render_message(program, row->shown, parts_->state, scratch))},
                         program.str(row->font),
                         program.str(row->box),
                         program.str(row->typing),
                         (row->traits & abi::Character::bubble) != 0,
                         (row->traits & abi::Character::voiced) != 0};
}

std::vector<CharacterInfo> Game::characters() const {
    std::vector<CharacterInfo> all;
    for (const abi::Character& row : parts_->program.story.characters) {
        if (auto one = character(parts_->program.str(row.name))) all.push_back(std::move(*one));
    }
    return all;
}

std::vector<Pause> Game::backlog(std::size_t most) const {
    const Pause* current = pause();
    const auto wanted = static_cast<std::int64_t>(std::min<std::size_t>(most, parts_->state.pause_number + 1));
    std::vector<Pause> pauses =
        core::earlier_pauses(parts_->program, parts_->history, parts_->state, wanted - (current != nullptr ? 1 : 0));
    if (current != nullptr && most > 0) pauses.push_back(*current);
    return pauses;
}

std::optional<Pause> Game::peek() const {
    if (!parts_->started) return {};
    return core::peek(parts_->program, parts_->state, parts_->persistent);
}

std::int64_t Game::page_start() const { return parts_->state.page_start; }

std::vector<std::string_view> Game::assets_of(std::string_view scene) const {
    const core::Program& program = parts_->program;
    std::vector<std::string_view> assets;
    if (const Word found = program.find_scene(scene); found != kNone) {
        const abi::Scene& row = program.story.scenes[found];
        for (Word at = 0; at < row.asset_count; ++at)
            assets.push_back(program.str(program.story.scene_assets[row.first_asset + at]));
    }
    return assets;
}

std::vector<std::string_view> Game::scenes_after(std::string_view scene) const {
    const core::Program& program = parts_->program;
    std::vector<std::string_view> names;
    if (const Word found = program.find_scene(scene); found != kNone) {
        for (const Word next : core::scenes_after(program, found))
            names.push_back(program.str(program.story.scenes[next].name));
    }
    return names;
}

std::string_view Game::setting(std::string_view key) const { return parts_->program.setting(key); }

std::vector<std::string_view> Game::languages() const {
    std::vector<std::string_view> codes;
    for (const abi::Language& language : parts_->program.story.languages)
        codes.push_back(parts_->program.str(language.code));
    return codes;
}

const std::string& Game::language() const { return parts_->program.language(); }

bool Game::set_language(std::string_view code) {
    if (!parts_->program.set_language(code)) return false;
    parts_->presenter.refresh_pause();
    return true;
}

std::string_view Game::language_name(std::string_view code) const {
    const abi::Language* language = parts_->program.find_language(code);
    return language != nullptr ? parts_->program.str(language->name) : "";
}

std::string_view Game::language_font(std::string_view code) const {
    const abi::Language* language = parts_->program.find_language(code);
    return language != nullptr ? parts_->program.str(language->font) : "";
}

std::string_view Game::translated_label(std::string_view code, std::string_view label) const {
    const core::Program& program = parts_->program;
    const abi::Language* language = program.find_language(code);
    for (Word at = 0; language != nullptr && at < language->label_count; ++at) {
        const auto& row = program.story.translations[language->first_translation + language->translation_count + at];
        if (program.str(row.source) == label) return program.str(row.translated);
    }
    return {};
}

std::optional<Value> Game::get(std::string_view variable, Strings strings) const {
    const core::Program& program = parts_->program;
    const Word found = program.find_variable(variable, parts_->state.scene);
    if (found == kNone) return {};
    const abi::Variable& row = program.story.variables[found];
    const core::Datum value = row.role == abi::Variable::persistent ? parts_->persistent.value(found)
                              : parts_->started                     ? core::get(parts_->state, row)
                                                                    : core::starting_value(program, row);
    if (strings == Strings::bare && abi::is_composite(abi::kind_of(row.type)))
        return core::print(program, row.type, value);
    return core::to_value(program, row.type, value);
}

std::optional<Value> Game::get(std::string_view variable) const { return get(variable, Strings::bare); }

std::vector<std::string> Game::describe() const {
    if (!parts_->started) return {};
    const core::Program& program = parts_->program;
    // The state's own copy of a persistent variable is only as new as its last use.
    core::State state = parts_->state;
    for (Word variable = 0; variable < program.story.variables.count; ++variable) {
        const abi::Variable& row = program.story.variables[variable];
        if (row.role == abi::Variable::persistent) core::set(state, row, parts_->persistent.value(variable));
    }
    return core::describe(program, state);
}

std::vector<TaskInfo> Game::tasks() const { return core::view_tasks(parts_->program, parts_->state); }

std::optional<std::pair<GameOptions, std::vector<Input>>> Game::inputs() const {
    core::Program& program = parts_->program;
    const core::Journal& journal = parts_->history.journal;
    if (journal.origin || !parts_->started) return {};
    GameOptions options;
    options.seed = journal.seed;
    options.language = language();
    if (journal.start.scene != kNone) options.start_scene = program.str(program.story.scenes[journal.start.scene].name);
    const auto add = [&](Word variable, const core::Datum& value) {
        const abi::Variable& row = program.story.variables[variable];
        options.set.emplace_back(program.full_name(row.scene, row.name), core::literal(program, row.type, value));
    };
    // What earlier playthroughs left behind, which a fresh game would not have.
    for (const auto& [variable, list] : journal.recalls) {
        if (!list.empty() && list[0].decision == 0 && list[0].read == 0) add(variable, list[0].value);
    }
    for (const auto& [variable, value] : journal.start.set) add(variable, value);
    // A replay finishes the current act, and must not draw for it ahead of live play.
    core::History history = parts_->history;
    return std::pair(std::move(options), core::list_inputs(program, history, parts_->state));
}

void Game::record_coverage(std::vector<bool>* reached) {
    if (reached != nullptr) reached->resize(parts_->program.story.ops.count);
    parts_->machine.coverage = reached;
}

}  // namespace ssf
