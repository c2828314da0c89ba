#include "runtime/core/stage/sprites.h"

#include <algorithm>

#include "runtime/core/stage/figures.h"
#include "runtime/value/markup.h"
#include "runtime/value/settings.h"
#include "runtime/value/stage_words.h"

namespace ssf::core::commands {
namespace {

constexpr std::int64_t kBackgroundZ = -1000;
constexpr std::int64_t kHighestZ = 1'000'000'000;

Sprite fresh_sprite(std::string_view name, std::string_view image) {
    Sprite sprite;
    sprite.name = name;
    sprite.image = image;
    if (name == kBackground) {
        sprite.fit = Sprite::Fit::cover;
        sprite.z = kBackgroundZ;
    }
    return sprite;
}

std::size_t index_in(std::span<const std::string_view> words, std::string_view word, const char* what) {
    const auto found = std::ranges::find(words, word);
    if (found == words.end())
        throw StoryError{std::string("there is no ") + what + " named \"" + std::string(word) + '"'};
    return static_cast<std::size_t>(found - words.begin());
}

Tint color_named(std::string_view name) {
    const std::optional<Tint> tint = is_color(name) ? parse_tint(name) : std::nullopt;
    if (!tint) throw StoryError{'"' + std::string(name) + "\" is not a colour"};
    return *tint;
}

template <class Value>
void take(Value& into, const std::optional<Value>& given) {
    into = given.value_or(into);
}

template <class Value>
void take(Value& into, const std::optional<Value>& given, std::type_identity_t<Value> least,
          std::type_identity_t<Value> most) {
    if (given) into = std::clamp(*given, least, most);
}

// What `sprite` and `tween` share.
template <class Args>
void take_numbers(Sprite& one, Args given) {
    constexpr double kMostStrength = 16, kMostBlur = 200, kLargest = 1000;
    take(one.scale, given.scale());
    take(one.alpha, given.alpha());
    take(one.rotate, given.rotate());
    take(one.width, given.width(), 0, kLargest);
    take(one.height, given.height(), 0, kLargest);
    take(one.crop_x, given.crop_x(), 0, 1);
    take(one.crop_y, given.crop_y(), 0, 1);
    take(one.crop_width, given.crop_width(), 0, 1);
    take(one.crop_height, given.crop_height(), 0, 1);
    take(one.brightness, given.brightness(), 0, kMostStrength);
    take(one.saturation, given.saturation(), 0, kMostStrength);
    take(one.blur, given.blur(), 0, kMostBlur);
    if (const auto name = given.tint()) {
        const Tint tint = color_named(*name);
        // A colour that is partly clear tints that much less.
        const auto share = [&](std::uint8_t level) { return 1 - (255 - level) * tint.a / (255.0 * 255.0); };
        std::tie(one.red, one.green, one.blue) = std::tuple(share(tint.r), share(tint.g), share(tint.b));
    }
}

void take_layout(Sprite& one, args::sprite given) {
    constexpr std::array kFits = {Sprite::Fit::natural, Sprite::Fit::cover, Sprite::Fit::contain, Sprite::Fit::fill};
    constexpr double kDeepest = 100;
    if (const auto fit = given.fit()) one.fit = kFits[index_in(kFitNames, *fit, "fit")];
    if (const auto blend = given.blend()) one.adds = index_in(kBlendNames, *blend, "blend") == 1;
    if (const auto anchor = given.anchor()) {
        const std::div_t place = std::div(static_cast<int>(index_in(kAnchors, *anchor, "anchor")), 3);
        one.anchor_x = place.rem / 2.0;
        one.anchor_y = place.quot / 2.0;
    }
    take(one.flip, given.flip());
    take(one.depth, given.depth(), 0, kDeepest);
}

void take_frames(Frames& frames, args::sprite given) {
    constexpr std::int64_t kMostCells = 1000;
    take(frames.fps, given.fps(), 0, kMostCells);
    take(frames.columns, given.columns(), 1, kMostCells);
    take(frames.rows, given.rows(), 1, kMostCells);
    take(frames.count, given.frames(), 0, kMostCells * kMostCells);
    take(frames.loops, given.loop());
}

template <class Args>
void glide(Args given, double& x, double& y, Cue& cue) {
    x = given.x().value_or(x) + given.dx().value_or(0);
    y = given.y().value_or(y) + given.dy().value_or(0);
    cue.relative = !given.x() && !given.y();
    if (const auto ease = given.ease()) cue.ease = ease_named(*ease);
}

}  // namespace

Ease ease_named(std::string_view name) {
    const auto known = find_ease(name);
    if (!known) throw StoryError{"there is no easing curve named \"" + std::string(name) + '"'};
    return *known;
}

void handle(args::sprite given, StageEdit& edit) {
    Sprite* found = edit.sprites.change(given.name());
    if (found == nullptr && !given.image()) return;
    Sprite& one = found != nullptr ? *found : edit.sprites.add(fresh_sprite(given.name(), {}));
    if (found == nullptr && !given.parent().value_or("").empty()) one.x = one.y = 0;
    if (const auto image = given.image()) {
        std::string next = put_on(edit.program, edit.stage, one.name, one.image, *image);
        // A sheet's grid was meant for the old picture.
        if (next != one.image) one.frames = {};
        one.image = std::move(next);
        if (!is_color(one.image)) one.writing = {};
        if (one.writing.size == 0 && edit.state != nullptr) edit.state->scenery.words.erase(one.name);
    }
    take(one.x, given.x());
    take(one.y, given.y());
    take(one.z, given.z(), -kHighestZ, kHighestZ);
    take_numbers(one, given);
    take_layout(one, given);
    take_frames(one.frames, given);
    if (const auto parent = given.parent()) edit.sprites.set_parent(one, *parent);
}

void handle(args::text_sprite given, StageEdit& edit) {
    constexpr double kUsualSize = 48, kLargestSize = 400;
    Sprite* found = edit.sprites.change(given.name());
    Sprite& one = found != nullptr ? *found : edit.sprites.add(fresh_sprite(given.name(), {}));
    if (found == nullptr) one.y = one.anchor_y = 0.5;
    if (one.writing.size == 0) {
        one.image = "#ffffff";
        one.writing.size = kUsualSize;
    }
    if (const auto color = given.color()) one.image = (color_named(*color), *color);
    if (const auto font = given.font()) one.writing.font = *font;
    take(one.x, given.x());
    take(one.y, given.y());
    take(one.z, given.z(), -kHighestZ, kHighestZ);
    take(one.writing.size, given.size(), 1, kLargestSize);
    take(one.writing.wrap, given.wrap(), 0, 1);
    edit.cue.words = {given.name(), given.words()};
    if (edit.state != nullptr) edit.state->scenery.words[one.name] = given.words();
}

void handle(args::particles given, StageEdit& edit) {
    constexpr double kFastest = 100, kLargest = 2000, kMostSpin = 1e5;
    Sprite* found = edit.sprites.change(given.name());
    Sprite& one = found != nullptr ? *found : edit.sprites.add(fresh_sprite(given.name(), {}));
    one.image = given.image();
    one.particles = {std::clamp<std::int64_t>(given.count(), 1, Particles::kMost),
                     std::clamp(given.dx(), -kFastest, kFastest),
                     std::clamp(given.dy(), -kFastest, kFastest),
                     std::clamp(given.size(), 0.0, kLargest),
                     std::clamp(given.tail(), 0.0, kLargest),
                     std::clamp(given.sway(), 0.0, 1.0),
                     std::clamp(given.spin(), -kMostSpin, kMostSpin)};
    one.z = std::clamp<std::int64_t>(given.z(), -kHighestZ, kHighestZ);
}

void handle(args::hide given, StageEdit& edit) {
    for (const std::string& gone : edit.sprites.remove_family(given.name())) {
        if (edit.state != nullptr) edit.state->scenery.words.erase(gone);
    }
}

void handle(args::clear /*given*/, StageEdit& edit) {
    for (const Sprite& one : edit.stage.sprites) {
        if (one.name != kBackground) edit.sprites.remove(std::string(one.name));
    }
    if (edit.state != nullptr)
        std::erase_if(edit.state->scenery.words, [](const auto& one) { return one.first != kBackground; });
}

void handle(args::tween given, StageEdit& edit) {
    Sprite* one = edit.sprites.change(given.name());
    if (one == nullptr) return;
    glide(given, one->x, one->y, edit.cue);
    take_numbers(*one, given);
}

void handle(args::camera given, StageEdit& edit) {
    constexpr double kMostZoom = 100;
    glide(given, edit.stage.camera_x, edit.stage.camera_y, edit.cue);
    take(edit.stage.camera_zoom, given.zoom(), 1 / kMostZoom, kMostZoom);
    take(edit.stage.camera_rotate, given.rotate());
}

void handle(args::set_background given, StageEdit& edit) {
    const std::string_view image = given.image();
    Sprite* found = edit.sprites.change(kBackground);
    if (found == nullptr) {
        edit.sprites.add(fresh_sprite(kBackground, image));
    } else if (found->image != image) {
        // A pan or zoom was meant for the old picture.
        *found = fresh_sprite(kBackground, image);
    }
    if (!image.starts_with('#') && !is_video(image)) edit.cue.gallery_picture = image;
}

void show_map(SpriteEdit& sprites, std::string_view name) {
    constexpr std::int64_t kMapZ = -500;
    Sprite* found = sprites.change(kMapSprite);
    Sprite& one = found != nullptr ? *found : sprites.add(fresh_sprite(kMapSprite, {}));
    if (!is_map(one.image)) {
        one = fresh_sprite(kMapSprite, {});
        one.fit = Sprite::Fit::fill;
        one.z = kMapZ;
    }
    one.image = std::string(kMapFolder).append(name);
}

void handle(args::show_motion given, StageEdit& edit) {
    Sprite* one = edit.sprites.change(given.name());
    if (one == nullptr) {
        one = &edit.sprites.add(fresh_sprite(given.name(), given.image()));
        one->fit = Sprite::Fit::width;
        one->width = given.width();
    }
    one->x = given.x1();
    one->y = given.y1();
    edit.cue.motion = {one->name, MotionKey::Axis::move};
    edit.cue.from = {given.x0(), given.y0()};
    edit.cue.ms = clamp_ms(given.ms());
    edit.cue.ease = Ease::linear;
}

void handle(args::animate given, StageEdit& edit) {
    const bool down = given.vertical();
    const Swing swing{given.amplitude(), clamp_ms(given.ms()), given.loop()};
    if (Sprite* one = edit.sprites.change(given.name())) one->swing[down ? 1 : 0] = swing;
    edit.cue.motion = {std::string(given.name()), down ? MotionKey::Axis::down : MotionKey::Axis::across};
    edit.cue.ms = swing.ms;
    edit.cue.arrives = !swing.loops;
}

}  // namespace ssf::core::commands
