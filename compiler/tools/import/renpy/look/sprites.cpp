// `scene`, `show` and `hide`, and the attributes on a line of dialogue.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compiler/tools/import/renpy/look/figures.h"
#include "compiler/tools/import/spelling.h"

namespace ssf::import::renpy::looks {
namespace {

constexpr std::string_view kBackgroundSprite = "background";

bool has(const Words& words, const std::string& word) { return std::ranges::count(words, word) > 0; }

std::string sprite_of(const Studio& studio, const std::string& tag) {
    if (tag == studio.background) return std::string(kBackgroundSprite);
    if (const auto owner = studio.owners.find(tag); owner != studio.owners.end()) return owner->second;
    return is_among(tag, "background curtain") ? tag + '_' : tag;
}

Shown fresh(const Studio& studio, const std::string& tag) {
    Shown shown;
    shown.sprite = sprite_of(studio, tag);
    shown.inherited = {{Trait::xpos, 0.5}, {Trait::xanchor, 0.5}, {Trait::ypos, 1}, {Trait::yanchor, 1}};
    shown.placed = placed(shown, studio);
    return shown;
}

struct Chosen {
    Displayable displayable;
    Words attributes;
    bool keeps = false;  // The picture stays as it is.
    bool alone = true;   // No other has the attributes that were asked for.
};

// Ren'Py takes the image that has every attribute asked for, and most of those that are showing.
Chosen choose(Studio& studio, const Words& name, const Shown& shown, const Line& line) {
    const std::string& tag = name[0];
    const Words asked(name.begin() + 1, name.end());
    auto& variants = studio.images[tag];
    for (auto& [attributes, image] : variants) {
        if (!image.layered || !std::ranges::all_of(attributes, [&](const auto& one) { return has(asked, one); }))
            continue;
        Chosen chosen{displayable_of(studio, tag, attributes, line), asked};
        Words rest = asked, unknown;
        std::erase_if(rest, [&, &own = attributes](const std::string& one) { return has(own, one); });
        if (image.figure) {
            chosen.displayable.picture.code = figure_with(*image.figure, rest, unknown);
            chosen.attributes = worn_with(*image.figure, shown.attributes, asked);
            // Ren'Py forgets what a character wore once it is hidden, and SSF does not.
            if (std::string& code = chosen.displayable.picture.code;
                shown.certain && !studio.shown.contains(tag) && studio.owners.contains(tag))
                code = figure_afresh(*image.figure, code, rest);
            if (std::ranges::any_of(chosen.attributes,
                                    [&, &own = image](const auto& one) { return own.figure->picked.contains(one); }))
                studio.lose(line, "an attribute that is drawn together with one that `attribute_function` picks");
        }
        for (const std::string& one : unknown)
            studio.lose(line, fmt::format("the attribute `{}`, which `{}` lacks", one, tag));
        return chosen;
    }
    // `show expression … as tag` leaves a tag with no images.
    if (variants.empty() && asked.empty() && studio.shown.contains(tag)) return {{}, {}, true};
    if (variants.contains(asked) || variants.empty()) return {displayable_of(studio, tag, asked, line), asked};
    if (asked.empty()) return {{}, shown.attributes, true};
    const Words* best = &asked;
    long most = -1, fitting = 0;
    for (const auto& [attributes, image] : variants) {
        const auto fits = [&, &own = attributes](const std::string& one) {
            return one.starts_with('-') ? !has(own, one.substr(1)) : has(own, one);
        };
        if (!std::ranges::all_of(asked, fits)) continue;
        ++fitting;
        long score = 1000;
        for (const std::string& one : attributes) score += has(asked, one) ? 0 : has(shown.attributes, one) ? 10 : -1;
        if (score > most) best = &attributes;
        most = std::max(most, score);
    }
    if (fitting > 1 && shown.label != studio.labels[&line])
        studio.lose(line, "an image whose other attributes depend on the route");
    return {displayable_of(studio, tag, *best, line), *best, false, fitting <= 1};
}

// A character's pictures go in its folder, where a line can name them.
std::string face_of(Studio& studio, const std::string& tag, const Chosen& chosen) {
    const auto owner = studio.owners.find(tag);
    Asset* asset = chosen.displayable.picture.asset;
    if (owner == studio.owners.end() || asset == nullptr || chosen.attributes.empty()) return {};
    const std::string face = Names().fresh(fmt::format("{}", fmt::join(chosen.attributes, "_")));
    const std::string path = owner->second + '/' + face;
    return studio.assets.use(*asset, path).name == path ? face : "";
}

void take(Studio& studio, Shown& shown, const Chosen& chosen, const Line& line) {
    if (chosen.keeps) return;
    shown.picture = chosen.displayable.picture;
    shown.attributes = chosen.attributes;
    if (chosen.alone) shown.label = studio.labels[&line];
}

std::string order_of(Studio& studio, const Showing& showing, Shown& shown) {
    constexpr long kFront = 100;
    const bool is_layered = !showing.layer.empty() && showing.layer != "master";
    if (showing.zorder.empty() && showing.behind.empty() && !is_layered) return {};
    const Expr z = folded(studio.context, showing.zorder);
    if (!showing.zorder.empty() && !z.number()) studio.lose(*showing.line, "a `zorder` that is worked out in play");
    shown.z = std::lround(number_or(&z, is_layered ? kFront : 0));
    for (const std::string& tag : showing.behind) {
        const auto other = studio.shown.find(tag);
        shown.z = std::min(shown.z, (other != studio.shown.end() ? other->second.z : 0) - 1);
    }
    if (is_layered) studio.lose(*showing.line, fmt::format("the layer `{}`", showing.layer));
    return fmt::format(" z={}", shown.z);
}

void stop_motion(Studio& studio, const std::string& sprite) {
    if (studio.spawned.contains(sprite)) studio.context.out->line("kill " + literal(sprite));
}

void clear_stage(Studio& studio, const std::string& tag) {
    if (studio.spawned.size() == 1) stop_motion(studio, *studio.spawned.begin());
    if (studio.spawned.size() > 1) {
        if (studio.stop_motions.empty()) studio.stop_motions = studio.context.fresh_name("stop_motions");
        studio.context.out->line(studio.stop_motions);
    }
    if (studio.camera && !studio.camera_lasts) reset_camera(studio);
    studio.context.out->line("clear");
    studio.shown.clear();
    studio.background = tag;
}

// An argument that puts the sprite out of sight on that side, and one that brings it back.
std::pair<std::string, std::string> off_stage(const Studio& studio, Shown& shown, std::string_view side) {
    const Size size = drawn_size(shown, combined(shown), studio.screen);
    const double half = size.width / 2 / studio.screen.width, height = size.height / studio.screen.height;
    const std::string name = side == "zoom" ? "scale" : side == "left" || side == "right" ? "x" : "y";
    const double out = side == "left" ? -half : side == "right" ? 1 + half : side == "bottom" ? 1 + height : 0;
    return {fmt::format(" {}={}", name, decimal(out)), fmt::format(" {}={}", name, placed(shown, studio)[name])};
}

std::string pace_of(const Transition& transition) { return fmt::format(" ms={}{}", transition.ms, transition.detail); }

// Takes one argument out of those of `sprite`, and gives it.
std::string remove_argument(std::string& arguments, std::string_view name) {
    const std::size_t at = arguments.find(fmt::format(" {}=", name));
    if (at == std::string::npos) return {};
    std::string taken = arguments.substr(at, arguments.find(' ', at + 1) - at);
    arguments.erase(at, taken.size());
    return taken;
}

void hide(Studio& studio, const std::string& tag, const Transition& transition, Output& later) {
    const auto found = studio.shown.find(tag);
    Shown shown = found != studio.shown.end() ? found->second : fresh(studio, tag);
    const std::string name = literal(shown.sprite);
    studio.shown.erase(tag);
    if (tag == studio.background) studio.background.clear();
    stop_motion(studio, shown.sprite);
    if (!transition.leave.empty()) {
        return later.line(fmt::format("fork {{ tween {0}{1}{2}; hide {0} }}", name,
                                      off_stage(studio, shown, transition.leave).first, pace_of(transition)));
    }
    // Not in a fork, which would hide whatever is shown under that name next.
    if (shown.on_hide.times != 0 && transition.kind == Transition::Kind::none)
        write_steps(studio, shown, shown.on_hide, *studio.context.out);
    studio.context.out->line("hide " + name);
}

void show(Studio& studio, const Showing& showing, const std::string& tag, const Transition& transition, Output& later) {
    const Line& line = *showing.line;
    Output& out = *studio.context.out;
    const bool was_shown = studio.shown.contains(tag), is_scene = showing.verb == "scene";
    Shown shown = was_shown ? studio.shown[tag] : fresh(studio, tag);
    const Line* label = studio.labels[&line];
    shown.certain = was_shown ? shown.label == label : studio.cleared == label || studio.hidden[tag] == label;
    Chosen chosen = showing.expression.empty()
                        ? choose(studio, showing.name, shown, line)
                        : Chosen{read_displayable(studio, folded(studio.context, showing.expression), line), {}};
    studio.affect(chosen.displayable.losses, line);
    if (chosen.displayable.picture.empty() && (!chosen.keeps || is_scene)) {
        studio.inexact.insert(&line);
        if (chosen.keeps) studio.lose(line, fmt::format("the image `{}`, which has no picture", tag));
        if (is_scene) out.line("set_background \"#000000\"");
        return;
    }
    if (!showing.name.empty()) face_of(studio, showing.name[0], chosen);
    const std::vector<Motion> at = transforms_of(studio, showing);
    if (!is_scene && (!was_shown || !at.empty() || (shown.animated && !chosen.keeps)))
        stop_motion(studio, shown.sprite);
    take(studio, shown, chosen, line);
    const std::string order = is_scene ? "" : order_of(studio, showing, shown), name = literal(shown.sprite);
    Staging staging =
        stage_sprite(studio, shown, chosen.keeps ? nullptr : &chosen.displayable.motions, at.empty() ? nullptr : &at);
    std::string& arguments = staging.arguments;
    std::string moved;
    if (transition.kind == Transition::Kind::move && was_shown) {
        for (const std::string_view axis : {"x", "y"}) moved += remove_argument(arguments, axis);
    } else if (!transition.enter.empty() && !is_scene) {
        const auto [from, to] = off_stage(studio, shown, transition.enter);
        remove_argument(arguments, from.substr(1, from.find('=') - 1));
        arguments += from;
        moved = to;
    }
    arguments += order;
    if (!shown.picture.words.empty() && !chosen.keeps) {
        if (is_scene) out.line("set_background \"#000000\"");
        remove_argument(arguments, "anchor");
        const std::string place = remove_argument(arguments, "x"), down = remove_argument(arguments, "y");
        out.line(fmt::format("text_sprite {} {}{}{}", name, shown.picture.words, place, down));
        if (!arguments.empty()) out.line(fmt::format("sprite {}{}", name, arguments));
    } else if (is_scene) {
        out.line("set_background " + code_of(studio, shown.picture));
        // Ren'Py does not stretch a background to the screen.
        if (shown.picture.size != studio.screen && shown.picture.size != Size{}) arguments += " fit=\"natural\"";
        if (!arguments.empty()) out.line(fmt::format("sprite {}{}", name, arguments));
    } else if (!chosen.keeps || !arguments.empty()) {
        out.line(
            fmt::format("sprite {}{}{}", name, chosen.keeps ? "" : ' ' + code_of(studio, shown.picture), arguments));
    }
    if (!moved.empty()) later.line(fmt::format("fork tween {}{}{}", name, moved, pace_of(transition)));
    later.append(staging.later);
    studio.shown[tag] = std::move(shown);
}

// Shows these attributes if the tag is on stage. Gives the statement, or else the face that the line can name.
void speak_with(Studio& studio, const Say& say, const Words& attributes, std::string* face, Output& out) {
    const std::string& tag = say.who->image;
    const auto found = studio.shown.find(tag);
    Shown shown = found != studio.shown.end() ? found->second : fresh(studio, tag);
    Words name = attributes;
    name.insert(name.begin(), tag);
    const bool is_on_stage = found != studio.shown.end();
    if (!is_on_stage && studio.images[tag].empty()) return;
    const Chosen chosen = choose(studio, name, shown, *say.line);
    if (is_on_stage) studio.affect(chosen.displayable.losses, *say.line);
    if (chosen.displayable.picture.empty() || !chosen.displayable.picture.words.empty()) return;
    const std::string own = face_of(studio, tag, chosen);
    take(studio, shown, chosen, *say.line);
    const Staging staging = stage_sprite(studio, shown, &chosen.displayable.motions, nullptr);
    const bool is_plain = staging.arguments.empty() && staging.later.text.empty();
    if (face != nullptr && !own.empty() && shown.sprite == say.who->name && (is_plain || !is_on_stage)) {
        *face = own;
    } else if (is_on_stage) {
        if (found->second.animated && studio.spawned.contains(shown.sprite)) out.line("kill " + literal(shown.sprite));
        out.line(
            fmt::format("sprite {} {}{}", literal(shown.sprite), code_of(studio, shown.picture), staging.arguments));
        out.append(staging.later);
    }
    if (is_on_stage) found->second = std::move(shown);
}

}  // namespace

void write_showing(Studio& studio, const Showing& showing, const Transition& transition, Output& later) {
    const std::string tag = tag_of(studio, showing);
    if (showing.verb == "scene") {
        if (!showing.layer.empty() && showing.layer != "master")
            return studio.stub(*showing.line, fmt::format("the layer `{}`", showing.layer));
        clear_stage(studio, tag);
        studio.cleared = studio.labels[showing.line];
        if (tag.empty()) return studio.context.out->line("set_background \"#000000\"");
    }
    if (tag.empty()) return studio.stub(*showing.line, "a statement that names no image");
    const auto has_picture = [&](const std::string& image) {
        return image.empty() || image == "black" || !studio.images[image].empty();
    };
    if (showing.verb == "hide" && std::ranges::none_of(studio.tags[tag], has_picture) && !studio.shown.contains(tag))
        return studio.context.out->comment(fmt::format("Nothing shows `{}`, which was hidden here.", tag));
    if (showing.verb == "hide") studio.hidden[tag] = studio.labels[showing.line];
    showing.verb == "hide" ? hide(studio, tag, transition, later) : show(studio, showing, tag, transition, later);
}

void change_attributes(Studio& studio, const Say& say, SayLook& look) {
    if (say.attributes.empty() && say.temporary.empty()) return;
    if (say.who == nullptr || say.who->image.empty())
        return void(studio.lose(*say.line, "attributes for a speaker with no image"));
    Output& out = *studio.context.out;
    if (!say.attributes.empty())
        speak_with(studio, say, say.attributes, say.temporary.empty() ? &look.expression : nullptr, out);
    const auto found = studio.shown.find(say.who->image);
    if (say.temporary.empty() || found == studio.shown.end() || studio.images[say.who->image].empty()) return;
    const Shown before = found->second;
    speak_with(studio, say, say.temporary, &look.expression, out);
    // A layered character keeps what is not named, so what was added must be taken off.
    Words back{say.who->image};
    for (const std::string& one : found->second.attributes) {
        if (!has(before.attributes, one)) back.push_back('-' + one);
    }
    Picture picture = before.picture;
    if (picture.asset == nullptr && studio.images[back[0]].begin()->second.layered) {
        picture = choose(studio, back, before, *say.line).displayable.picture;
        if (back.size() > 1 && !before.attributes.empty())
            look.after.push_back(fmt::format("sprite {} {}", literal(before.sprite), picture.code));
        back.resize(1);
        back.insert(back.end(), before.attributes.begin(), before.attributes.end());
        if (back.size() > 1) picture = choose(studio, back, before, *say.line).displayable.picture;
    }
    if (picture.words.empty() && !picture.empty())
        look.after.push_back(fmt::format("sprite {} {}", literal(before.sprite), code_of(studio, picture)));
    found->second = before;
}

}  // namespace ssf::import::renpy::looks
