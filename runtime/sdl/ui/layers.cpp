#include "runtime/sdl/ui/layers.h"

#include <ssf/pacer.h>

#include "runtime/sdl/ui/framing.h"
#include "runtime/sdl/ui/standard.h"

namespace ssf::sdl {
namespace {

Layer named(std::string name, std::vector<core::Datum> arguments = {}) {
    return {{.name = std::move(name), .arguments = std::move(arguments)}};
}

bool is_used(const Layer& layer, ScreenTree::Use use) { return layer.sheet.root && layer.sheet.root->use == use; }

}  // namespace

Layers::Layers(Game& game, core::PlayerView& player, Kit& kit, Report report)
    : host_(game, ssf_player_screens::story, player),
      kit_(kit),
      report_(std::move(report)),
      hotspots_(named("player_hotspots")),
      base_(named("player_title")),
      notices_(named("player_notices")) {}

void Layers::set_playing(bool playing) {
    if (std::exchange(playing_, playing) == playing) return;
    base_ = named(playing ? "player_story" : "player_title");
    hidden = false;
    roots_.clear();
    touch();
}

Layer& Layers::open(std::string name, std::vector<core::Datum> arguments) {
    std::erase_if(menus_, [&](const auto& one) { return one->sheet.name == name; });
    return *menus_.emplace_back(std::make_unique<Layer>(named(std::move(name), std::move(arguments))));
}

void Layers::close_top() {
    if (menus_.empty()) return;
    retire(*menus_.back());
    menus_.pop_back();
}

void Layers::close_menus() {
    while (!menus_.empty()) close_top();
}

Layer* Layers::opened() const {
    Layer* top = roots_.empty() ? nullptr : roots_.back().get();
    return top != nullptr && is_used(*top, ScreenTree::Use::opened) && top->pane.tree().active ? top : nullptr;
}

bool Layers::story_runs() const { return menu() != nullptr ? menu()->own_tree != nullptr : opened() == nullptr; }

void Layers::set_banner(std::function<ScreenTree()> tree) {
    banner_.reset();
    if (tree) banner_.emplace(named("")).own_tree = std::move(tree);
    touch_notices();
}

float Layers::banner_bottom() const {
    return banner_ && banner_->pane.size() > 1 ? banner_->pane.place(1).rect.bottom() : 0;
}

void Layers::set_tooltip(std::vector<core::Datum> arguments) {
    if (arguments.empty()) return tooltip_.reset();
    if (!tooltip_) tooltip_.emplace(named("player_tooltip"));
    if (tooltip_->sheet.arguments == arguments) return;
    tooltip_->sheet.arguments = std::move(arguments);
    rebuild(*tooltip_);
}

void Layers::set_film(bool plays, const Text& subtitle) {
    film_plays_ = plays;
    std::vector<core::Datum> arguments = {{{}, core::Box(subtitle.marked)}};
    if (subtitle.empty()) {
        subtitle_.reset();
    } else if (!subtitle_ || subtitle_->sheet.arguments != arguments) {
        subtitle_.emplace(named("player_subtitle", std::move(arguments)));
    }
}

void Layers::touch() {
    roots_stale_ = true;
    touch_line();
    for (const Owned* group : {&roots_, &menus_}) {
        for (const auto& one : *group) one->stale = true;
    }
    if (banner_) banner_->stale = true;
    if (subtitle_) subtitle_->stale = true;
    touch_notices();
}

void Layers::restart_timers() {
    for (const auto& one : roots_) one->motion.restart();
    touch();
}

void Layers::forget_story() {
    for (Owned* group : {&menus_, &away_}) {
        std::erase_if(
            *group, [&](const auto& one) { return !one->sheet.arguments.empty() && host_.story_has(one->sheet.name); });
        for (const auto& one : *group) one->sheet.own = {};
    }
    for (Layer* one : {&hotspots_, &base_, &notices_}) one->sheet.own = {};
    tooltip_.reset();
    touch_looks();
}

void Layers::clear_story_focus() {
    base_.pane.focus = hotspots_.pane.focus = std::nullopt;
    for (const auto& one : roots_) {
        if (is_used(*one, ScreenTree::Use::shown)) one->pane.focus.reset();
    }
}

void Layers::follow_roots() {
    Owned before = std::exchange(roots_, {});
    if (std::exchange(dismissals_, host_.dismissals()) != dismissals_) {
        const auto last = std::find_if(before.rbegin(), before.rend(),
                                       [](const auto& one) { return is_used(*one, ScreenTree::Use::run); });
        if (last != before.rend()) (*last)->motion.restart();
    }
    for (core::Root& root : playing_ ? host_.roots() : std::vector<core::Root>()) {
        std::string name(host_.name_of(root));
        const auto same = std::ranges::find_if(
            before, [&](const auto& one) { return one && is_used(*one, root.use) && one->sheet.name == name; });
        roots_.push_back(same != before.end() ? std::move(*same) : std::make_unique<Layer>(named(std::move(name))));
        roots_.back()->sheet.root = std::move(root);
    }
    for (const auto& gone : before) {
        if (gone) retire(*gone);
    }
}

void Layers::retire(const Layer& layer, const ScreenTree& next) {
    if (reduced_motion) return;
    for (Ghost& one : ghosts_of(layer.pane, next)) ghosts_.push_back(std::move(one));
}

core::Page Layers::make(Layer& layer) {
    if (layer.own_tree) return {layer.own_tree()};
    layer.sheet.standard_only = false;
    core::Page page = host_.make(layer.sheet);
    if (!page.tree.failure) return page;
    report_(to_string(*page.tree.failure));
    // A mistake in a story's version of a menu must not lock the player out of it.
    layer.sheet.standard_only = !layer.sheet.root;
    return layer.sheet.root ? page : host_.make(layer.sheet);
}

void Layers::rebuild(Layer& layer) {
    kit_.follows_stage = false;
    core::Page page = make(layer);
    layer.controls = std::move(page.controls);
    retire(layer, page.tree);
    const bool mirrored = !layer.own_tree && (layer.sheet.root ? story_mirrored : menus_mirrored);
    // A tooltip is given its place on the canvas.
    const Viewport viewport = frame(page.tree, kit_, mirrored, !tooltip_ || &layer != &*tooltip_);
    layer.pane.show(std::move(page.tree), viewport, kit_);
    layer.motion.follow(layer.pane);
    layer.motion.pass(layer.pane, 0, false, reduced_motion);
    layer.follows_stage = kit_.follows_stage;
    layer.stale = false;
}

bool Layers::refresh() {
    if (std::exchange(looks_stale_, false)) {
        Layer looks = named("player_looks");
        kit_.looks.read(make(looks).tree);
        touch();
    }
    bool any = std::exchange(roots_stale_, false);
    if (any) follow_roots();
    const auto refresh_one = [&](Layer& layer) {
        any = any || layer.stale;
        if (layer.stale || layer.follows_stage) rebuild(layer);
    };
    for (const auto& one : roots_) refresh_one(*one);
    for (Layer* one : all()) {
        if (!one->sheet.root) refresh_one(*one);
    }
    return any;
}

bool Layers::is_left_empty(std::string name, std::vector<core::Datum> arguments) {
    if (!host_.story_has(name)) return false;
    Layer layer = named(std::move(name), std::move(arguments));
    return make(layer).tree.elements.size() == 1;
}

bool Layers::press(Layer& layer, const Element& control, const std::string& value) {
    const bool taken = !layer.own_tree && host_.press(layer.sheet, {layer.pane.tree(), layer.controls}, control, value);
    if (taken) touch();
    return taken;
}

bool Layers::pass(std::int64_t elapsed_ms, bool timing) {
    bool moved = !ghosts_.empty();
    for (Ghost& one : ghosts_) one.age_ms += std::min(elapsed_ms, Pacer::kLongestFrameMs);
    std::erase_if(ghosts_, [](const Ghost& one) { return one.is_gone(); });
    const std::vector<Layer*> running = timing ? on_top() : std::vector<Layer*>();
    for (Layer* one : all())
        moved = one->motion.pass(one->pane, elapsed_ms, std::ranges::count(running, one) > 0, reduced_motion) || moved;
    for (Layer* one : running) {
        // A press may change every screen, so any other timer waits for the next turn.
        const std::optional<std::size_t> due = one->stale ? std::nullopt : one->motion.take_due(one->pane);
        if (due && press(*one, one->pane.element(*due))) return true;
    }
    return moved;
}

Delay Layers::idle_ms(bool timing) {
    Delay idle = ghosts_.empty() ? Delay() : 0;
    const std::vector<Layer*> running = timing ? on_top() : std::vector<Layer*>();
    for (Layer* one : all()) idle = sooner(idle, one->motion.idle_ms(one->pane, std::ranges::count(running, one) > 0));
    return idle;
}

std::vector<Layer*> Layers::all() {
    std::vector<Layer*> layers;
    if (subtitle_) layers.push_back(&*subtitle_);
    if (!hidden && !film_plays_) {
        if (playing_) layers.push_back(&hotspots_);
        for (const auto& one : roots_) layers.push_back(one.get());
        // The story's text is never behind one of its screens, but for one that the player has opened.
        layers.insert(layers.end() - (opened() != nullptr ? 1 : 0), &base_);
    }
    for (const auto& one : menus_) layers.push_back(one.get());
    if (tooltip_) layers.push_back(&*tooltip_);
    if (banner_) layers.push_back(&*banner_);
    layers.push_back(&notices_);
    return layers;
}

std::vector<Layer*> Layers::on_top() {
    if (Layer* alone = menu() != nullptr ? menu() : opened()) return {alone};
    std::vector<Layer*> layers = all();
    layers.erase(hidden || film_plays_ ? layers.begin() : std::ranges::find(layers, &base_) + 1, layers.end());
    return layers;
}

std::string Layers::track() {
    std::string found;
    for (const Layer* one : all()) {
        if (!one->track.empty()) found = one->track;
    }
    return found;
}

}  // namespace ssf::sdl
