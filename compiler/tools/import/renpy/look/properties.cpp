// The style properties of a screen's elements.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "compiler/tools/import/renpy/look/screens.h"
#include "compiler/tools/import/spelling.h"
#include "runtime/value/stage_words.h"

namespace ssf::import::renpy::looks {
namespace {

using Kind = Expr::Kind;

double unit_of(const Sheet& sheet) { return 720 / sheet.studio.screen.height; }

double get(const Traits& traits, Trait trait) { return traits.contains(trait) ? traits.at(trait) : 0; }

// An int is in pixels, and a float is a share.
std::optional<std::string> length_for(Sheet& sheet, const Expr& given) {
    const Expr expr = sheet.known(given);
    if (expr.kind == Kind::real) return literal(decimal(number_or(&expr, 0) * 100) + '%');
    const std::optional<Value> value = expr.number() ? std::nullopt : sheet.studio.context.value(expr);
    if (value && value->type.kind == Type::Kind::real) return "\"${" + value->argument() + " * 100}%\"";
    return number_for(sheet, expr, unit_of(sheet));
}

std::optional<std::string> color_for(Sheet& sheet, const Expr& given) {
    const Expr expr = sheet.known(given);
    if (const auto color = color_of(&expr)) return literal(*color);
    const std::optional<Value> value = sheet.studio.context.value(expr);
    return value && value->type.kind == Type::Kind::string ? std::optional(value->argument()) : std::nullopt;
}

// Moves a property into `out`, if it converts.
void move(Element& element, const std::string& name, std::string_view own, std::string& out, const auto& convert) {
    const auto found = element.properties.find(name);
    if (found == element.properties.end() || out.find(fmt::format(" {}=", own)) != std::string::npos) return;
    if (const std::optional<std::string> code = convert(found->second)) {
        out += fmt::format(" {}={}", own, *code);
        element.properties.erase(found);
    }
}

void split_pair(Element& element, const std::string& name, const std::string& stem) {
    const auto found = element.properties.find(name);
    if (found == element.properties.end() || found->second.kind != Kind::tuple || found->second.items.size() != 2)
        return;
    element.properties.try_emplace('x' + stem, found->second.items[0]);
    element.properties.try_emplace('y' + stem, found->second.items[1]);
    element.properties.erase(found);
}

void come_to_rest(const Step& step, Traits& traits, bool& only_fades, long& ms) {
    for (const auto& [trait, value] : step.traits) {
        traits[trait] = value;
        only_fades = only_fades && (step.ms == 0 || trait == Trait::alpha || trait == Trait::formula);
    }
    only_fades = only_fades && step.times == 1 && (ms == 0 || step.picture.empty());
    ms = std::max(ms, step.ms);
    for (const Step& inner : step.steps) come_to_rest(inner, traits, only_fades, ms);
}

// An element stands where its transforms would leave it. Of their motions, only a fade in is kept.
std::string rest_transforms(Sheet& sheet, Element& element, const Displayable* picture, Shown& shown) {
    std::vector<Motion> motions = picture != nullptr ? picture->motions : std::vector<Motion>();
    if (const std::optional<Expr> given = element.take("at")) {
        const Expr at = sheet.known(*given);
        const bool is_list = at.kind == Kind::list || at.kind == Kind::tuple;
        for (const Expr& one : is_list ? std::span(at.items) : std::span(&at, 1)) {
            std::optional<Motion> motion = read_transform(sheet.studio, one, *element.line);
            motion ? motions.push_back(std::move(*motion)) : sheet.lose(*element.line, "a transform on a screen");
        }
    }
    bool only_fades = true;
    long ms = 0;
    for (Motion& motion : motions) {
        sheet.screen.losses.merge(motion.losses);
        come_to_rest(motion.steps, shown.at.emplace_back(), only_fades, ms);
    }
    if (ms > 0 && !only_fades) sheet.lose(*element.line, "an animation on a screen");
    return ms > 0 && only_fades ? fmt::format(" enter=\"fade\" ms={}", ms) : "";
}

struct Axis {
    std::string offset;     // Empty for none.
    std::size_t pivot = 0;  // In halves.
    std::string aligned;    // The share, if it is placed only by `align`.
};

Axis axis_of(Sheet& sheet, Element& element, const Traits& all, bool down, double own_extent) {
    const auto of = [&](Trait across) {
        return get(all, static_cast<Trait>(static_cast<int>(across) + (down ? 1 : 0)));
    };
    const std::string letter = down ? "y" : "x";
    const double room = down ? sheet.studio.screen.height : sheet.studio.screen.width;
    const double position = of(Trait::xpos), anchor = of(Trait::xanchor);
    double pixels = of(Trait::xoffset) - of(Trait::xanchor_pixels);
    Axis axis{{}, static_cast<std::size_t>(std::lround(std::clamp(anchor, 0.0, 1.0) * 2)), {}};
    if (position == anchor && pixels == 0) axis.aligned = decimal(anchor);
    pixels -= (anchor - static_cast<double>(axis.pivot) / 2) * own_extent;
    if (position != 0 || pixels != 0) axis.offset = literal(decimal((position + pixels / room) * 100) + '%');
    // What is left of these two is in pixels, or changes in play.
    if (const auto found = element.properties.find(letter + "pos"); found != element.properties.end()) {
        if (const auto length = length_for(sheet, found->second)) {
            const Expr given = sheet.known(found->second);
            axis = {
                given.number() ? decimal((number_or(&given, 0) + pixels) * unit_of(sheet)) : *length, axis.pivot, {}};
            element.properties.erase(found);
        }
    }
    if (const auto found = element.properties.find(letter + "align"); found != element.properties.end()) {
        if (const auto share = number_for(sheet, found->second, 1)) {
            axis = {"\"${" + *share + " * 100}%\"", 1, *share};
            element.properties.erase(found);
        }
    }
    return axis;
}

std::string size_of(Sheet& sheet, Element& element) {
    std::string out;
    const auto length = [&](const Expr& given) { return length_for(sheet, given); };
    for (const auto& [letter, side] : {std::pair<std::string, std::string>{"x", "width"}, {"y", "height"}}) {
        move(element, letter + "size", side, out, length);
        move(element, side, side, out, length);
        const std::optional<Expr> fills = element.take(letter + "fill");
        if (fills && is_true(&*fills) && out.find(side + '=') == std::string::npos)
            out += fmt::format(" {}=\"100%\"", side);
        move(element, letter + "maximum", "max_" + side, out, length);
        move(element, letter + "minimum", "min_" + side, out, length);
    }
    return out;
}

}  // namespace

std::optional<std::string> number_for(Sheet& sheet, const Expr& expr, double factor) {
    const Expr known = sheet.known(expr);
    if (known.number()) return decimal(number_or(&known, 0) * factor);
    const std::optional<Value> value = sheet.studio.context.value(expr);
    if (!value || value->random || (value->type.kind != Type::Kind::integer && value->type.kind != Type::Kind::real))
        return {};
    return factor == 1 ? value->argument() : fmt::format("({} * {})", value->argument(), decimal(factor));
}

std::optional<std::string> image_for(Sheet& sheet, const Expr& expr, const Line& line, Displayable& read) {
    if (auto own = sheet.parameter(expr, Parameter::Role::image)) return own;
    read = read_displayable(sheet.studio, sheet.known(expr), line);
    sheet.screen.losses.insert(read.losses.begin(), read.losses.end());
    if (!read.picture.words.empty()) sheet.lose(line, "a `Text` used as a picture on a screen");
    if (read.picture.empty() || !read.picture.words.empty()) return {};
    return code_of(sheet.studio, read.picture);
}

void add_styles(Sheet& sheet, Element& element) {
    constexpr int kMostParents = 8;
    const auto add = [&](std::string name, const std::string& before) {
        for (int left = kMostParents; left > 0 && sheet.studio.styles.contains(name); --left) {
            const Line& line = *sheet.studio.styles[name];
            Element style = read_element(line);
            name = style.take("is").value_or(Expr()).text;
            for (const auto& [property, value] : style.properties) {
                if (property != "properties") element.properties.try_emplace(before + property, value);
            }
        }
    };
    const std::string kind = element.kind.ends_with("button") ? "button" : element.kind;
    const std::string usual = sheet.prefix.empty() ? "" : sheet.prefix + '_' + kind;
    const auto style_of = [&](const char* property, const std::string& otherwise) {
        const Expr style = element.take(property).value_or(Expr{Kind::string, otherwise, {}});
        if (style.kind == Kind::string) return style.text;
        sheet.lose(*element.line, "a style that is worked out in play");
        return otherwise;
    };
    const std::string name = style_of("style", usual);
    add(name, "");
    if (is_among(element.kind, "textbutton label")) add(style_of("text_style", name + "_text"), "text_");
}

Position position_of(Sheet& sheet, Element& element, Within within, const Displayable* picture) {
    Shown shown;
    Position position{rest_transforms(sheet, element, picture, shown)};
    for (const char* stem : {"pos", "align", "maximum", "minimum"}) split_pair(element, stem, stem);
    if (picture == nullptr) split_pair(element, "xysize", "size");
    Traits& own = *shown.at.emplace(shown.at.end());
    std::erase_if(element.properties, [&](const auto& property) {
        const Expr value = sheet.known(property.second);
        const std::string& name = property.first;
        // Pixels count from the container, whose size is not known here.
        if (is_among(name, "xpos ypos") && value.kind == Kind::integer) return false;
        const bool applies =
            is_among(name,
                     "xpos ypos xalign yalign anchor xanchor yanchor xcenter ycenter offset xoffset yoffset alpha") ||
            (picture != nullptr && is_among(name, "zoom xzoom yzoom size xysize xsize ysize fit"));
        return applies && set_trait(sheet.studio, name, value, own);
    });
    const Traits all = combined(shown);
    Size size;
    if (picture != nullptr) {
        shown.picture = picture->picture;
        const bool is_sized =
            picture->picture.size != Size{} || all.contains(Trait::xsize) || !picture->picture.code.empty();
        if (is_sized) size = drawn_size(shown, all, sheet.studio.screen);
        const bool fills = is_sized && size == sheet.studio.screen;
        if (fills) position.properties += R"( width="100%" height="100%")";
        if (is_sized && !fills)
            position.properties += fmt::format(" width={} height={}", decimal(size.width * unit_of(sheet)),
                                               decimal(size.height * unit_of(sheet)));
    } else {
        position.properties += size_of(sheet, element);
    }
    if (all.contains(Trait::alpha) && all.at(Trait::alpha) != 1)
        position.properties += " opacity=" + decimal(all.at(Trait::alpha));
    if (get(all, Trait::formula) != 0) sheet.lose(*element.line, "an alpha on a screen that is worked out in play");
    if (get(all, Trait::rotate) != 0 || get(all, Trait::blur) != 0 || (picture == nullptr && all.contains(Trait::zoom)))
        sheet.lose(*element.line, "a turn, zoom or blur on a screen");

    const Axis across = axis_of(sheet, element, all, false, size.width),
               down = axis_of(sheet, element, all, true, size.height);
    const auto is_third = [](const Axis& axis) { return is_among(axis.aligned, "0 0.5 1"); };
    const std::string point = literal(kAnchors.at(down.pivot * 3 + across.pivot));
    if (within == Within::row || within == Within::column) {
        const Axis& free = within == Within::row ? down : across;
        if (free.pivot != 0) position.properties += free.pivot == 1 ? " align_self=\"center\"" : " align_self=\"end\"";
        if (across.aligned.empty() || down.aligned.empty()) sheet.lose(*element.line, "a position inside a box");
    } else if (is_third(across) && is_third(down)) {
        if (within == Within::fixed || across.pivot + down.pivot > 0) position.properties += " anchor=" + point;
    } else if (!across.aligned.empty() && !down.aligned.empty() && size == Size{}) {
        position.across = across.aligned;
        position.down = down.aligned;
    } else {
        position.properties += " anchor=\"top_left\" pivot=" + point;
        if (!across.offset.empty()) position.properties += " x=" + across.offset;
        if (!down.offset.empty()) position.properties += " y=" + down.offset;
    }
    return position;
}

std::string text_properties(Sheet& sheet, Element& element, const std::string& prefix) {
    std::string out;
    const auto color = [&](const Expr& given) { return color_for(sheet, given); };
    move(element, prefix + "size", "size", out,
         [&](const Expr& given) { return number_for(sheet, given, unit_of(sheet)); });
    move(element, prefix + "idle_color", "text_color", out, color);
    move(element, prefix + "color", "text_color", out, color);
    move(element, prefix + "hover_color", "hover_text_color", out, color);
    move(element, prefix + "insensitive_color", "greyed_text_color", out, color);
    move(element, prefix + "bold", "bold", out,
         [](const Expr& given) { return std::optional<std::string>(is_true(&given) ? "on" : "off"); });
    move(element, prefix + "font", "font", out, [&](const Expr& given) {
        const auto own = sheet.parameter(given, Parameter::Role::font);
        return own ? own : font_for(sheet.studio, sheet.known(given), *element.line);
    });
    // An outline of no width and no offset lies wholly behind its letters.
    if (const auto found = element.properties.find(prefix + "outlines"); found != element.properties.end()) {
        const Expr outlines = sheet.known(found->second);
        const auto is_hidden = [](const Expr& one) {
            return one.items.size() == 4 && one.items[0].number() == 0 && one.items[2].number() == 0 &&
                   one.items[3].number() == 0;
        };
        if (outlines.kind == Kind::list && std::ranges::all_of(outlines.items, is_hidden))
            element.properties.erase(found);
    }
    const auto side = [&](const Expr& given) {
        const double share = number_or(&given, 0);
        return std::optional(literal(share < 0.25 ? "start" : share < 0.75 ? "center" : "end"));
    };
    for (const std::string& name : {prefix + "text_align", prefix + "textalign", std::string("text_xalign")})
        move(element, name, "text_align", out, side);
    return out;
}

std::string box_properties(Sheet& sheet, Element& element) {
    std::string out;
    const auto pixels = [&](const Expr& given) { return number_for(sheet, given, unit_of(sheet)); };
    // Left, top, right and bottom. SSF pads both sides alike.
    if (const auto found = element.properties.find("padding"); found != element.properties.end()) {
        std::vector<Expr>& sides = found->second.items;
        if (sides.size() == 4 && sides[0].text == sides[2].text && sides[1].text == sides[3].text) sides.resize(2);
    }
    split_pair(element, "padding", "padding");
    move(element, "spacing", "gap", out, pixels);
    move(element, "xpadding", "padding_x", out, pixels);
    move(element, "ypadding", "padding_y", out, pixels);
    move(element, "box_wrap", "wrap", out,
         [](const Expr& given) { return std::optional<std::string>(is_true(&given) ? "on" : "off"); });
    move(element, "tooltip", "tooltip", out,
         [&](const Expr& given) { return words_for(&sheet, sheet.studio, given, *element.line); });
    for (const std::string state : {"", "idle_", "hover_"}) {
        const std::optional<Expr> given = element.take(state + "background");
        const std::string own = state == "hover_" ? state : "";
        if (!given || out.find(fmt::format(" {}color=", own)) != std::string::npos) continue;
        Expr fill = sheet.known(*given);
        if (fill.callee() == "Frame" && fill.argument(0) != nullptr) {
            const Expr* borders = fill.argument(1);
            if (borders != nullptr && borders->callee() == "Borders") borders = borders->argument(0);
            if (own.empty()) out += " slice=" + decimal(number_or(borders, 0));
            fill = Expr(*fill.argument(0));
        }
        Displayable read;
        const auto image = fill.kind == Kind::none ? std::nullopt : image_for(sheet, fill, *element.line, read);
        const bool is_color = image && image->starts_with("\"#");
        out += fmt::format(" {}color={}", own, image && is_color ? *image : "\"none\"");
        if (image && !is_color) out += fmt::format(" {}image={}", own, *image);
    }
    return out;
}

}  // namespace ssf::import::renpy::looks
