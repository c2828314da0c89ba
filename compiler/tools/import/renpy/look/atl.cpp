// ATL and `Transform(...)`, read as steps whose values are all known.

#include <fmt/core.h>

#include <algorithm>

#include "compiler/tools/import/renpy/look/studio.h"

namespace ssf::import::renpy::looks {
namespace {

using Kind = Expr::Kind;

// Ren'Py's own transforms: position, then anchor.
constexpr std::string_view kPlaces =
    "left=0.0,1.0,0.0,1.0 right=1.0,1.0,1.0,1.0 center=0.5,1.0,0.5,1.0 default=0.5,1.0,0.5,1.0 "
    "truecenter=0.5,0.5,0.5,0.5 topleft=0.0,0.0,0.0,0.0 topright=1.0,0.0,1.0,0.0 top=0.5,0.0,0.5,0.0 "
    "offscreenleft=0.0,1.0,1.0,1.0 offscreenright=1.0,1.0,0.0,1.0 reset=0.0,0.0,0.0,0.0";
constexpr std::string_view kProperties =
    "pos xpos ypos anchor xanchor yanchor align xalign yalign offset xoffset yoffset xycenter xcenter ycenter zoom "
    "xzoom "
    "yzoom alpha additive rotate rotate_pad transform_anchor crop crop_relative size xysize xsize ysize fit blur "
    "matrixcolor subpixel nearest mesh events delay around alignaround angle radius corner1 corner2 maxsize xpan ypan "
    "xtile ytile shader blend perspective matrixtransform matrixanchor zpos zzoom xrotate yrotate zrotate knot circles";

// Ren'Py's `easein` starts fast, which is what the rest of the world calls easing out.
std::optional<std::string> ease_of(std::string_view warper) {
    if (warper == "linear" || warper == "pause") return "";
    const std::string_view family = warper.substr(0, warper.find('_'));
    const std::string_view ease = value_in(family, "ease=in_out easein=out easeout=in");
    if (ease.empty()) return {};
    const std::string_view curve = warper.substr(std::min(family.size() + 1, warper.size()));
    return std::string(is_among(curve, "back bounce elastic") ? curve : ease);
}

class AtlReader {
public:
    AtlReader(Studio& studio, const Bindings& bindings, int depth)
        : studio_(studio), bindings_(bindings), depth_(depth) {}

    Motion read(const Line& owner) {
        motion_.steps = block(owner);
        return std::move(motion_);
    }

private:
    void lose(const Line& line, std::string_view what) { motion_.losses.insert(studio_.lose(line, what)); }

    Expr value(Cursor& cursor) {
        const Expr unreadable{Kind::comprehension, {}, {}};
        Expr given = substituted(parse_python(cursor.simple_expression()).value_or(unreadable), bindings_);
        return varies(studio_.context, given) ? given : folded(studio_.context, given);
    }

    // Of all the properties, only this one moves nothing, so SSF can work it out.
    bool set_formula(const Expr& alpha, Traits& traits) {
        const std::optional<Value> code = studio_.context.value(alpha, {Type::Kind::real});
        if (!code) return false;
        traits[Trait::alpha] = 1;
        traits[Trait::formula] = static_cast<double>(studio_.formulas.size());
        studio_.formulas.push_back(code->argument());
        return true;
    }

    double number(Cursor& cursor, const Line& line) {
        const Expr given = value(cursor);
        if (!given.number()) lose(line, "a number in ATL that is worked out in play");
        return number_or(&given, 1);
    }

    Step block(const Line& owner) {
        Step all{Step::Kind::block};
        ++depth_;
        for (const Line& line : owner.block) {
            if (depth_ > kDeepest || studio_.budget == 0) {
                lose(owner, "ATL that is too large");
                break;
            }
            --studio_.budget;
            statement(line, all);
        }
        --depth_;
        return all;
    }

    void statement(const Line& line, Step& all) {
        Cursor cursor(line);
        if (cursor.keyword("pass") || cursor.keyword("animation")) return;
        if (cursor.keyword("repeat")) {
            all.times = cursor.at_end() ? 0 : std::max(static_cast<long>(number(cursor, line)), 1L);
        } else if (cursor.keyword("block")) {
            all.steps.push_back(block(line));
        } else if (const bool parallel = cursor.keyword("parallel"); parallel || cursor.keyword("choice")) {
            const Step::Kind kind = parallel ? Step::Kind::parallel : Step::Kind::choice;
            if (all.steps.empty() || all.steps.back().kind != kind) all.steps.push_back({kind});
            all.steps.back().steps.push_back(block(line));
            if (!cursor.at_end()) lose(line, "the odds of ATL's `choice`");
        } else if (cursor.keyword("on")) {
            const std::string_view events = cursor.rest();
            const auto has = [&](std::string_view event) { return events.find(event) != std::string_view::npos; };
            if (has("show") || has("start") || has("appear")) {
                all.steps.push_back(block(line));
            } else if (has("hide")) {
                motion_.on_hide = block(line);
            } else {
                lose(line, fmt::format("ATL's `on {}`", events));
            }
        } else if (cursor.keyword("contains")) {
            lose(line, "ATL's `contains`");
            // Its first picture is better than none.
            const bool is_first = std::ranges::all_of(all.steps, [](const Step& step) { return step.ms == 0; });
            if (is_first && !std::exchange(contains_, true))
                line.colon ? all.steps.push_back(block(line)) : change(line, cursor, all);
        } else if (is_among(cursor.peek_word(), "function time event")) {
            lose(line, fmt::format("ATL's `{}`", cursor.word()));
        } else {
            change(line, cursor, all);
        }
    }

    void change(const Line& line, Cursor& cursor, Step& all) {
        Step step;
        if (const auto ease = ease_of(cursor.peek_word())) {
            cursor.word();
            step.ease = *ease;
            step.ms = cursor.at_end() ? 0 : milliseconds(number(cursor, line));
        } else if (cursor.keyword("warp")) {
            cursor.simple_expression();
            step.ms = milliseconds(number(cursor, line));
            lose(line, "a warper written in Python");
        }
        properties(line, cursor, step, all);
        for (const Line& more : line.block) {
            Cursor inner(more);
            properties(more, inner, step, all);
        }
        all.steps.push_back(std::move(step));
    }

    void properties(const Line& line, Cursor& cursor, Step& step, Step& all) {
        while (!cursor.at_end()) {
            const std::string_view name = cursor.peek_word();
            const std::size_t before = cursor.position();
            if (cursor.symbol(",")) continue;
            if (cursor.keyword("clockwise") || cursor.keyword("counterclockwise")) {
                lose(line, "circular motion");
            } else if (cursor.keyword("with")) {
                cursor.simple_expression();
                lose(line, "a transition inside ATL");
            } else if (name.starts_with("u_")) {
                // It belongs to a `shader`, which is listed.
                cursor.word();
                cursor.simple_expression();
            } else if (is_among(name, kProperties) || name.starts_with("gl_")) {
                cursor.word();
                const Expr given = value(cursor);
                if (!set_trait(studio_, name, given, step.traits) &&
                    !(name == "alpha" && set_formula(given, step.traits)))
                    lose(line, fmt::format("the transform property `{}`", name));
            } else {
                expression(line, cursor.simple_expression(), step, all);
            }
            if (cursor.position() == before) return lose(line, "a line of ATL");
        }
    }

    // A pause, another transform or a picture.
    void expression(const Line& line, std::string_view source, Step& step, Step& all) {
        const Expr given = folded(studio_.context, source, bindings_);
        if (given.number()) {
            step.ms = milliseconds(number_or(&given, 0));
        } else if (std::optional<Motion> other = read_transform(studio_, given, line, depth_ + 1)) {
            motion_.losses.merge(other->losses);
            if (step.ms > 0) return apply_start(other->steps, step.traits);
            all.steps.push_back(std::move(other->steps));
        } else {
            Displayable shown = read_displayable(studio_, given, line, depth_ + 1);
            motion_.losses.merge(shown.losses);
            step.picture = shown.picture;
            for (const Motion& inner : shown.motions) {
                apply_start(inner.steps, step.traits, &step.picture);
                if (moves(inner.steps)) lose(line, "an animation inside another");
            }
        }
    }

    Studio& studio_;
    const Bindings& bindings_;
    int depth_;
    bool contains_ = false;
    Motion motion_;
};

Motion place_named(Studio& studio, std::string_view name, std::string_view numbers) {
    const Expr place = folded(studio.context, fmt::format("({})", numbers));
    Step step;
    auto number = place.items.begin();
    for (const std::string_view property : {"xpos", "ypos", "xanchor", "yanchor"})
        set_trait(studio, property, *number++, step.traits);
    if (name == "reset" || name == "default") {
        for (const Trait trait : {Trait::xoffset, Trait::yoffset, Trait::blur}) step.traits[trait] = 0;
        for (const Trait trait : {Trait::zoom, Trait::xzoom, Trait::yzoom, Trait::alpha}) step.traits[trait] = 1;
    }
    Motion motion;
    motion.steps.steps.push_back(std::move(step));
    return motion;
}

// Move((0, 0), (9, 9), 1.0), and Pan, which moves the other way.
Motion read_move(Studio& studio, const Expr& call, const Line& line) {
    Motion motion;
    const bool pans = call.callee() == "Pan";
    for (std::size_t at = 0; at < 2; ++at) {
        Step step;
        const Expr* point = call.argument(at);
        if (point == nullptr || !set_trait(studio, "pos", *point, step.traits))
            motion.losses.insert(studio.lose(line, fmt::format("this form of `{}`", call.callee())));
        if (pans) {
            step.traits = {{Trait::xpos, -step.traits[Trait::xpos]}, {Trait::ypos, -step.traits[Trait::ypos]}};
            step.traits[Trait::xanchor] = step.traits[Trait::yanchor] = 0;
        }
        if (at == 1) step.ms = milliseconds(number_or(call.argument(2, "time"), 1));
        motion.steps.steps.push_back(std::move(step));
    }
    if (is_true(call.keyword("repeat"))) motion.steps.times = 0;
    return motion;
}

}  // namespace

Bindings bound(Studio& studio, const Line& definition, const Expr& use) {
    Cursor cursor(definition);
    cursor.word();
    cursor.dotted_name();
    Bindings bindings;
    const std::optional<Expr> head = parse_python(fmt::format("f{}", cursor.parenthesised().value_or("()")));
    for (std::size_t at = 1; head && at < head->items.size(); ++at) {
        const Expr& parameter = head->items[at];
        const Expr* given = use.kind == Kind::call ? use.argument(at - 1, parameter.text) : nullptr;
        if (given == nullptr && parameter.kind == Kind::keyword) given = &parameter.items.front();
        if (given != nullptr) bindings[parameter.text] = folded(studio.context, *given);
        if (given == nullptr) bindings[parameter.text] = {Kind::comprehension, {}, {}};
    }
    return bindings;
}

Motion read_atl(Studio& studio, const Line& owner, const Bindings& bindings, int depth) {
    return AtlReader(studio, bindings, depth).read(owner);
}

Motion read_keywords(Studio& studio, const Expr& call, const Line& line) {
    Motion motion;
    Step step;
    for (const Expr& given : call.items) {
        if (given.kind == Kind::keyword && given.text != "child" &&
            !set_trait(studio, given.text, given.items[0], step.traits))
            motion.losses.insert(studio.lose(line, fmt::format("the transform property `{}`", given.text)));
    }
    motion.steps.steps.push_back(std::move(step));
    return motion;
}

std::optional<Motion> read_transform(Studio& studio, const Expr& expr, const Line& line, int depth) {
    const std::string name = expr.kind == Kind::call ? expr.callee() : expr.dotted();
    if (const auto found = studio.transforms.find(name); found != studio.transforms.end())
        return read_atl(studio, *found->second, bound(studio, *found->second, expr), depth);
    if (const std::string_view numbers = value_in(name, kPlaces); !numbers.empty())
        return place_named(studio, name, numbers);
    if (expr.kind != Kind::call) return {};
    if (is_among(name, "Transform Position") && expr.argument(0, "child") == nullptr)
        return read_keywords(studio, expr, line);
    if (is_among(name, "Move Pan")) return read_move(studio, expr, line);
    return {};
}

std::vector<Motion> transforms_of(Studio& studio, const Showing& showing) {
    const Line& line = *showing.line;
    std::vector<Motion> motions;
    for (const std::string& source : showing.at) {
        std::optional<Motion> motion = read_transform(studio, folded(studio.context, source), line);
        if (motion) motions.push_back(std::move(*motion));
        if (!motion) studio.lose(line, fmt::format("the transform `{}`", source.substr(0, source.find('('))));
    }
    if (!line.block.empty()) motions.push_back(read_atl(studio, line));
    for (const Motion& motion : motions) studio.affect(motion.losses, line);
    return motions;
}

}  // namespace ssf::import::renpy::looks
