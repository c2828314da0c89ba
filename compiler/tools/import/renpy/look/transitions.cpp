// What follows `with`.

#include <fmt/core.h>

#include "compiler/tools/import/renpy/look/studio.h"
#include "compiler/tools/import/spelling.h"

namespace ssf::import::renpy::looks {
namespace {

using Manner = Transition::Kind;

constexpr std::string_view kWays =
    "wipeleft=wipe_left wiperight=wipe_right wipeup=wipe_up wipedown=wipe_down slideleft=slide_left "
    "slideright=slide_right slideup=slide_up slidedown=slide_down slideawayleft=slide_left slideawayright=slide_right "
    "slideawayup=slide_up slideawaydown=slide_down pushleft=slide_left pushright=slide_right pushup=slide_up "
    "pushdown=slide_down irisout=iris_open irisin=iris_close blinds=blinds pixellate=pixellate";

Transition dissolve(double seconds, std::string_view way = {}) {
    return {Manner::dissolve, milliseconds(seconds), 0, 0, way.empty() ? "" : " by=" + literal(way)};
}

std::optional<Transition> standard(std::string_view name) {
    if (name == "dissolve") return dissolve(0.5);
    if (name == "fade") return Transition{Manner::fade, 500, 0, 500, "#000000"};
    if (name == "vpunch" || name == "hpunch") return Transition{Manner::punch, 275};
    if (const std::string_view way = value_in(name, kWays); !way.empty()) return dissolve(1, way);
    const std::string_view family = name.substr(0, 4), rest = name.substr(family.size());
    Transition move{Manner::move, 500, 0, 0, family == "ease" ? " ease=\"in_out\"" : ""};
    if (family == "zoom" && is_among(rest, "in out inout")) {
        if (rest.starts_with("in")) move.enter = "zoom";
        if (rest.ends_with("out")) move.leave = "zoom";
        return move;
    }
    if (family != "move" && family != "ease") return {};
    if (rest.starts_with("in") && is_among(rest.substr(2), "left right top bottom")) move.enter = rest.substr(2);
    if (rest.starts_with("out") && is_among(rest.substr(3), "left right top bottom")) move.leave = rest.substr(3);
    return rest.empty() || !move.enter.empty() || !move.leave.empty() ? std::optional(move) : std::nullopt;
}

Transition masked(Studio& studio, const Expr& call, const Line& line, Losses& losses) {
    Transition transition = dissolve(number_or(call.argument(1, "time"), 1));
    const Expr* image = call.argument(0, "image");
    if (image == nullptr) return transition;
    Displayable mask = read_displayable(studio, *image, line);
    losses.merge(mask.losses);
    if (mask.picture.asset != nullptr) transition.detail = " mask=" + code_of(studio, mask.picture);
    // Ren'Py starts with the light parts, and SSF with the dark.
    if (!is_true(call.argument(3, "reverse")))
        losses.insert(studio.lose(line, "an `ImageDissolve`, which runs in reverse"));
    return transition;
}

// One `sprite` or `hide` has a `fade` of its own, but with that a change of place would be a glide.
bool fades_by_itself(const Output& changes) {
    return changes.sources.size() == 1 && (changes.text.starts_with("hide ") || changes.text.starts_with("sprite ")) &&
           changes.text.find('=') == std::string::npos;
}

}  // namespace

std::optional<Transition> known_transition(Studio& studio, const Expr& expr, const Line& line, Losses& losses) {
    if (expr.kind == Expr::Kind::name) return standard(expr.text);
    const std::string name = expr.callee();
    if (name.empty()) return {};
    const Expr* time = expr.argument(0, is_among(name, "Pause MoveTransition") ? "delay" : "time");
    if (name == "ImageDissolve") return masked(studio, expr, line, losses);
    // From Ren'Py's cookbook, so many games define it alike.
    if (name == "Shake") return Transition{Manner::punch, milliseconds(number_or(expr.argument(1, "time"), 1))};
    if (time != nullptr && !time->number()) return {};
    const double seconds = number_or(time, 0.5);
    if (name == "Dissolve") return dissolve(seconds);
    if (name == "Pixellate") return dissolve(seconds, "pixellate");
    if (name == "Pause") return Transition{Manner::pause, milliseconds(seconds)};
    if (name == "MoveTransition" && expr.items.size() == 2) return Transition{Manner::move, milliseconds(seconds)};
    if (name == "Fade") {
        return Transition{Manner::fade, milliseconds(number_or(expr.argument(0, "out_time"), 0.5)),
                          milliseconds(number_or(expr.argument(1, "hold_time"), 0)),
                          milliseconds(number_or(expr.argument(2, "in_time"), 0.5)),
                          color_of(expr.keyword("color")).value_or("#000000")};
    }
    const std::string_view way = value_in(string_of(expr.argument(1, "mode")).value_or("slideright"), kWays);
    if (is_among(name, "CropMove PushMove") && !way.empty()) return dissolve(seconds, way);
    return {};
}

Transition read_transition(Studio& studio, std::string_view source, const Line& line) {
    if (source.empty() || source == "None") return {};
    Losses losses;
    if (const auto known = known_transition(studio, folded(studio.context, source), line, losses)) {
        studio.affect(losses, line);
        return *known;
    }
    const std::string what = fmt::format("the transition `{}`", source.substr(0, source.find('(')));
    const auto [listed, is_new] = studio.lost_transitions.try_emplace(what);
    if (is_new) listed->second = studio.lose(line, what);
    studio.context.affect(listed->second, line);
    studio.inexact.insert(&line);
    return dissolve(0.5);
}

void write_transition(Studio& studio, const Transition& transition, const Output& changes) {
    Output& out = *studio.context.out;
    // The library has one word for a new background with no sprites.
    constexpr std::string_view kScene = "clear\nset_background ";
    const bool is_scene = changes.sources.size() == 2 && changes.text.starts_with(kScene);
    const std::string scene =
        is_scene ? changes.text.substr(kScene.size(), changes.text.size() - kScene.size() - 1) : "";
    const std::string color = transition.detail == "#000000" ? "" : " color=" + literal(transition.detail);
    const auto ms = [](long given, long usual) { return given == usual ? "" : fmt::format(" ms={}", given); };
    if (transition.kind == Manner::dissolve && is_scene && transition.detail.empty()) {
        out.line(fmt::format("dissolve_to {}{}", scene, ms(transition.ms, 500)));
    } else if (transition.kind == Manner::dissolve && changes.text.empty()) {
        out.line(fmt::format("wait {}", transition.ms));
    } else if (transition.kind == Manner::dissolve && transition.detail.empty() && fades_by_itself(changes)) {
        out.line(fmt::format("{} fade={}", changes.text.substr(0, changes.text.size() - 1), transition.ms));
    } else if (transition.kind == Manner::dissolve) {
        out.open(fmt::format("with fade={}{}", transition.ms, transition.detail));
        out.append(changes);
        out.close();
    } else if (transition.kind == Manner::fade && is_scene && transition.hold_ms == 0 &&
               transition.ms == transition.in_ms) {
        out.line(fmt::format("fade_to {}{}{}", scene, color, ms(2 * transition.ms, 1000)));
    } else if (transition.kind == Manner::fade) {
        out.line(fmt::format("fade_out{}{}", color, ms(transition.ms, 500)));
        out.append(changes);
        // `clear` takes the curtain away too.
        if (('\n' + changes.text).find("\nclear\n") != std::string::npos)
            out.line(fmt::format("fade_out{} ms=0", color));
        if (transition.hold_ms > 0) out.line(fmt::format("wait {}", transition.hold_ms));
        out.line(fmt::format("fade_in{}", ms(transition.in_ms, 500)));
    } else {
        out.append(changes);
        if (transition.kind == Manner::punch) out.line(fmt::format("shake_screen ms={}", transition.ms));
    }
}

}  // namespace ssf::import::renpy::looks
