// Ren'Py's transform properties, and where they put a sprite.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "compiler/tools/import/renpy/look/studio.h"

namespace ssf::import::renpy::looks {
namespace {

using Kind = Expr::Kind;

Trait on_axis(Trait across, bool down) { return static_cast<Trait>(static_cast<int>(across) + (down ? 1 : 0)); }

double get(const Traits& traits, Trait trait, double otherwise) {
    const auto found = traits.find(trait);
    return found != traits.end() ? found->second : otherwise;
}

// An int is in pixels, and a float is a share.
bool set_on_axis(std::string_view name, bool down, const Expr& value, double extent, Traits& traits) {
    if (!value.number()) return false;
    const double number = number_or(&value, 0);
    const bool in_pixels = value.kind == Kind::integer;
    const auto anchor = [&](double share, double pixels) {
        traits[on_axis(Trait::xanchor, down)] = share;
        traits[on_axis(Trait::xanchor_pixels, down)] = pixels;
    };
    if (is_among(name, "pos align center")) traits[on_axis(Trait::xpos, down)] = in_pixels ? number / extent : number;
    if (is_among(name, "anchor align")) anchor(in_pixels ? 0 : number, in_pixels ? number : 0);
    if (name == "center") anchor(0.5, 0);
    if (name == "offset") traits[on_axis(Trait::xoffset, down)] = number;
    if (name == "size") traits[on_axis(Trait::xsize, down)] = in_pixels || number > 2 ? number : number * extent;
    return is_among(name, "pos align center anchor offset size");
}

// Sixteen numbers, of which only those that scale a colour may differ from the identity's.
bool multiply_diagonal(const Expr& numbers, Traits& traits) {
    constexpr std::size_t kSide = 4;
    if (numbers.items.size() != kSide * kSide || number_or(&numbers.items.back(), 0) != 1) return false;
    for (std::size_t at = 0; at < numbers.items.size(); ++at) {
        if (at % (kSide + 1) != 0 && number_or(&numbers.items[at], 1) != 0) return false;
    }
    std::size_t row = 0;
    for (const Trait part : {Trait::red, Trait::green, Trait::blue})
        traits[part] *= number_or(&numbers.items[row++ * (kSide + 1)], 1);
    return true;
}

bool multiply_matrix(const Expr& matrix, Traits& traits) {
    if (matrix.kind == Kind::binary && matrix.text == "*") {
        const bool first = multiply_matrix(matrix.items[0], traits);
        return multiply_matrix(matrix.items[1], traits) && first;
    }
    std::string name = matrix.callee();
    if (const auto newer =
            value_in(name, "im.matrix.brightness=BrightnessMatrix im.matrix.saturation=SaturationMatrix");
        !newer.empty())
        name = newer;
    if (name.empty()) return matrix.kind == Kind::none;
    const Expr* given = matrix.argument(0, "value");
    if (const auto color = color_of(matrix.argument(0, "color")); color && name == "TintMatrix") {
        const std::size_t digits = color->size() > 5 ? 2 : 1;
        std::size_t at = 1;
        for (const Trait part : {Trait::red, Trait::green, Trait::blue}) {
            traits[part] *= std::stoi(color->substr(at, digits), nullptr, 16) / (digits == 2 ? 255.0 : 15.0);
            at += digits;
        }
        return true;
    }
    if (name == "im.matrix.tint") {
        std::size_t at = 0;
        for (const Trait part : {Trait::red, Trait::green, Trait::blue})
            traits[part] *= number_or(matrix.argument(at++), 1);
        return true;
    }
    if (name == "Matrix") return given != nullptr && multiply_diagonal(*given, traits);
    if (name == "SepiaMatrix") {
        traits[Trait::saturation] = 0;
        traits[Trait::green] *= 0.93;
        traits[Trait::blue] *= 0.76;
        return true;
    }
    if (given != nullptr && !given->number()) return false;
    // Ren'Py adds light and SSF multiplies it. These agree on a middle grey.
    if (name == "BrightnessMatrix") traits[Trait::brightness] *= std::max(1 + 2 * number_or(given, 0), 0.0);
    if (name == "SaturationMatrix") traits[Trait::saturation] *= number_or(given, 1);
    if (is_among(name, "HueMatrix InvertMatrix")) return number_or(given, 1) == 0;
    if (is_among(name, "ContrastMatrix OpacityMatrix")) return number_or(given, 1) == 1;
    return is_among(name, "BrightnessMatrix SaturationMatrix IdentityMatrix");
}

bool set_crop(const Expr& value, Traits& traits) {
    if (value.kind == Kind::none) {
        traits[Trait::crop_x] = traits[Trait::crop_y] = 0;
        traits[Trait::crop_width] = traits[Trait::crop_height] = 1;
        return true;
    }
    if (value.items.size() != 4) return false;
    if (!std::ranges::all_of(value.items, [](const Expr& part) { return part.number().has_value(); })) return false;
    auto part = value.items.begin();
    for (const Trait trait : {Trait::crop_x, Trait::crop_y, Trait::crop_width, Trait::crop_height})
        traits[trait] = number_or(&*part++, 0);
    return true;
}

// As a share of the picture.
double crop_of(const Traits& all, Trait trait, double extent, double otherwise) {
    const double value = get(all, trait, otherwise);
    return std::clamp(value > 1 ? value / extent : value, 0.0, 1.0);
}

Size natural_size(const Shown& shown, Size screen) {
    const Size size = shown.picture.size;
    return size.width > 0 && size.height > 0 ? size : screen;
}

Size cropped_size(const Shown& shown, const Traits& all, Size screen) {
    const Size whole = natural_size(shown, screen);
    return {std::max(whole.width * crop_of(all, Trait::crop_width, whole.width, 1), 1.0),
            std::max(whole.height * crop_of(all, Trait::crop_height, whole.height, 1), 1.0)};
}

}  // namespace

bool set_trait(const Studio& studio, std::string_view name, const Expr& value, Traits& traits) {
    // These only tune how Ren'Py draws.
    if (is_among(name, "subpixel nearest rotate_pad transform_anchor crop_relative mesh events delay")) return true;
    if (is_among(name, "xtile ytile")) return value.number() == 1;
    if (is_among(name, "xpan ypan shader")) return value.kind == Kind::none;
    if (value.kind == Kind::none && is_among(name, "xsize ysize xysize size")) {
        if (name != "ysize") traits[Trait::xsize] = kOwnSize;
        if (name != "xsize") traits[Trait::ysize] = kOwnSize;
        return true;
    }
    if (name == "crop") return set_crop(value, traits);
    if (name == "matrixcolor") {
        for (const Trait trait : {Trait::brightness, Trait::saturation, Trait::red, Trait::green, Trait::blue})
            traits[trait] = 1;
        return multiply_matrix(value, traits);
    }
    if (name == "fit") {
        traits[Trait::fit] = value.text == "contain" ? kContain : value.text == "cover" ? kCover : 0;
        if (value.text == "scale-down") traits[Trait::fit] = kScaleDown;
        return value.kind == Kind::none || is_among(value.text, "contain cover fill scale-down");
    }
    static const std::map<std::string_view, Trait> kPlain = {
        {"zoom", Trait::zoom},     {"xzoom", Trait::xzoom}, {"yzoom", Trait::yzoom},      {"alpha", Trait::alpha},
        {"rotate", Trait::rotate}, {"blur", Trait::blur},   {"additive", Trait::additive}};
    if (const auto plain = kPlain.find(name); plain != kPlain.end()) {
        if (value.number()) traits[plain->second] = number_or(&value, 0);
        if (name == "alpha") traits[Trait::formula] = 0;
        const bool is_upside_down = name == "yzoom" && number_or(&value, 0) < 0;
        return (value.number() && !is_upside_down) || value.kind == Kind::none;
    }
    if (name.starts_with("xy")) name.remove_prefix(2);
    if (name.starts_with('x')) return set_on_axis(name.substr(1), false, value, studio.screen.width, traits);
    if (name.starts_with('y')) return set_on_axis(name.substr(1), true, value, studio.screen.height, traits);
    return (value.kind == Kind::tuple || value.kind == Kind::list) && value.items.size() == 2 &&
           set_on_axis(name, false, value.items[0], studio.screen.width, traits) &&
           set_on_axis(name, true, value.items[1], studio.screen.height, traits);
}

Traits combined(const Shown& shown) {
    Traits all = shown.inherited;
    for (const auto* layers : {&shown.own, &shown.at}) {
        for (const Traits& layer : *layers) {
            // A size takes the place of any zoom inside it.
            if (get(layer, Trait::xsize, kOwnSize) != kOwnSize || get(layer, Trait::ysize, kOwnSize) != kOwnSize)
                all.erase(Trait::zoom);
            for (const auto& [trait, value] : layer) {
                if (trait == Trait::formula && value == 0) continue;
                if ((trait == Trait::xsize || trait == Trait::ysize) && value == kOwnSize) continue;
                all[trait] = trait < Trait::xoffset || trait >= Trait::xsize ? value
                             : trait < Trait::zoom                           ? get(all, trait, 0) + value
                                                                             : get(all, trait, 1) * value;
            }
        }
    }
    return all;
}

Size drawn_size(const Shown& shown, const Traits& all, Size screen) {
    const Size shape = cropped_size(shown, all, screen);
    const double fit = get(all, Trait::fit, 0);
    const bool fits_screen = fit != 0 && !all.contains(Trait::xsize) && !all.contains(Trait::ysize);
    double across = get(all, Trait::xsize, fits_screen ? screen.width : shape.width) / shape.width;
    double down = get(all, Trait::ysize, fits_screen ? screen.height : shape.height) / shape.height;
    if (fit != 0 && !fits_screen && !all.contains(Trait::xsize)) across = down;
    if (fit != 0 && !fits_screen && !all.contains(Trait::ysize)) down = across;
    if (fit != 0) across = down = fit == kCover ? std::max(across, down) : std::min(across, down);
    if (fit == kScaleDown) across = down = std::min(across, 1.0);
    const double zoom = get(all, Trait::zoom, 1);
    return {std::abs(shape.width * across * zoom * get(all, Trait::xzoom, 1)),
            std::abs(shape.height * down * zoom * get(all, Trait::yzoom, 1))};
}

Placed placed(const Shown& shown, const Studio& studio) {
    const Size screen = studio.screen;
    const Traits all = combined(shown);
    const Size whole = natural_size(shown, screen), shape = cropped_size(shown, all, screen);
    const Size size = drawn_size(shown, all, screen);
    // Ren'Py anchors what turns by a square that would hold it at any angle.
    const double diagonal = std::hypot(size.width, size.height);
    const Size box = all.contains(Trait::rotate) ? Size{diagonal, diagonal} : size;
    const auto middle = [&](bool down, double extent, double room) {
        const auto of = [&](Trait across) { return get(all, on_axis(across, down), 0); };
        return of(Trait::xpos) +
               (of(Trait::xoffset) - of(Trait::xanchor_pixels) + (0.5 - of(Trait::xanchor)) * extent) / room;
    };
    if (shown.is_camera) {
        // SSF's camera shifts the stage, and then zooms it.
        const double zoom = std::max(size.width / shape.width, 0.01);
        return {{"x", decimal((middle(false, box.width, screen.width) - 0.5) / zoom)},
                {"y", decimal((middle(true, box.height, screen.height) - 0.5) / zoom)},
                {"zoom", decimal(zoom)},
                {"rotate", decimal(get(all, Trait::rotate, 0))}};
    }
    const auto level = [&](Trait trait) { return std::lround(std::clamp(get(all, trait, 1), 0.0, 1.0) * 255); };
    // To SSF, a size of 0 is the picture's own.
    const auto extent = [&](double share) { return shown.stretched ? decimal(std::max(share, 0.0001)) : "0"; };
    std::string alpha = decimal(std::clamp(get(all, Trait::alpha, 1), 0.0, 1.0));
    if (const std::string& formula = studio.formulas.at(static_cast<std::size_t>(get(all, Trait::formula, 0)));
        !formula.empty())
        alpha = alpha == "1" ? formula : fmt::format("({} * {})", alpha, formula);
    const double foot = shown.centred ? 0 : size.height / 2 / screen.height;
    return {
        {"x", decimal(middle(false, box.width, screen.width))},
        {"y", decimal(middle(true, box.height, screen.height) + foot)},
        {"anchor", shown.centred ? "\"center\"" : "\"bottom\""},
        {"scale", shown.stretched ? "1" : decimal(size.width / shape.width)},
        {"width", extent(size.width / screen.width)},
        {"height", extent(size.height / screen.height)},
        {"flip", get(all, Trait::xzoom, 1) < 0 ? "on" : "off"},
        {"alpha", alpha},
        {"rotate", decimal(get(all, Trait::rotate, 0))},
        {"blur", decimal(get(all, Trait::blur, 0))},
        {"blend", get(all, Trait::additive, 0) > 0.5 ? "\"add\"" : "\"normal\""},
        {"brightness", decimal(get(all, Trait::brightness, 1))},
        {"saturation", decimal(get(all, Trait::saturation, 1))},
        {"tint", fmt::format("\"#{:02x}{:02x}{:02x}\"", level(Trait::red), level(Trait::green), level(Trait::blue))},
        {"crop_x", decimal(crop_of(all, Trait::crop_x, whole.width, 0))},
        {"crop_y", decimal(crop_of(all, Trait::crop_y, whole.height, 0))},
        {"crop_width", decimal(crop_of(all, Trait::crop_width, whole.width, 1))},
        {"crop_height", decimal(crop_of(all, Trait::crop_height, whole.height, 1))},
    };
}

}  // namespace ssf::import::renpy::looks
