// Steps of ATL as `sprite`, `tween` and `wait`.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "compiler/tools/import/renpy/look/studio.h"
#include "compiler/tools/import/spelling.h"

namespace ssf::import::renpy::looks {
namespace {

// A choice waits for forks, so anything longer is left to run in the background.
constexpr long kLongestForkMs = 3000, kForEver = 1'000'000'000;

constexpr auto kArguments = std::to_array<std::string_view>(
    {"x", "y", "anchor", "scale", "zoom", "width", "height", "flip", "alpha", "rotate", "blur", "blend", "brightness",
     "saturation", "tint", "crop_x", "crop_y", "crop_width", "crop_height"});

long length_of(const Step& step) {
    long ms = step.ms;
    for (const Step& inner : step.steps) {
        const long more = length_of(inner);
        ms = std::min(step.kind == Step::Kind::block ? ms + more : std::max(ms, more), kForEver);
    }
    if (ms > 0 && (step.times == 0 || step.times > kForEver / ms)) return kForEver;
    return ms * step.times;
}

bool any_step(const Step& step, const auto& test) {
    return test(step) || std::ranges::any_of(step.steps, [&](const Step& inner) { return any_step(inner, test); });
}

// What a step sets is written even if it seems to hold already: the story may have come another way.
void mention(const Traits& traits, const Shown& shown, Placed& known) {
    for (const auto& [trait, value] : traits) {
        if (trait == Trait::xpos || trait == Trait::xanchor || trait == Trait::xoffset) known.erase("x");
        if (trait == Trait::ypos || trait == Trait::yanchor || trait == Trait::yoffset) known.erase("y");
        if (trait == Trait::zoom && !shown.stretched) known.erase("scale");
        if (trait == Trait::xzoom) known.erase("flip");
        if (trait == Trait::alpha) known.erase("alpha");
        if (trait == Trait::rotate) known.erase("rotate");
        if (trait == Trait::blur) known.erase("blur");
        if (trait == Trait::brightness) known.erase("brightness");
        if (trait == Trait::saturation && value != 1) known.erase("saturation");
        if (trait >= Trait::red && trait <= Trait::blue && value != 1) known.erase("tint");
    }
}

struct Changes {
    std::string all, sudden, gradual;
};

Changes changes_of(Shown& shown, const Studio& studio) {
    Changes changes;
    Placed now = placed(shown, studio);
    for (const std::string_view argument : kArguments) {
        const std::string name(argument);
        if (!now.contains(name) || shown.placed[name] == now[name]) continue;
        const std::string written = fmt::format(" {}={}", name, now[name]);
        changes.all += written;
        (is_among(name, "anchor flip blend") ? changes.sudden : changes.gradual) += written;
    }
    shown.placed = std::move(now);
    return changes;
}

// Leaves what is still to do once the start is applied. False when time has begun to pass.
bool take_start(Step& block, Traits& traits, Picture* picture) {
    auto step = block.steps.begin();
    for (; step != block.steps.end(); ++step) {
        if (step->kind == Step::Kind::change) {
            if (step->ms > 0) break;
            for (const auto& [trait, value] : step->traits) traits[trait] = value;
            if (picture != nullptr && !step->picture.empty()) *picture = step->picture;
        } else if (step->kind == Step::Kind::block) {
            Step rest = *step;
            if (take_start(rest, traits, picture)) continue;
            if (step->times == 1) *step = std::move(rest);
            break;
        } else {
            for (const Step& branch : step->steps) apply_start(branch, traits, picture);
            if (moves(*step)) break;
        }
    }
    block.steps.erase(block.steps.begin(), step);
    return block.steps.empty();
}

class StepWriter {
public:
    StepWriter(Studio& studio, Shown& shown, Traits& layer, Output& out)
        : studio_(studio), shown_(shown), layer_(layer), out_(out), name_(literal(shown.sprite)) {}

    void write(const Step& step) {
        if (step.kind == Step::Kind::change) return change(step);
        if (step.kind == Step::Kind::choice) return choice(step);
        if (step.kind == Step::Kind::parallel) {
            for (const Step& branch : step.steps) {
                out_.open("fork");
                write(branch);
                out_.close();
            }
            return out_.line("join");
        }
        // A loop that took no time would never let the story go on.
        const bool loops = step.times != 1 && moves(step) && !any_step(step, has_instant_choice);
        if (loops)
            out_.open(step.times == 0 ? "while on" : fmt::format("for turn_{} in 1..{}", out_.depth, step.times));
        for (const Step& inner : step.steps) write(inner);
        if (loops) out_.close();
    }

private:
    static bool has_instant_choice(const Step& step) {
        return step.steps.size() == 1 && step.steps[0].kind == Step::Kind::choice &&
               !std::ranges::all_of(step.steps[0].steps, moves);
    }

    std::string command(const std::string& verb) const { return shown_.is_camera ? "camera" : verb + ' ' + name_; }

    void choice(const Step& step) {
        for (std::size_t at = 0; at < step.steps.size(); ++at) {
            const std::string test = fmt::format("if random(1, {}) == 1", step.steps.size() - at);
            at == 0 ? out_.open(test) : out_.reopen(at + 1 < step.steps.size() ? "else " + test : "else");
            write(step.steps[at]);
        }
        out_.close();
    }

    void change(const Step& step) {
        for (const auto& [trait, value] : step.traits) layer_[trait] = value;
        std::string picture;
        if (!step.picture.empty() && step.picture.words.empty() && !shown_.is_camera) {
            shown_.picture = step.picture;
            picture = ' ' + code_of(studio_, step.picture);
        }
        mention(step.traits, shown_, shown_.placed);
        const Changes changes = changes_of(shown_, studio_);
        const std::string& sudden = step.ms > 0 ? changes.sudden : changes.all;
        if (!picture.empty() || !sudden.empty()) out_.line(command("sprite") + picture + sudden);
        if (step.ms == 0) return;
        if (changes.gradual.empty()) return out_.line(fmt::format("wait {}", step.ms));
        out_.line(fmt::format("{}{} ms={}{}", command("tween"), changes.gradual, step.ms,
                              step.ease.empty() ? "" : " ease=" + literal(step.ease)));
    }

    Studio& studio_;
    Shown& shown_;
    Traits& layer_;
    Output& out_;
    std::string name_;
};

// Whether a sprite needs `width` and `height`, or turns, at any point: a tween cannot start on either halfway.
void foresee(Shown& shown, Traits& layer, const Step& steps, Size screen) {
    const Traits before = layer;
    any_step(steps, [&](const Step& step) {
        for (const auto& [trait, value] : step.traits) layer[trait] = value;
        Traits all = combined(shown);
        shown.centred = shown.centred || all.contains(Trait::rotate);
        const Size size = drawn_size(shown, all, screen);
        std::erase_if(all, [](const auto& one) { return one.first < Trait::crop_x; });
        const Size shape = drawn_size(shown, all, screen);
        const bool is_uneven = std::abs(size.width / shape.width - size.height / shape.height) > 0.002;
        shown.stretched = shown.stretched || is_uneven;
        return false;
    });
    layer = before;
}

struct Running {
    Traits* layer;
    Step rest;
};

void start(Shown& shown, const std::vector<Motion>& motions, std::vector<Traits>& layers, std::vector<Running>& all) {
    for (std::size_t at = 0; at < motions.size(); ++at) {
        Step rest = motions[at].steps;
        Traits first;
        const bool is_still = take_start(rest, first, &shown.picture);
        for (const auto& [trait, value] : first) layers[at][trait] = value;
        if (&layers == &shown.at) mention(first, shown, shown.placed);
        all.push_back({&layers[at], is_still || rest.times == 1 ? std::move(rest) : Step(motions[at].steps)});
        if (!motions[at].on_hide.steps.empty()) shown.on_hide = motions[at].on_hide;
    }
}

// A new transform starts from the state of the one that it replaces.
void replace_transforms(Shown& shown, std::size_t count) {
    for (const auto& [trait, value] : combined(shown)) {
        if (trait < Trait::xoffset) shown.inherited[trait] = value;
    }
    Traits state = shown.at.empty() ? Traits() : shown.at.back();
    std::erase_if(state, [](const auto& one) { return one.first < Trait::xoffset; });
    shown.at.assign(count, {});
    shown.at.back() = std::move(state);
    shown.on_hide.steps.clear();
}

}  // namespace

bool moves(const Step& step) { return length_of(step) > 0; }

void apply_start(const Step& block, Traits& traits, Picture* picture) {
    Step rest = block;
    take_start(rest, traits, picture);
}

void write_steps(Studio& studio, Shown& shown, const Step& steps, Output& out) {
    if (shown.at.empty()) shown.at.emplace_back();
    StepWriter(studio, shown, shown.at.back(), out).write(steps);
}

Staging stage_sprite(Studio& studio, Shown& shown, const std::vector<Motion>* own, const std::vector<Motion>* at) {
    std::vector<Running> running;
    if (at != nullptr) replace_transforms(shown, at->size());
    if (own != nullptr) {
        shown.own.assign(own->size(), {});
        start(shown, *own, shown.own, running);
        shown.animated = std::ranges::any_of(running, [](const Running& one) { return moves(one.rest); });
    }
    if (at != nullptr) start(shown, *at, shown.at, running);
    for (const Running& one : running) foresee(shown, *one.layer, one.rest, studio.screen);
    if (!shown.picture.words.empty()) shown.centred = true;

    // Another route may have left this sprite with another of its images' sizes.
    Placed& varied = studio.varied[shown.sprite];
    if (shown.stretched) varied["width"] = varied["height"] = "";
    if (shown.centred) varied["anchor"] = varied["y"] = "";
    if (std::ranges::any_of(shown.own, [](const Traits& layer) { return !layer.empty(); })) varied["scale"] = "";
    if (own != nullptr && !shown.certain && shown.sprite != "background") {
        for (const auto& argument : varied) shown.placed.erase(argument.first);
    }
    Staging staging{changes_of(shown, studio).all, {}};
    staging.later.source = studio.context.out->source;
    const Picture first = shown.picture;
    bool is_ambient = false;
    for (const Running& one : running) {
        if (!moves(one.rest)) continue;
        const bool has_frames = any_step(
            one.rest, [](const Step& step) { return !step.picture.empty() || step.kind == Step::Kind::choice; });
        const bool spawns = has_frames || length_of(one.rest) > kLongestForkMs;
        is_ambient = is_ambient || spawns;
        Output body;
        body.source = staging.later.source;
        StepWriter(studio, shown, *one.layer, body).write(one.rest);
        if (!spawns && body.sources.size() == 1) {
            staging.later.line("fork " + body.text.substr(0, body.text.size() - 1));
            continue;
        }
        staging.later.open(spawns ? "spawn " + literal(shown.sprite) : "fork");
        staging.later.append(body);
        staging.later.close();
        if (!spawns) continue;
        // It may be stopped anywhere, so the next statement says again whatever it touches.
        any_step(one.rest, [&](const Step& step) { return mention(step.traits, shown, shown.placed), false; });
    }
    if (is_ambient) studio.spawned.insert(shown.sprite);
    shown.picture = first;
    return staging;
}

}  // namespace ssf::import::renpy::looks
