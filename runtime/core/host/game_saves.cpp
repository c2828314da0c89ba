// Saves, rollback and what outlives playthroughs.

#include <ssf/game.h>

#include <algorithm>

#include "runtime/core/host/parts.h"
#include "runtime/core/maps/walking.h"
#include "runtime/core/saves/saving.h"
#include "runtime/core/saves/slots.h"

namespace ssf {
namespace {

std::string read_slot(const Storage& storage, std::string_view slot) {
    std::optional<std::string> bytes = storage.read(core::slot_file(slot));
    if (!bytes) throw SaveError("there is no save named `" + std::string(slot) + '`');
    return std::move(*bytes);
}

// Puts the save's name before the cause of a failure.
template <class Read>
auto naming(std::string_view slot, const Read& read) {
    try {
        return read();
    } catch (const SaveError& error) {
        throw SaveError((slot.empty() ? "the save " : "the save `" + std::string(slot) + "` ") + error.what());
    }
}

}  // namespace

LoadResult Game::Parts::load(std::string_view slot, std::string_view bytes, core::Provenance provenance) {
    core::Loaded loaded = naming(slot, [&] { return core::load_save(program, core::decode(bytes), provenance); });
    history = std::move(loaded.history);
    state = std::move(loaded.state);
    encoded.cut(0);
    encoded.keep_up(history.journal);
    persistent.sync();
    restored();
    return std::move(loaded.result);
}

std::string Game::save_to_bytes(SaveInfo info) {
    if (!parts_->started) throw SaveError("the game has not started, so there is nothing to save");
    finish_act();
    std::string bytes =
        core::make_save(parts_->program, parts_->history, parts_->encoded, parts_->state, std::move(info));
    flush();
    return bytes;
}

void Game::save(std::string_view slot, SaveInfo info) {
    const std::string file = core::slot_file(slot);
    parts_->storage->write(file, save_to_bytes(std::move(info)));
}

LoadResult Game::load(std::string_view slot) { return parts_->load(slot, read_slot(*parts_->storage, slot)); }

LoadResult Game::load_from_bytes(std::string_view bytes) { return parts_->load({}, bytes); }

LoadResult Game::reload_from_bytes(std::string_view bytes) {
    return parts_->load({}, bytes, core::Provenance::this_story);
}

std::vector<std::string> Game::slots() const {
    std::vector<std::string> slots;
    for (const std::string& file : parts_->storage->list()) {
        if (auto slot = core::slot_of_file(file)) slots.push_back(std::move(*slot));
    }
    std::sort(slots.begin(), slots.end());
    return slots;
}

SaveInfo Game::slot_info(std::string_view slot) const {
    const std::string bytes = read_slot(*parts_->storage, slot);
    return naming(slot, [&] { return core::decode_info(bytes); });
}

void Game::delete_slot(std::string_view slot) { parts_->storage->remove(core::slot_file(slot)); }

std::vector<std::string> Game::import_saves(const Storage& from, const std::vector<std::string>& slots) {
    std::vector<std::string> free, given;
    std::set<std::string> held;
    for (const std::string& slot : slots) {
        std::optional<std::string> bytes = parts_->storage->read(core::slot_file(slot));
        bytes ? void(held.insert(std::move(*bytes))) : free.push_back(slot);
    }
    std::vector<std::pair<std::string, std::string>> news;
    for (const std::string& file : from.list()) {
        const std::optional<std::string> slot = core::slot_of_file(file);
        if (!slot) continue;
        std::string bytes = read_slot(from, *slot);
        if (!held.insert(bytes).second) continue;
        naming(*slot, [&] { return core::load_save(parts_->program, core::decode(bytes), {}); });
        news.emplace_back(std::erase(free, *slot) > 0 ? *slot : "", std::move(bytes));
    }
    for (auto& [slot, bytes] : news) {
        if (slot.empty() && free.empty()) throw SaveError("there are too few empty slots");
        if (slot.empty()) std::erase(free, slot = free.front());
    }
    parts_->persistent.take_in(from);
    for (const auto& [slot, bytes] : news) parts_->storage->write(core::slot_file(given.emplace_back(slot)), bytes);
    flush();
    return given;
}

std::int64_t Game::back(std::int64_t pauses) {
    Parts& parts = *parts_;
    const std::int64_t from = parts.state.pause_number;
    const std::int64_t earliest = std::min(earliest_pause(), from);
    std::int64_t to = from - std::clamp<std::int64_t>(pauses, 0, from - earliest);
    if (to == from) return 0;
    for (core::Replay replay(parts.program, parts.history);; --to) {
        replay.seek(to);
        parts.state = std::move(replay.state);
        // The host would answer again at once, and the player could never get past it.
        if (to == earliest || !parts.host_answers_at_once()) break;
    }
    // The player is where they decided, not where they set out from.
    const core::Decision* undone = parts.history.journal.next(parts.state);
    if (undone != nullptr && undone->pause == to && undone->answer.spot && undone->answer.spot->cell)
        core::walk_to(parts.program, parts.state, *undone->answer.spot->cell);
    parts.history.cut(parts.state);
    parts.encoded.cut(parts.history.journal.decisions.size());
    parts.restored();
    return from - to;
}

std::int64_t Game::earliest_pause() const { return parts_->state.earliest; }

std::vector<std::string_view> Game::endings() const {
    std::vector<std::string_view> names;
    for (const abi::Str name : parts_->program.story.endings) names.push_back(parts_->program.str(name));
    return names;
}

bool Game::has_seen_ending(std::string_view name) const {
    return parts_->persistent.endings().contains(std::string(name));
}

std::vector<std::string> Game::seen_pictures() const {
    return {parts_->persistent.pictures().begin(), parts_->persistent.pictures().end()};
}

void Game::flush() {
    if (parts_->persistent.changed()) parts_->persistent.sync();
    parts_->presenter.tell_notices();
}

Storage& Game::storage() const { return *parts_->storage; }

}  // namespace ssf
