// The displayables that an image's name stands for.

#include <fmt/core.h>

#include <algorithm>

#include "compiler/tools/import/renpy/look/studio.h"
#include "compiler/tools/import/spelling.h"
#include "runtime/value/markup.h"

namespace ssf::import::renpy::looks {
namespace {

using Kind = Expr::Kind;

constexpr std::size_t kMostTransforms = 32;

Displayable lost(Studio& studio, const Line& line, std::string_view what) {
    return {{}, {}, {studio.lose(line, what)}};
}

Displayable from_file(Studio& studio, const std::string& file, const Line& line) {
    Asset* asset = studio.assets.find(file, Medium::picture);
    if (asset == nullptr) return lost(studio, line, studio.assets.fault(file, Medium::picture));
    return {{asset, {}, {}, studio.assets.size_of(*asset)}, {}, {}};
}

Displayable from_string(Studio& studio, const std::string& name, const Line& line) {
    if (is_color(name)) return {{nullptr, literal(name)}, {}, {}};
    if (name.find('[') != std::string::npos) return lost(studio, line, "an image whose name is worked out in play");
    if (name.find('.') != std::string::npos) return from_file(studio, name, line);
    const Words words = words_of(name);
    if (words.empty()) return lost(studio, line, "an image with no name");
    return displayable_of(studio, words[0], {words.begin() + 1, words.end()}, line);
}

Displayable from_text(Studio& studio, const Expr& call, const Line& line) {
    const auto words = string_of(call.argument(0, "text"));
    if (!words) return lost(studio, line, "a `Text` whose words are worked out in play");
    const Expr usual = setting(studio.context, "gui.text_size");
    Displayable text;
    const double size = number_or(call.keyword("size"), number_or(&usual, 22));
    text.picture.words = fmt::format("{} size={}", studio.context.text(*words, line), decimal(size));
    // A guess, which keeps words that are aligned to an edge on the screen.
    const auto rows = static_cast<double>(std::ranges::count(*words, '\n') + 1);
    text.picture.size = {std::min(static_cast<double>(words->size()) / rows * size * 0.55, studio.screen.width),
                         rows * size * 1.3};
    if (const auto color = color_of(call.keyword("color"))) text.picture.words += " color=" + literal(*color);
    return text;
}

Displayable from_movie(Studio& studio, const Expr& call, const Line& line) {
    const std::string file = string_of(call.keyword("play")).value_or("");
    if (file.empty()) return lost(studio, line, "a `Movie` that names no file");
    Asset* asset = studio.assets.find(file, Medium::video);
    if (asset == nullptr) return lost(studio, line, studio.assets.fault(file, Medium::video));
    Displayable movie{{nullptr, literal("video/" + studio.assets.use(*asset).name)}, {}, {}};
    if (call.keyword("mask") != nullptr || is_true(call.keyword("side_mask")))
        movie.losses.insert(studio.lose(line, "a movie's mask"));
    return movie;
}

// Animation("a.png", 0.5, "b.png", 0.5)
Displayable from_frames(Studio& studio, const Expr& call, const Line& line, int depth) {
    Displayable all{{}, {Motion()}, {}};
    Step& frames = all.motions[0].steps;
    for (std::size_t at = 0; call.argument(at) != nullptr; at += 2) {
        Displayable frame = read_displayable(studio, *call.argument(at), line, depth);
        all.losses.merge(frame.losses);
        if (all.picture.empty()) all.picture = frame.picture;
        frames.steps.push_back({Step::Kind::change, {}, frame.picture});
        frames.steps.push_back({Step::Kind::change, {}, {}, milliseconds(number_or(call.argument(at + 1), 0))});
        frames.times = call.argument(at + 1) != nullptr ? 0 : 1;
    }
    return all;
}

// The old image manipulators, as the properties of a transform. Nothing for any other call.
std::optional<Traits> manipulation(const std::string& name, const Expr& call, Size size) {
    const auto given = [&](std::size_t place, std::string_view word, double otherwise) {
        return number_or(call.argument(place, word), otherwise);
    };
    if (name == "im.Scale")
        return Traits{{Trait::xsize, given(1, "width", size.width)}, {Trait::ysize, given(2, "height", size.height)}};
    // From Ren'Py's cookbook, so many games define it alike.
    if (name == "ProportionalScale")
        return Traits{{Trait::xsize, given(1, "maxwidth", size.width)},
                      {Trait::ysize, given(2, "maxheight", size.height)},
                      {Trait::fit, kContain}};
    if (name == "im.FactorScale") {
        const double across = given(1, "width", 1);
        return Traits{{Trait::xzoom, across}, {Trait::yzoom, given(2, "height", across)}};
    }
    if (name == "im.Flip" && !is_true(call.argument(2, "vertical"))) return Traits{{Trait::xzoom, -1}};
    if (name == "im.Grayscale") return Traits{{Trait::saturation, 0}};
    if (name == "im.Sepia") return Traits{{Trait::saturation, 0}, {Trait::green, 0.94}, {Trait::blue, 0.76}};
    if (name == "im.Blur") return Traits{{Trait::blur, given(1, "xrad", 0)}};
    if (name == "im.Alpha") return Traits{{Trait::alpha, given(1, "alpha", 1)}};
    return {};
}

// The argument that best stands for the whole.
const Expr* main_part(const std::string& name, const Expr& call) {
    if (is_among(name, "Composite LiveComposite im.Composite")) return call.argument(2);
    if (is_among(name, "Crop LiveCrop")) return call.argument(1);
    if (!is_among(name, "ConditionSwitch ShowingSwitch")) return call.argument(0, "child");
    std::size_t last = 1;
    while (call.argument(last + 2) != nullptr) last += 2;
    return call.argument(last);
}

// SSF can choose the picture when it is shown, though it will not change it afterwards.
void choose_in_play(Studio& studio, const Expr& call, const Line& line, int depth, Displayable& last) {
    if (last.picture.asset == nullptr || !last.motions.empty()) return;
    std::string code;
    for (std::size_t at = 0; call.argument(at + 3) != nullptr; at += 2) {
        const std::optional<Expr> test = parse_python(call.argument(at)->text);
        const std::optional<Value> value = test ? studio.context.condition(*test) : std::nullopt;
        const Displayable arm = read_displayable(studio, *call.argument(at + 1), line, depth);
        if (!value || value->random || arm.picture.asset == nullptr) return;
        code += fmt::format("if {} then {} else ", value->argument(), code_of(studio, arm.picture));
    }
    last.picture = {nullptr, '(' + code + code_of(studio, last.picture) + ')', {}, last.picture.size};
}

Displayable from_wrapper(Studio& studio, const Expr& call, const Line& line, int depth) {
    const std::string name = call.callee();
    const Expr* part = main_part(name, call);
    const std::string what = fmt::format("the displayable `{}`", name);
    const bool wraps = name.starts_with("im.") || studio.transforms.contains(name) ||
                       is_among(name,
                                "Transform Image At Crop LiveCrop Composite LiveComposite ConditionSwitch "
                                "ShowingSwitch Fixed Flatten Frame Tile AlphaMask LayeredImageProxy");
    if (part == nullptr || (!wraps && !part->string())) return lost(studio, line, what);
    Displayable inner = read_displayable(studio, *part, line, depth);
    std::optional<Traits> traits = manipulation(name, call, inner.picture.size);
    if (is_among(name, "Crop LiveCrop im.Crop") && call.argument(1) != nullptr) {
        if (!set_trait(studio, "crop", *call.argument(name == "im.Crop" ? 1 : 0), traits.emplace())) traits.reset();
    }
    if (name == "im.MatrixColor" && call.argument(1) != nullptr &&
        !set_trait(studio, "matrixcolor", *call.argument(1), traits.emplace()))
        traits.reset();
    if (traits) {
        inner.motions.emplace_back().steps.steps.push_back({Step::Kind::change, *traits});
    } else if (is_among(name, "Transform Image Flatten")) {
        if (call.items.size() > 2) inner.motions.push_back(read_keywords(studio, call, line));
    } else if (name == "At") {
        for (std::size_t at = 1; call.argument(at) != nullptr; ++at) {
            std::optional<Motion> motion = read_transform(studio, *call.argument(at), line, depth);
            motion ? inner.motions.push_back(std::move(*motion)) : void(inner.losses.insert(studio.lose(line, what)));
        }
    } else {
        if (name == "ConditionSwitch") choose_in_play(studio, call, line, depth, inner);
        inner.losses.insert(studio.lose(line, what));
    }
    return inner;
}

Displayable read_image(Studio& studio, const std::string& tag, Image& image, const Line& user) {
    if (image.line == nullptr) return from_file(studio, image.file, user);
    const Line& line = *image.line;
    if (studio.context.refused(line)) return lost(studio, line, "an image that SSF does not take");
    if (image.layered) return read_figure(studio, tag, image);
    if (image.value) return read_displayable(studio, *image.value, line);
    Displayable animated{{}, {read_atl(studio, line)}, {}};
    Traits first;
    apply_start(animated.motions[0].steps, first, &animated.picture);
    animated.losses = animated.motions[0].losses;
    if (animated.picture.empty() && animated.losses.empty())
        animated.losses.insert(studio.lose(line, "an image that starts with no picture"));
    return animated;
}

}  // namespace

const Displayable& displayable_of(Studio& studio, const std::string& tag, const Words& attributes, const Line& user) {
    constexpr std::size_t kLongestChain = 64;
    static const Displayable kBlack{{nullptr, "\"#000000\""}, {}, {}};
    auto& variants = studio.images[tag];
    const auto found = variants.find(attributes);
    if (found == variants.end() && tag == "black") return kBlack;
    if (found == variants.end() || found->second.reading || studio.reading >= kLongestChain) {
        std::string name = tag;
        for (const std::string& attribute : attributes) (name += ' ') += attribute;
        const auto [entry, is_new] = studio.undefined.try_emplace(name);
        if (!is_new) return entry->second;
        // Python may have made `pier night` out of `pier`, which is better than nothing.
        Words fewer = attributes;
        while (!fewer.empty() && (fewer.pop_back(), !variants.contains(fewer))) {
        }
        if (fewer != attributes && variants.contains(fewer)) entry->second = displayable_of(studio, tag, fewer, user);
        entry->second.losses.insert(studio.lose(user, fmt::format("the image `{}`, which has no picture", name)));
        return entry->second;
    }
    Image& image = found->second;
    if (image.displayable) return *image.displayable;
    image.reading = true;
    ++studio.reading;
    Displayable read = read_image(studio, tag, image, user);
    for (const Motion& motion : read.motions) read.losses.insert(motion.losses.begin(), motion.losses.end());
    --studio.reading;
    image.reading = false;
    return image.displayable.emplace(std::move(read));
}

Displayable read_displayable(Studio& studio, const Expr& expr, const Line& line, int depth) {
    if (++depth > kDeepest) return lost(studio, line, "an image that is too deeply nested");
    if (const auto name = expr.string()) return from_string(studio, *name, line);
    const std::string name = expr.callee();
    if (name.empty()) return lost(studio, line, "an image that is worked out in play");
    if (name == "Null") return {{nullptr, "\"#00000000\""}, {}, {}};
    if (name == "Text") return from_text(studio, expr, line);
    if (name == "Movie") return from_movie(studio, expr, line);
    // Games copy this class from one another. It shuts the eyes for a moment every few seconds.
    if (name == "DynamicBlink" && expr.items.size() == 3 && expr.argument(1) != nullptr) {
        const Expr frames{
            Kind::call, {}, {expr.items[0], expr.items[1], real_expr(4.5), expr.items[2], real_expr(0.2)}};
        return from_frames(studio, frames, line, depth);
    }
    if (name == "Animation") return from_frames(studio, expr, line, depth);
    if (const auto color = color_of(expr.argument(0, "color")); color && name == "Solid") {
        Displayable solid{{nullptr, literal(*color)}, {}, {}};
        if (expr.items.size() > 2) solid.motions.push_back(read_keywords(studio, expr, line));
        return solid;
    }
    if (auto layers = read_composite(studio, expr, line, depth)) return std::move(*layers);
    Displayable wrapped = from_wrapper(studio, expr, line, depth);
    return wrapped.motions.size() > kMostTransforms ? lost(studio, line, "an image that is too deeply nested")
                                                    : wrapped;
}

std::string code_of(Studio& studio, const Picture& picture) {
    return picture.asset != nullptr ? literal(studio.assets.use(*picture.asset).name) : picture.code;
}

}  // namespace ssf::import::renpy::looks
