#include "runtime/core/stage/roster.h"

#include <utility>

#include "runtime/core/machine/state.h"
#include "runtime/value/limits.h"

namespace ssf::core {
namespace {

// It is not UTF-8, so no sprite has it.
constexpr std::string_view kGapName = "\xFF";

}  // namespace

bool is_gap(const Sprite& sprite) { return sprite.name == kGapName; }

Stage without_gaps(Stage stage) {
    std::erase_if(stage.sprites, is_gap);
    return stage;
}

Roster::Index& Roster::index(const Stage& stage) const {
    if (index_) return *index_;
    index_ = std::make_unique<Index>();
    for (std::size_t at = 0; at < stage.sprites.size(); ++at) {
        const Sprite& one = stage.sprites[at];
        if (is_gap(one)) {
            ++index_->gaps;
            continue;
        }
        index_->names[one.name].place = at;
        if (!one.parent.empty()) index_->names[one.parent].children.push_back(one.name);
    }
    return *index_;
}

const Sprite* Roster::find(const Stage& stage, std::string_view name) const {
    const auto& names = index(stage).names;
    const auto found = names.find(name);
    const std::optional<std::size_t> place = found != names.end() ? found->second.place : std::nullopt;
    return place ? &stage.sprites[*place] : nullptr;
}

void Roster::close_gaps(Stage& stage) {
    if (index(stage).gaps == 0) return;
    std::erase_if(stage.sprites, is_gap);
    index_.reset();
}

void Roster::tidy(Stage& stage) {
    // So that a stage of the usual size never has a gap.
    constexpr std::size_t kFew = 16;
    if (!index_) return;
    if (index_->adoptions > stage.sprites.size()) index_.reset();
    if (2 * index(stage).gaps + kFew > stage.sprites.size()) close_gaps(stage);
}

Sprite* SpriteEdit::change(std::string_view name) {
    const Sprite* found = find(name);
    if (found == nullptr) return nullptr;
    const auto place = static_cast<std::size_t>(found - stage_.sprites.data());
    if (changes_ != nullptr) changes_->push_back({place, *found});
    return &stage_.sprites[place];
}

Sprite& SpriteEdit::add(Sprite sprite) {
    const std::size_t place = stage_.sprites.size();
    if (place - roster_.index(stage_).gaps >= kMostSprites) {
        throw StoryError{"the stage has more than " + std::to_string(kMostSprites) + " sprites"};
    }
    entry(sprite.name).place = place;
    if (changes_ != nullptr) changes_->push_back({place, {}});
    return stage_.sprites.emplace_back(std::move(sprite));
}

void SpriteEdit::note_parent(const Sprite& child) {
    if (child.parent.empty()) return;
    entry(child.parent).children.push_back(child.name);
    ++roster_.index(stage_).adoptions;
}

void SpriteEdit::set_parent(Sprite& child, std::string_view parent) {
    if (child.parent == parent) return;
    const bool has_children = !entry(child.name).children.empty();
    for (const Sprite* above = find(parent); above != nullptr && !above->name.empty();
         above = has_children ? find(above->parent) : nullptr) {
        if (above == &child) throw StoryError{"the sprite \"" + child.name + "\" would be its own parent"};
    }
    child.parent = parent;
    note_parent(child);
}

void SpriteEdit::put(const Sprite& sprite) {
    if (Sprite* old = change(sprite.name)) {
        *old = sprite;
    } else {
        entry(sprite.name).place = stage_.sprites.size();
        stage_.sprites.push_back(sprite);
    }
    note_parent(sprite);
}

bool SpriteEdit::remove(const std::string& name) {
    Sprite* one = change(name);
    if (one == nullptr) return false;
    entry(name).place.reset();
    ++roster_.index(stage_).gaps;
    (*one = {}).name = kGapName;
    return true;
}

std::vector<std::string> SpriteEdit::remove_family(std::string_view name) {
    std::vector<std::string> gone{std::string(name)};
    if (!remove(gone[0])) return {};
    for (std::size_t at = 0; at < gone.size(); ++at) {
        for (std::string& child : std::exchange(entry(gone[at]).children, {})) {
            const Sprite* one = find(child);
            if (one != nullptr && one->parent == gone[at] && remove(child)) gone.push_back(std::move(child));
        }
    }
    return gone;
}

}  // namespace ssf::core
